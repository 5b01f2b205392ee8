// All that the loop touches besides the store.
import type { Activity, SessionRequest, TokenUse, TurnReport } from "orchestration-kit";
import type { Caller } from "../../common/caller.ts";
import type { ProcessId } from "../../store/records.ts";
import type { Notice, Run, Seat, TestDefinition, Turn } from "../../store/team-records.ts";

export interface Launch {
  turn: Turn;
  caller: Caller;
  command: string;
  request: SessionRequest;
  prompt: string;
  /** Our commands that it may call as tools. */
  tools?: string[];
}

/** A question for a copy of a session, which can only read. */
export interface Fork {
  /** The last turn of that session, where the records have one. */
  turn: Turn | undefined;
  /** If its `cwd` is gone, the checkout takes that place. */
  request: SessionRequest;
  prompt: string;
}

/** What a turn says and does, from where the last call left off. It still has the last of it once the turn has ended. */
export interface Tail {
  next(): Activity[];
  close(): void;
}

/** All that belongs to the machine on which a seat works: its task's worktree, its sessions and what they print. */
export interface Runner {
  worktreeOf(task: Seat): "ready" | "coming" | "missing";
  /**
   * Gives a task's branch its worktree, with all that it needs to run the tests. It may be repeated.
   * Returns the folder, or `null` if the worktree is coming.
   */
  prepare(task: Seat, run: Run): Promise<string | null>;
  /** The branch and the changed files, unless the runner adds them to a fresh session's prompt itself. */
  describe(task: Seat): Promise<string | undefined>;
  /** The turn must not begin until `onSpawn` has returned, so that a loop that dies meanwhile leaves no stray session. */
  start(launch: Launch, onSpawn: (process: ProcessId) => void): void;
  /** Starts a turn in the user's terminal, if the runner can reach that. */
  attend?(launch: Launch): Promise<ProcessId | null>;
  fork(fork: Fork, command: string): Promise<TurnReport>;
  isRunning(turn: Turn): boolean;
  /** How a turn is doing. `heardAt` is when it last printed anything. */
  peek(turn: Turn): { heardAt?: number; contextTokens?: number; isRateLimited: boolean };
  /** What a turn did last, and what it has used. */
  progress(turn: Turn): { activity?: Activity; usage?: TokenUse };
  /** The latest of what a turn has said and done, oldest first. Empty once it is discarded. */
  activities(turn: Turn): Activity[];
  /** `undefined` while the turn has no output: it has not begun, is discarded, or is a chat. */
  follow(turn: Turn): Tail | undefined;
  /**
   * Ends whatever is left of a turn, with all that it started, and says how it went. It may be called twice.
   * A runner that cannot wait for that returns `undefined`, and settles the turn when it has ended.
   */
  end(turn: Turn): Promise<TurnReport | undefined>;
  /** The turn went well and is on record, so what was kept of it can go. */
  discard(turn: Turn): void;
}

/** The branches, which are all kept and merged in the checkout where the run was started. */
export interface Branches {
  /** Makes a task's branch, under a name that is free. */
  branchOff(name: string, from: string): Promise<string>;
  /** All that a task has changed, as a patch. */
  diff(run: Run, seat: Seat): Promise<string>;
  /** Merges a revision with the run's branch and runs the tests, in a worktree of its own. No branch moves. */
  tryMerge(run: Run, source: MergeSource): Promise<Trial>;
  /** Makes the run's branch again at `tip`, if it was deleted. Returns whether the branch is there now. */
  keepBranch(branch: string, tip: string | null): Promise<boolean>;
  /** Moves the run's branch on to a commit, and returns the branch's name. `undefined` if it has moved meanwhile. */
  advance(branch: string, commit: string): Promise<string | undefined>;
}

export interface MergeSource {
  revision: string;
  message: string;
  /** Where the work was done, if that is a task's worktree. */
  folder?: string | null;
  /** The commit whose change to the test command the user has accepted. */
  accepted?: string;
}

export type Trial =
  | { commit: string; tests?: Tested }
  /** With `isShared`, the run's branch fails by itself too. */
  | { problem: string; isShared?: boolean }
  /** The merge passes only because the commit `incoming` changes what the test command runs. */
  | { objection: string; incoming: string };

export interface Tested {
  command: string | undefined;
  /** A definition of the tests that the merge has left behind, and that later ones must still pass. */
  earlier: TestDefinition | null;
  /** The tests that it deletes or skips. */
  dropped: string[];
}

export interface World {
  runnerOf(seat: Seat): Runner;
  branches: Branches;
  /** This process. */
  self: ProcessId | null;
  /** For our own processes on this machine, such as a chat or a merge. */
  isAlive(process: ProcessId | null): boolean;
  /**
   * Starts work that may take minutes, unless work of that kind is under way, and need not wait for it. The loop can
   * die at any point in it, so it must be fit to start again.
   */
  chore(kind: "set-up" | "merge" | "notify", work: () => Promise<void>): Promise<void>;
  notify(notice: Notice, run: Run): Promise<void>;
}
