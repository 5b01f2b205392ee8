// Who is calling. A team tells each session its seat through the environment.
import path from "node:path";
import type { Project } from "orchestration-kit";

export interface Caller {
  run: number;
  address: string;
  generation: number;
  /** The context size at which the seat hands over. */
  threshold: number;
}

export function seatVariables(commonDir: string, caller: Caller): Record<string, string> {
  return {
    ORCH_REPO: commonDir,
    ORCH_RUN: String(caller.run),
    ORCH_SEAT: caller.address,
    ORCH_GENERATION: String(caller.generation),
    ORCH_THRESHOLD: String(caller.threshold),
  };
}

/** `undefined` for the user, and for a seat that is at work in some other repo, as its tests may be. */
export function callerOf({ git }: Project): Caller | undefined {
  const { ORCH_REPO, ORCH_RUN, ORCH_SEAT, ORCH_GENERATION, ORCH_THRESHOLD } = process.env;
  if (!ORCH_SEAT || ORCH_REPO !== git?.commonDir) return undefined;
  const run = Number(ORCH_RUN);
  const generation = Number(ORCH_GENERATION);
  const threshold = Number(ORCH_THRESHOLD);
  return { run, address: ORCH_SEAT, generation, threshold };
}

export const seatScope = ({ run, address }: { run: number; address: string }): string => `seat:${run}:${address}`;

/** Whose notes and walk these are: the caller's seat's, or else the worktree's, by a name that survives a move. */
export function scopeOf(project: Project): string {
  const [caller, { git }] = [callerOf(project), project];
  return caller ? seatScope(caller) : `worktree:${git && git.dir !== git.commonDir ? path.basename(git.dir) : ""}`;
}
