// The SQLite library: libsql, or Node's own on a platform for which libsql has no build, such as Windows on Arm.
import { createRequire } from "node:module";
import { messageOf, packagePath, UserError } from "orchestration-kit";

export type Value = string | number | null;

export interface Statement {
  all(values: Value[]): unknown[];
  run(values: Value[]): { lastInsertRowid: number | bigint };
}

export interface Database {
  readonly inTransaction: boolean;
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
  close(): unknown;
}

/** What we use of `node:sqlite`, which the types of Node 20 lack. */
interface NodeSqlite {
  DatabaseSync: new (
    name: string,
  ) => {
    isTransaction?: boolean;
    exec(sql: string): void;
    close(): void;
    prepare(sql: string): { all(...values: Value[]): object[]; run(...values: Value[]): ReturnType<Statement["run"]> };
  };
}

/** `node:sqlite` gives SQLite's result codes as numbers. These are the ones that blame the disk. */
const RESULT_CODES: Record<number, string> = {
  3: "SQLITE_PERM",
  8: "SQLITE_READONLY",
  10: "SQLITE_IOERR",
  13: "SQLITE_FULL",
  14: "SQLITE_CANTOPEN",
};

/** @param name A path, or a `file:` URL with SQLite's parameters. */
export function openDatabase(name: string): Database {
  let Library: new (name: string) => Database;
  try {
    // `import()` would start Node's ES module loader, which costs a hook more than the library does.
    Library = createRequire(packagePath("package.json"))("libsql");
  } catch (cause) {
    return openWithNode(name, cause);
  }
  return new Library(name);
}

function openWithNode(name: string, cause: unknown): Database {
  const sqlite = process.getBuiltinModule("node:sqlite") as NodeSqlite | undefined;
  // `isTransaction` came later than the module.
  if (!sqlite || new sqlite.DatabaseSync(":memory:").isTransaction === undefined) {
    const [reason] = messageOf(cause).split("\n");
    throw new UserError(
      `libsql does not load on ${process.platform}-${process.arch} (${reason}), and Node ${process.versions.node} has no SQLite to take its place.`,
      "Use Node 22.16 or later, or 24. Nothing is wrong with the store.",
      { cause },
    );
  }
  const database = new sqlite.DatabaseSync(name);
  return {
    get inTransaction() {
      return database.isTransaction === true;
    },
    exec: (sql) => database.exec(sql),
    close: () => database.close(),
    prepare(sql) {
      const statement = database.prepare(sql);
      return { all: (values) => statement.all(...values), run: (values) => statement.run(...values) };
    },
  };
}

/** The name of a system error or of SQLite's result code, whichever library threw it. */
export function codeOf(error: unknown): string {
  const { code, errcode = 0 } = (error ?? {}) as { code?: string; errcode?: number };
  // The higher bits only refine the code.
  return RESULT_CODES[errcode & 0xff] ?? String(code);
}
