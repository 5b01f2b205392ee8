// Takes finished tasks into the run's branch, one at a time, and only if the tests pass on the merge.
import { messageOf } from "orchestration-kit";
import { oneLine } from "../../common/text.ts";
import type { Seat } from "../../store/team-records.ts";
import { post } from "../mail.ts";
import { complete, giveUp } from "../seats.ts";
import { ORCH, type Team } from "../team.ts";
import type { MergeSource, World } from "./world.ts";

/** After this many, trying again only spends the budget, and someone above should decide. */
const MAX_FAILED_MERGES = 5;

type Merged = { isMerged: boolean; problem?: string };

export async function mergeNext(team: Team, world: World): Promise<void> {
  const [seat] = team.seats({ state: "merging" }).sort((a, b) => a.activeAt - b.activeAt);
  if (!seat?.branch) return;
  const { address, branch, folder, report } = seat;
  const source = { revision: branch, folder, message: `Merge ${address}\n\n${oneLine(report ?? "", 500)}` };
  const isWanted = () => team.seat(address).state === "merging";
  const { isMerged, problem } = await mergeIntoRun(team, world, source, isWanted);
  team.change(() => {
    if (!isWanted()) return;
    if (isMerged) {
      team.log(address, "merge", `into ${team.run.branch}`);
      complete(team, team.seat(address), report ?? "");
    } else if (problem) sendBack(team, team.seat(address), problem);
  });
}

/** With no merge and no problem, another process was merging or the branch moved, and it is worth trying again. */
export async function mergeIntoRun(
  team: Team,
  world: World,
  source: MergeSource,
  isWanted = () => true,
): Promise<Merged> {
  const { runs } = team.store;
  const isOurs = team.change(
    () => !world.runner.isAlive(team.run.merger) && runs.update(team.run, { merger: world.self }),
  );
  if (!isOurs) return { isMerged: false };
  try {
    const trial = await world.worktrees.tryMerge(team.run, source);
    if ("problem" in trial) return { isMerged: false, problem: trial.problem };
    const branch = isWanted() && (await world.worktrees.advance(team.run.branch as string, trial.commit));
    if (branch) runs.update(team.run, { branch });
    return { isMerged: Boolean(branch) };
  } catch (error) {
    return { isMerged: false, problem: `git failed: ${messageOf(error)}` };
  } finally {
    runs.update(team.run, { merger: null });
  }
}

function sendBack(team: Team, seat: Seat, problem: string): void {
  const { branch } = team.run;
  team.log(seat.address, "merge-failed", problem);
  const failedMerges = seat.failedMerges + 1;
  if (failedMerges >= MAX_FAILED_MERGES)
    return void giveUp(team, seat, `Its merge into ${branch} failed ${failedMerges} times. The last time: ${problem}`);
  team.store.seats.update(seat, { state: "open", report: null, failedMerges, nudges: 0 });
  const remedy = `Run \`git merge ${branch}\` in your worktree, install again if a lock file has changed, mend what is wrong, run the tests, commit, and finish again.`;
  post(
    team,
    ORCH,
    seat.address,
    `Your task is not finished, since it could not be merged into ${branch}.\n${problem}\n${remedy}`,
  );
}

/** A run that the first release started has no branch. It gets one, and its finished tasks queue for the merge. */
export async function adoptOldRun(team: Team, { worktrees }: World): Promise<void> {
  if (team.run.branch) return;
  const branch = await worktrees.branchOff(`run-${team.run.id}`, team.run.base);
  team.change(() => {
    if (team.run.branch) return;
    team.store.runs.update(team.run, { branch });
    for (const seat of team.seats({ state: "finished" }).filter((each) => each.branch)) {
      if (team.walkOf(seat)?.state === "stuck") giveUp(team, seat, seat.report ?? "");
      else team.store.seats.update(seat, { state: "merging" });
    }
  });
}
