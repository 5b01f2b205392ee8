// What the store holds for a team whose tasks run on workers.
import type { Account } from "./team-records.ts";

/** A clone in which `orch team worker` runs. It has a login of its own, and so its own rate limits. */
export interface Worker extends Account {
  id: number;
  /** It stays the same when the worker is restarted. */
  key: string;
  name: string;
  /** How many sessions may work there at once. */
  slots: number;
}

/** One stay of a task on one worker. A task that is taken over or reopened gets another. */
export interface Placement {
  id: number;
  run: number;
  task: string;
  /** The id of its workflow in the database. */
  key: string;
  /** The version of ours that made it. */
  version: string;
  /** Nothing is taken from the worker once it is `dropped`. It is `closed` when its workflow has been cancelled too. */
  state: "queued" | "claimed" | "ready" | "dropped" | "closed";
  worker: number | null;
  /** The last commit of the run's branch that the worker was sent. */
  tip: string | null;
  /** How many orders have been given, and how many reports taken in. */
  orders: number;
  reports: number;
  /** The id of the last of the worker's calls that was carried out. */
  lastCall: number;
}

/**
 * An order that is yet to be sent. The store and the database share no transaction, so it is written here with the
 * change that it follows from.
 */
export interface PendingOrder {
  id: number;
  placement: number;
  number: number;
  body: unknown;
}

/** A command's request to another machine. A command never talks to the database: the loop or the worker does. */
export interface Call {
  id: number;
  /** It is `abandoned` when the command has stopped waiting. */
  state: "waiting" | "abandoned" | "answered";
  body: unknown;
  answer: { result: unknown } | { problem: string; remedy: string } | null;
}
