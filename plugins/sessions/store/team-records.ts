// What the store holds for a team. Seats are named by address, and "user" and "orch" stand where an address can.
import type { Denial } from "orchestration-kit";
import type { ProcessId, Walk } from "./records.ts";

export type Role = "coordinator" | "supervisor" | "orchestrator" | "implementer";

/** One value for all seats, or one for each role. */
export type ByRole = string | Partial<Record<Role, string>>;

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
  model?: ByRole;
  effort?: ByRole;
  setup?: string;
  notify?: string;
  permissionMode?: string;
  allowedTools: string[];
  /** Commands of ours that every seat may run. */
  queries: string[];
  /** Commands of ours that seats may call as tools. A run of format 1 lacks this and the next until it is resumed. */
  tools?: string[];
  /** The rest of what our MCP server offers, which no seat is shown. */
  otherTools?: string[];
  /** The first words of the project's own scripts, test runner and locked install. */
  projectCommands?: string[];
  concurrency: number;
  thresholds: Record<Role, number>;
  checkEveryMinutes: number;
  /** A run from before format 4 lacks it, and has no workers. */
  workerSilenceSeconds?: number;
  decisionNotes?: string;
  briefs: Partial<Record<Role, string>>;
  walk: Walk;
  /** The config names no test command, so the walk's follows what is on the run's branch. */
  detectsTests?: boolean;
}

/** A test command, with the commit whose scripts and settings say what it runs. */
export interface TestDefinition {
  command: string;
  commit: string;
}

export interface PullRequest {
  number: number;
  url: string;
  /** Its branch on the remote, which stays if the run's branch gets a new name. */
  head: string;
  /** The keys of the failed checks and the comments that have been dealt with. */
  handled: string[];
}

/** Seats that share a login share its rate limits, so a limit pauses them all. */
export interface Account {
  pausedUntil: number;
  /** How many pauses there have been in a row. */
  pauses: number;
  /** The error, if the last pause was for an outage and not for a rate limit. */
  outage: string | null;
}

export interface Run extends Account {
  id: number;
  state: "running" | "stopped" | "out-of-budget" | "finished";
  root: string;
  /** The commit at which the team was started. */
  base: string;
  /** Tasks start from it, and are merged into it. A run of format 1 has none until its loop next starts. */
  branch: string | null;
  /** The commit to which we last moved that branch. A run of format 2 has none until its next merge. */
  tip: string | null;
  /** The tests as they were before tasks changed what the command runs, until the user accepts such a change. */
  earlierTests: TestDefinition | null;
  pullRequest: PullRequest | null;
  /** The process that is merging into that branch, which only one may do at a time. */
  merger: ProcessId | null;
  /** What the user has allowed to every seat: the client's rules, and the first words of commands. */
  grants: string[];
  prefixes: string[];
  plan: Plan;
  levels: number;
  budgetUsd: number;
  spentUsd: number;
  settings: Settings;
  /** `build` is the build of ours that the loop runs. Early releases did not record it. */
  loop: (ProcessId & { build?: string }) | null;
  /** Set if its tasks run on workers, which find them by the repo's origin. */
  origin: string | null;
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
  /** The tasks of whose merge it has asked to be told. The run's branch stands for any task. */
  awaits: string[];
  /** A seat that is `failed` and has a report gave up. Without one, its sessions kept failing. */
  state: "open" | "merging" | "failed" | "finished" | "cancelled";
  /** How often its work has come back from the merge. */
  failedMerges: number;
  /** The question on which its merge waits, and the commit that the question is about. */
  approval: { question: string; commit: string } | null;
  /** The tests that its merged work deletes or skips. */
  droppedTests: string[];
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
  /** The worker that was told to run it. Such a turn has no process on this machine. */
  worker: number | null;
  /** Unknown for a turn of format 1. */
  session: string | null;
  generation: number | null;
  /** Once it has ended: what it cost, and for what. Running turns are priced by these. */
  costUsd: number;
  model: string | null;
  weight: number;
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
  /** Further seats that were denied the same call, and wait for the same answer. */
  others: string[];
  holder: string;
  state: "open" | "parked" | "answered";
  /** Set if it is about a permission, which only the user may give. */
  denial: Denial | null;
  answer: string | null;
  answeredBy: string | null;
  askedAt: number;
}

/** Something to tell the user. It is stored first, so that a loop that dies does not lose it. */
export interface Notice {
  id: number;
  run: number;
  event: "question" | "failed" | "budget" | "finished";
  text: string;
  sentAt: number | null;
}

export interface LogEntry {
  id: number;
  run: number;
  at: number;
  by: string;
  kind: string;
  text: string;
}
