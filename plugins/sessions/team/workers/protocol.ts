// All that crosses between home and a worker. Home decides every turn and keeps the records. A worker runs the turns,
// with a copy of just the records that their hooks need.
import type { Caller } from "../../common/caller.ts";
import type { Handoff, TaskNote, WalkRecord } from "../../store/records.ts";
import type { Mail, Run, Seat, Turn } from "../../store/team-records.ts";
import type { Call, Worker } from "../../store/worker-records.ts";

/** The argument of a task's workflow. Every release must be able to read `version` and `task`. */
export interface Assignment {
  version: string;
  task: string;
  /** How often the worker must report, even with nothing to say. */
  heartbeatMs: number;
  /** Commits of the run's history. The worker says which it has, and is sent only what came after them. */
  landmarks: string[];
}

/** The result of that workflow, if the worker ends it. Every release must be able to read this too. */
export interface Failure {
  problem: string;
  /** The worker takes no task from this home as it is, which is no fault of the task. */
  isRefusal?: boolean;
}

/** From home, as messages to the workflow. Each has its number for a topic, which keeps them in order. */
export type Order = (SetUp | Start | News | Answer) & { commits?: Commits };

export interface SetUp {
  kind: "set-up";
  run: Run;
  seat: Seat;
  /** Where the task's branch is at home. */
  start: string;
}

export interface Start {
  kind: "start";
  run: Run;
  seat: Seat;
  turn: Turn;
  prompt: string;
  /** What the prompt holds. */
  mail: Mail[];
  records: SeatRecords;
}

/** What has changed at home during a turn. */
export interface News {
  kind: "news";
  turn: number;
  state: Seat["state"];
  stopReason: Turn["stopReason"];
  mail: Mail[];
}

export interface Answer {
  kind: "answer";
  call: number;
  answer: NonNullable<Call["answer"]>;
}

/** The run's branch has moved to `tip`. */
export interface Commits {
  branch: string;
  tip: string;
  /** The worker has these already. */
  known: string[];
  /** Made when the order is sent, so that the store need not hold it. */
  pack?: string;
}

/** What a seat's own commands and hooks write. */
export interface SeatRecords {
  walks: WalkRecord[];
  handoffs: Handoff[];
  notes: TaskNote[];
}

/** From the worker, on the workflow's stream. Any may come twice, and an empty one is a heartbeat. */
export interface Report {
  /** First, and after each restart. `has` holds the landmarks that it has. */
  hello?: Identity & { has: string[] };
  /** The worktree is ready. */
  folder?: string;
  /** The task's branch has moved. */
  commits?: { tip: string; pack: string };
  turns?: TurnNews[];
  calls?: (SeatCall & { id: number })[];
}

export type Identity = Pick<Worker, "key" | "name" | "slots">;

export interface TurnNews {
  id: number;
  /** More of what the client printed, in base64. */
  output?: { offset: number; data: string };
  records?: SeatRecords;
  /** The mail that the session has been given. */
  mail?: Pick<Mail, "id" | "state" | "offers">[];
  /** The turn has ended, and all its output has been sent. */
  end?: Pick<Turn, "stopReason">;
}

/** A seat's command, by its name in `ACTS` or `READINGS`. */
export interface SeatCall {
  kind: "act" | "reading";
  name: string;
  args: unknown;
  caller: Caller;
}
