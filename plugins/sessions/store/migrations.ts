/** Entry N takes a store from format N to N + 1. Never change one that has been released: add another. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE handoffs (
    id INTEGER PRIMARY KEY, scope TEXT NOT NULL, text TEXT NOT NULL, state TEXT NOT NULL,
    session TEXT, client TEXT, tokens INTEGER, writtenAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX handoffs_by_scope ON handoffs (scope, state);

  CREATE TABLE walks (
    id INTEGER PRIMARY KEY, scope TEXT NOT NULL, walk TEXT NOT NULL, task TEXT NOT NULL, step TEXT NOT NULL,
    state TEXT NOT NULL, setbacks TEXT NOT NULL, history TEXT NOT NULL, startedAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX walks_by_scope ON walks (scope);

  CREATE TABLE task_notes (
    id INTEGER PRIMARY KEY, task TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, writtenAt INTEGER NOT NULL
  ) STRICT;
  `,
];
