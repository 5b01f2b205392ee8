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

/** Runs turns somewhere: as processes of this machine, or in a terminal multiplexer, or on another host. */
export interface Runner {
  /** The turn must not begin until `onSpawn` has returned, so that a loop that dies meanwhile leaves no stray session. */
  start(launch: Launch, onSpawn: (process: ProcessId) => void): void;
  isAlive(process: ProcessId | null): boolean;
  /** How a turn is doing. `heardAt` is when it last printed anything. */
  peek(turn: Turn): { heardAt?: number; contextTokens?: number; isRateLimited: boolean };
  /** What a turn did last, and what it has used. */
  progress(turn: Turn): { activity?: Activity; usage?: TokenUse };
  /** The latest of what a turn has said and done, oldest first. Empty once it is discarded. */
  activities(turn: Turn): Activity[];
  /** Ends whatever is left of a turn, with all that it started, and says how it went. It may be called twice. */
  end(turn: Turn): Promise<TurnReport>;
  /** The turn went well and is on record, so what was kept of it can go. */
  discard(turn: Turn): void;
}

export interface Worktrees {
  /** Makes a task's branch, under a name that is free. */
  branchOff(name: string, from: string): Promise<string>;
  /** Gives a branch its worktree, with all that it needs to run the tests, and returns the folder. It may be repeated. */
  prepare(branch: string, run: Run): Promise<string>;
  exists(folder: string): boolean;
  /** The branch and the changed files. */
  describe(seat: Seat): Promise<string>;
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
  runner: Runner;
  worktrees: Worktrees;
  /** This process. */
  self: ProcessId | null;
  /**
   * Starts work that may take minutes, unless work of that kind is under way, and need not wait for it. The loop can
   * die at any point in it, so it must be fit to start again.
   */
  chore(kind: "set-up" | "merge" | "notify", work: () => Promise<void>): Promise<void>;
  notify(notice: Notice, run: Run): Promise<void>;
}
