// All that the loop touches besides the store.
import type { SessionRequest, TurnReport } from "orchestration-kit";
import type { Caller } from "../../common/caller.ts";
import type { ProcessId } from "../../store/records.ts";
import type { Seat, Turn } from "../../store/team-records.ts";

export interface Launch {
  turn: Turn;
  caller: Caller;
  command: string;
  request: SessionRequest;
  prompt: string;
}

/** Runs turns somewhere: as processes of this machine, or in a terminal multiplexer, or on another host. */
export interface Runner {
  /** The turn must not begin until `onSpawn` has returned, so that a loop that dies meanwhile leaves no stray session. */
  start(launch: Launch, onSpawn: (process: ProcessId) => void): void;
  isAlive(process: ProcessId | null): boolean;
  /** How a turn is doing. `heardAt` is when it last printed anything. */
  peek(turn: Turn): { heardAt?: number; contextTokens?: number; isRateLimited: boolean };
  /** Ends whatever is left of a turn, with all that it started, and says how it went. It may be called twice. */
  end(turn: Turn): Promise<TurnReport>;
  /** The turn went well and is on record, so what was kept of it can go. */
  discard(turn: Turn): void;
}

export interface Worktrees {
  /** Makes a branch and a worktree from these commits or branches. `unmerged` are those that it could not take in. */
  create(name: string, from: string[]): Promise<{ folder: string; branch: string; unmerged: string[] }>;
  /** The branch and the changed files. */
  describe(seat: Seat): Promise<string>;
}

export interface World {
  runner: Runner;
  worktrees: Worktrees;
}
