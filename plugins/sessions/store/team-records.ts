// What the store holds for a team. Seats are named by address, and "user" and "orch" stand where an address can.
import type { ProcessId, Walk } from "./records.ts";

export type Role = "coordinator" | "supervisor" | "orchestrator" | "implementer";

export interface Task {
  name: string;
  /** Its section of the plan, with the heading. */
  text: string;
  needs: string[];
}

export interface Plan {
  file: string;
  text: string;
  /** What comes before the first task, which holds for all of them. */
  preamble: string;
  /** Each comes after those that it needs. */
  tasks: Task[];
}

/** The config as it was at `start` or the last `resume`. A task's branch cannot change it. */
export interface Settings {
  command: string;
  model?: string;
  effort?: string;
  permissionMode?: string;
  allowedTools: string[];
  /** Commands of ours that every seat may run. */
  queries: string[];
  concurrency: number;
  thresholds: Record<Role, number>;
  checkEveryMinutes: number;
  decisionNotes?: string;
  briefs: Partial<Record<Role, string>>;
  walk: Walk;
}

export interface Run {
  id: number;
  state: "running" | "stopped" | "out-of-budget" | "finished";
  root: string;
  /** The commit that tasks start from. */
  base: string;
  plan: Plan;
  levels: number;
  budgetUsd: number;
  spentUsd: number;
  settings: Settings;
  loop: ProcessId | null;
  /** All seats share one account, so a rate limit pauses them all. `pauses` counts those in a row. */
  pausedUntil: number;
  pauses: number;
  startedAt: number;
}

export interface Seat {
  id: number;
  run: number;
  address: string;
  parent: string;
  role: Role;
  brief: string;
  /** The seats that must finish first. */
  needs: string[];
  state: "open" | "failed" | "finished" | "cancelled";
  generation: number;
  session: string | null;
  isResumable: boolean;
  /** Where it works, once that is ready. */
  folder: string | null;
  branch: string | null;
  grants: string[];
  /** The `orch team chat` that has it. */
  heldBy: ProcessId | null;
  contextTokens: number | null;
  costUsd: number;
  sessionCostUsd: number;
  /** Turns in a row that died or failed, and the end of the wait after the last. */
  failures: number;
  notBefore: number;
  /** How often it has been found idle for no reason since anyone last wrote to it. */
  nudges: number;
  activeAt: number;
  checkedAt: number;
  /** The reply or the error that ended its last turn. */
  lastWords: string | null;
  report: string | null;
}

/** One process of the client. It is open until it has an outcome, and a seat has at most one that is. */
export interface Turn {
  id: number;
  run: number;
  seat: string;
  process: ProcessId | null;
  /** The part of the budget that is set aside for it. */
  allowanceUsd: number;
  /** It is in the user's terminal, where it can be idle without ending. */
  isAttended: boolean;
  idleSince: number | null;
  isRateLimited: boolean;
  /** Why we are ending it, recorded before the signal so that it is not taken for a crash. */
  stopReason: "stopped" | "hung" | null;
  outcome: "done" | "rate-limited" | "out-of-budget" | "failed" | "died" | "stopped" | "hung" | null;
  startedAt: number;
}

export interface Mail {
  id: number;
  run: number;
  from: string;
  to: string;
  text: string;
  /** Offered mail has been handed to the open turn, and is unread again if that turn does not end well. */
  state: "unread" | "offered" | "read";
  offers: number;
  sentAt: number;
}

export interface Question {
  id: number;
  run: number;
  /** Q1, Q2… */
  name: string;
  text: string;
  from: string;
  holder: string;
  state: "open" | "parked" | "answered";
  /** Set if it is about a permission, which only the user may give. */
  denial: { call: string; grant?: string } | null;
  answer: string | null;
  answeredBy: string | null;
  askedAt: number;
}

export interface LogEntry {
  id: number;
  run: number;
  at: number;
  by: string;
  kind: string;
  text: string;
}
