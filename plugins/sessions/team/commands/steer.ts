// reopen and replan.
import { setTimeout as sleep } from "node:timers/promises";
import { type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { commitOf, currentBranch } from "../../common/changes.ts";
import { gitOf } from "../../store/place.ts";
import { adoptOldRun, mergeIntoRun } from "../loop/merge.ts";
import { parsePlan } from "../plan/plan.ts";
import * as steering from "../steering.ts";
import type { Team } from "../team.ts";
import { perform } from "./acts.ts";
import { expectLoopCanStart, openWorld, startLoop } from "./loop.ts";
import { expectUser, openTeam } from "./open.ts";
import { readPlan } from "./start.ts";

const POLL_MS = 200;

export async function reopen(project: Project, address: string, text: string) {
  if (!callerOf(project)) expectLoopCanStart(openTeam(project));
  await perform(project, "reopen", { address, text });
  return { address, text: `Reopened ${address}.${await carryOn(project, openTeam(project))}` };
}

export async function replan(project: Project, merge?: string) {
  expectUser(project, "replan");
  const team = openTeam(project);
  expectLoopCanStart(team);
  const { root, plan: old } = team.run;
  const plan = parsePlan(old.file, readPlan(old.file));
  const git = gitOf(project);
  const world = await openWorld(project, team);
  await adoptOldRun(team, world);

  const revision = await commitOf(git, root, `${merge ?? "HEAD"}^{commit}`).catch((cause) => {
    throw new UserError(`"${merge ?? "HEAD"}" names no commit.`, "Give --merge a branch or a commit.", { cause });
  });
  const yours = merge ?? ((await currentBranch(git, root)) || revision.slice(0, 7));
  // The loop may be merging a task, and then this waits its turn.
  for (; ; await sleep(POLL_MS)) {
    const trial = await mergeIntoRun(team, world, { revision, message: `Merge ${yours}` });
    if (!trial) continue;
    if (!("problem" in trial)) break;
    const remedy = `Nothing was changed. Merge ${team.run.branch} into your branch, mend that, commit, and run this again.`;
    throw new UserError(`${yours} could not be merged into ${team.run.branch}. ${trial.problem}`, remedy);
  }
  const { lines, ...changes } = team.change(() => steering.adoptPlan(team, plan));
  const tasks =
    lines.length > 0 ? `Tasks ${lines.join("; ")}. The supervisor has been told.` : "The tasks are as they were.";
  const text = `${tasks}\n${team.run.branch} holds ${yours}, so new tasks start from both.${await carryOn(project, team)}`;
  return { ...changes, branch: team.run.branch, text };
}

/** A run that had finished has no loop. A seat starts none, which would take on that seat's environment. */
async function carryOn(project: Project, team: Team): Promise<string> {
  if (team.run.state === "running" && !callerOf(project)) await startLoop(project, team);
  return team.run.state === "running" || team.run.state === "finished"
    ? ""
    : " No seat wakes until `orch team resume`.";
}
