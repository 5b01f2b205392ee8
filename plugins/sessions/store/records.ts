// What the store holds for one session's work. Times are milliseconds since 1970.

/** Pids are reused, so a process is known by its start time too. */
export interface ProcessId {
  pid: number;
  started: string;
}

export interface Handoff {
  id: number;
  /** The worktree or the seat that it belongs to. */
  scope: string;
  text: string;
  state: "waiting" | "delivered" | "replaced";
  /** The author, its client and the size of its context, where they are known. */
  session: string | null;
  client: ProcessId | null;
  tokens: number | null;
  writtenAt: number;
}

export interface Step {
  /** All that the agent is told of the step. */
  instruction: string;
  /** The step is for a subagent, whose context is fresh: any, or the one of this name. */
  agent?: boolean | string;
  /** A shell command that must pass before the step is done. `{test}` stands for the repo's test command. */
  command?: string;
  /** It is held, once, while tracked files that were changed during the walk are not committed. */
  commits?: boolean;
  /** How often in a row it may fail or lead back before the walk is stuck. A step that closes a loop must have it. */
  retries?: number;
  /**
   * The next step by outcome, where `null` ends the walk. A name alone is short for `{ pass: NAME }`, and no `next`
   * for `{ pass: null }`. A failing command takes `fail` if there is one, and otherwise stays.
   */
  next?: string | Record<string, string | null>;
}

export interface Walk {
  name: string;
  description?: string;
  /** It starts at the first. */
  steps: Record<string, Step>;
  /** What `{test}` stood for when it began. The config's own setting comes first. */
  testCommand?: string;
  /** The branch or commit against which its work is read. */
  base?: string;
}

export interface Move {
  step: string;
  outcome: string;
  /** When it was made. Early releases did not record it. */
  at?: number;
  note?: string;
  /** The end of what a failing command printed. */
  output?: string;
  /** What a step that moved on could not vouch for. */
  caveat?: string;
}

export interface WalkRecord {
  id: number;
  scope: string;
  /** A copy, so that editing the config does not change a walk that is under way. */
  walk: Walk;
  task: string;
  step: string;
  state: "running" | "done" | "stuck";
  /** By step: how often in a row it has failed or led back. */
  setbacks: Record<string, number>;
  history: Move[];
  startedAt: number;
}

export interface TaskNote {
  id: number;
  task: string;
  kind: string;
  text: string;
  writtenAt: number;
}
