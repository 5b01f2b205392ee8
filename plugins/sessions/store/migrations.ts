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

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY, state TEXT NOT NULL, root TEXT NOT NULL, base TEXT NOT NULL, plan TEXT NOT NULL,
    levels INTEGER NOT NULL, budgetUsd REAL NOT NULL, spentUsd REAL NOT NULL, settings TEXT NOT NULL, loop TEXT,
    pausedUntil INTEGER NOT NULL, pauses INTEGER NOT NULL, startedAt INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE seats (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, address TEXT NOT NULL, parent TEXT NOT NULL, role TEXT NOT NULL,
    brief TEXT NOT NULL, needs TEXT NOT NULL, state TEXT NOT NULL, generation INTEGER NOT NULL, session TEXT,
    isResumable TEXT NOT NULL, folder TEXT, branch TEXT, grants TEXT NOT NULL, heldBy TEXT, contextTokens INTEGER,
    costUsd REAL NOT NULL, sessionCostUsd REAL NOT NULL, failures INTEGER NOT NULL, notBefore INTEGER NOT NULL,
    nudges INTEGER NOT NULL, activeAt INTEGER NOT NULL, checkedAt INTEGER NOT NULL, lastWords TEXT, report TEXT,
    UNIQUE (run, address)
  ) STRICT;

  CREATE TABLE turns (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, seat TEXT NOT NULL, process TEXT, allowanceUsd REAL NOT NULL,
    isAttended TEXT NOT NULL, idleSince INTEGER, isRateLimited TEXT NOT NULL, stopReason TEXT, outcome TEXT,
    startedAt INTEGER NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX one_open_turn_per_seat ON turns (run, seat) WHERE outcome IS NULL;
  CREATE INDEX turns_by_outcome ON turns (run, outcome);

  CREATE TABLE mail (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, "from" TEXT NOT NULL, "to" TEXT NOT NULL, text TEXT NOT NULL,
    state TEXT NOT NULL, offers INTEGER NOT NULL, sentAt INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX mail_by_state ON mail (run, state, "to");

  CREATE TABLE questions (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL, "from" TEXT NOT NULL,
    holder TEXT NOT NULL, state TEXT NOT NULL, denial TEXT, answer TEXT, answeredBy TEXT, askedAt INTEGER NOT NULL,
    UNIQUE (run, name)
  ) STRICT;
  CREATE INDEX questions_by_state ON questions (run, state);

  CREATE TABLE log (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, at INTEGER NOT NULL, "by" TEXT NOT NULL, kind TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  `,
  `
  ALTER TABLE runs ADD COLUMN branch TEXT;
  ALTER TABLE runs ADD COLUMN merger TEXT;
  ALTER TABLE runs ADD COLUMN grants TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE runs ADD COLUMN prefixes TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE runs ADD COLUMN outage TEXT;
  ALTER TABLE seats ADD COLUMN failedMerges INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE questions ADD COLUMN others TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE turns ADD COLUMN session TEXT;
  ALTER TABLE turns ADD COLUMN generation INTEGER;
  ALTER TABLE turns ADD COLUMN costUsd REAL NOT NULL DEFAULT 0;
  ALTER TABLE turns ADD COLUMN model TEXT;
  ALTER TABLE turns ADD COLUMN weight REAL NOT NULL DEFAULT 0;

  CREATE TABLE notices (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, event TEXT NOT NULL, text TEXT NOT NULL, sentAt INTEGER
  ) STRICT;
  `,
  `
  ALTER TABLE runs ADD COLUMN tip TEXT;
  ALTER TABLE runs ADD COLUMN earlierTests TEXT;
  ALTER TABLE runs ADD COLUMN pullRequest TEXT;
  ALTER TABLE seats ADD COLUMN awaits TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE seats ADD COLUMN approval TEXT;
  ALTER TABLE seats ADD COLUMN droppedTests TEXT NOT NULL DEFAULT '[]';
  `,
  `
  ALTER TABLE runs ADD COLUMN origin TEXT;
  ALTER TABLE turns ADD COLUMN worker INTEGER;

  CREATE TABLE workers (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL, slots INTEGER NOT NULL,
    pausedUntil INTEGER NOT NULL, pauses INTEGER NOT NULL, outage TEXT
  ) STRICT;

  CREATE TABLE placements (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, task TEXT NOT NULL, key TEXT NOT NULL, version TEXT NOT NULL,
    state TEXT NOT NULL, worker INTEGER, tip TEXT, orders INTEGER NOT NULL, reports INTEGER NOT NULL,
    lastCall INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX placements_by_task ON placements (run, task);

  CREATE TABLE orders (
    id INTEGER PRIMARY KEY, placement INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL
  ) STRICT;

  CREATE TABLE calls (id INTEGER PRIMARY KEY, state TEXT NOT NULL, body TEXT NOT NULL, answer TEXT) STRICT;
  `,
];
