// Asks an earlier session of a seat, on a copy of it that can only read.
import { type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import type { Recall } from "../recall.ts";
import { perform } from "./acts.ts";
import { expectLoopCanStart, openWorld, startLoop } from "./loop.ts";
import { openTeam } from "./open.ts";

export async function recall(project: Project, asked: Recall) {
  const { seat, generation, question, fork } = await perform(project, "beginRecall", asked);
  const team = openTeam(project);
  const runner = (await openWorld(project, team)).runnerOf(seat);
  // Only the loop talks to workers, so the user starts one even if the run is over.
  const needsLoop = team.isRemote(seat) && !callerOf(project);
  if (needsLoop) expectLoopCanStart(team);
  // The question is stored before the loop is started, which leaves at once if it finds nothing to do.
  const [report] = await Promise.all([
    runner.fork(fork, team.run.settings.command),
    needsLoop && startLoop(project, team),
  ]);
  const { address } = seat;
  const { session } = fork.request;
  const costUsd = await perform(project, "endRecall", { address, generation, question, session, report });
  if (report.ending !== "done")
    throw new UserError(
      `that session did not answer: ${report.text ?? "the client printed nothing"}`,
      "Its notes remain: orch team log",
    );
  return { address, generation, costUsd, text: report.text ?? "" };
}
