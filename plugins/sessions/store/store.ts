// The one SQLite file that all worktrees share. No SQL is written outside this folder.
import { isUserError, messageOf, type Project, packageVersion, UserError } from "orchestration-kit";
import { connect, diskError } from "./connection.ts";
import type { Database } from "./driver.ts";
import { MIGRATIONS } from "./migrations.ts";
import { hasStore, storeFile } from "./place.ts";
import type { Handoff, TaskNote, WalkRecord } from "./records.ts";
import { Table } from "./table.ts";
import type { LogEntry, Mail, Notice, Question, Run, Seat, Turn } from "./team-records.ts";
import type { Call, PendingOrder, Placement, Worker } from "./worker-records.ts";

export class Store {
  readonly handoffs: Table<Handoff>;
  readonly walks: Table<WalkRecord>;
  readonly taskNotes: Table<TaskNote>;
  readonly runs: Table<Run>;
  readonly seats: Table<Seat>;
  readonly turns: Table<Turn>;
  readonly mail: Table<Mail>;
  readonly questions: Table<Question>;
  readonly notices: Table<Notice>;
  readonly log: Table<LogEntry>;
  readonly workers: Table<Worker>;
  readonly placements: Table<Placement>;
  readonly orders: Table<PendingOrder>;
  readonly calls: Table<Call>;
  /** Set when the disk let the store be opened only for reading. */
  readonly unwritable: UserError | undefined;
  readonly #database: Database;
  readonly #file: string;

  constructor(file: string, migrations = MIGRATIONS) {
    this.#file = file;
    const { database, unwritable } = connect(file);
    this.unwritable = unwritable;
    this.#database = database;
    this.#migrate(migrations);
    this.handoffs = new Table(database, "handoffs", ["client"]);
    this.walks = new Table(database, "walks", ["walk", "setbacks", "history"]);
    this.taskNotes = new Table(database, "task_notes");
    this.runs = new Table(database, "runs", [
      "plan",
      "settings",
      "loop",
      "merger",
      "grants",
      "prefixes",
      "earlierTests",
      "pullRequest",
    ]);
    this.seats = new Table(database, "seats", [
      "needs",
      "awaits",
      "grants",
      "isResumable",
      "heldBy",
      "approval",
      "droppedTests",
    ]);
    this.turns = new Table(database, "turns", ["process", "isAttended", "isRateLimited"]);
    this.mail = new Table(database, "mail");
    this.questions = new Table(database, "questions", ["denial", "others"]);
    this.notices = new Table(database, "notices");
    this.log = new Table(database, "log");
    this.workers = new Table(database, "workers");
    this.placements = new Table(database, "placements");
    this.orders = new Table(database, "orders", ["body"]);
    this.calls = new Table(database, "calls", ["body", "answer"]);
  }

  /** All of the work or none. It takes the write lock first, so what the work reads stays true. It may be nested. */
  transaction<Result>(work: () => Result): Result {
    if (this.#database.inTransaction) return work();
    try {
      // Work that turns out only to read must succeed even where the write lock cannot be had.
      this.#database.exec(this.unwritable ? "BEGIN" : "BEGIN IMMEDIATE");
      const result = work();
      this.#database.exec("COMMIT");
      return result;
    } catch (error) {
      const fault = diskError(this.#file, error);
      throw fault ? (this.unwritable ?? fault) : error;
    } finally {
      if (this.#database.inTransaction) this.#database.exec("ROLLBACK");
    }
  }

  close(): void {
    this.#database.close();
  }

  #migrate(migrations: readonly string[]): void {
    if (this.#format(migrations.length) === migrations.length) return;
    this.transaction(() => {
      // Read again, since another process may have migrated while this one waited for the lock.
      for (const sql of migrations.slice(this.#format(migrations.length))) this.#database.exec(sql);
      this.#database.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  #format(newest: number): number {
    const [row] = this.#database.prepare("PRAGMA user_version").all([]) as [{ user_version: number }];
    if (row.user_version <= newest) return row.user_version;
    throw new UserError(
      `${this.#file} has format ${row.user_version}, from a newer version. orchestration-kit ${packageVersion()} reads up to format ${newest}.`,
      "Upgrade orchestration-kit. The store has not been changed.",
    );
  }
}

const opened = new Map<string, Store>();

/** Creates the store if there is none. */
export function openStore(project: Project): Store {
  const file = storeFile(project);
  try {
    const store = (hasStore(project) && opened.get(file)) || new Store(file);
    // A process that lasts, such as the MCP server, must find out when the disk takes writes again.
    if (!store.unwritable) opened.set(file, store);
    return store;
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    const remedy = "It has not been changed. If it is damaged, restore it, or move it aside to start an empty one.";
    throw new UserError(`${file} could not be opened: ${messageOf(cause)}.`, remedy, { cause });
  }
}

/** For reading, which is no reason to create one. */
export const existingStore = (project: Project): Store | undefined =>
  hasStore(project) ? openStore(project) : undefined;
