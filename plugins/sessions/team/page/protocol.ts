// What the server and the page say to each other. It imports nothing, since the two are compiled apart.

export interface RunView {
  id: number;
  title: string;
  state: string;
  /** Only the latest run can be steered. */
  isLatest: boolean;
  /** Why no seat is at work, if the run is not over. */
  notice: string | null;
  canResume: boolean;
  branch: string | null;
  pullRequest: { number: number; url: string } | null;
  budgetUsd: number;
  /** With an estimate for the turns that are running. */
  spentUsd: number;
  /** The total so far, by the start of each turn. */
  costs: { at: number; usd: number }[];
  startedAt: number;
  /** Now, or the time of the last entry if the run is over. */
  endedAt: number;
  runs: { id: number; title: string }[];
  questions: QuestionView[];
  mail: { id: number; from: string; text: string }[];
  tasks: TaskView[];
  /** Each after its parent. */
  seats: SeatView[];
  /** Newest first. */
  merges: Entry[];
  log: Entry[];
}

export interface QuestionView {
  id: string;
  from: string;
  text: string;
  /** The rules that a yes would allow, if it asks for a permission. */
  grants: string[] | null;
}

export interface TaskView {
  name: string;
  needs: string[];
  stage: number;
}

export interface SeatView {
  address: string;
  depth: number;
  state: string;
  step: string | null;
  /** What it does, or waits for. */
  detail: string | null;
  worker: string | null;
  generation: number;
  contextTokens: number | null;
  threshold: number;
  costUsd: number;
  hasBranch: boolean;
  isClosed: boolean;
  canCancel: boolean;
}

export interface Entry {
  id: number;
  at: number;
  by: string;
  kind: string;
  text: string;
}

export interface SeatDetail {
  brief: string;
  report: string | null;
  activities: { kind: string; text: string }[];
}

export type Action =
  | { kind: "answer"; id: string; text: string }
  | { kind: "send" | "reopen"; address: string; text: string }
  | { kind: "cancel"; address: string }
  | { kind: "resume"; budget?: number }
  | { kind: "stop" | "read" };
