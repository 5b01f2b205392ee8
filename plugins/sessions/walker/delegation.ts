// Whether a step that is meant for a subagent got one. Only hooks can tell, and only a seat is sure to have them.
import type { Project } from "orchestration-kit";
import { callerOf, scopeOf } from "../common/caller.ts";
import type { WalkRecord } from "../store/records.ts";
import { existingStore } from "../store/store.ts";
import { stepOf } from "../walks/graph.ts";

const fileOf = ({ id }: WalkRecord) => `walk-${id}.delegated`;

export function noteDelegation(project: Project): void {
  const progress = existingStore(project)?.walks.last({ scope: scopeOf(project) });
  if (progress) project.state.write(fileOf(progress), String(progress.history.length));
}

export function delegationCaveat(project: Project, progress: WalkRecord): string | undefined {
  if (!callerOf(project) || !stepOf(progress.walk, progress.step).agent) return undefined;
  const wasDelegated = project.state.read(fileOf(progress))?.toString() === String(progress.history.length);
  return wasDelegated ? undefined : `Its ${progress.step} was done by the author, and not by a fresh context.`;
}
