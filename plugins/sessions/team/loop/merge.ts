// Takes finished tasks into the run's branch, one at a time, and only if the tests pass on the merge.
import { messageOf } from "orchestration-kit";
import { oneLine } from "../../common/text.ts";
import type { Seat } from "../../store/team-records.ts";
import { closingNothing } from "../github/closing.ts";
import { post, remind } from "../mail.ts";
import { maskProse } from "../masking.ts";
import { verdictOf } from "../permissions.ts";
import { askUser, findQuestion } from "../questions.ts";
import { complete, giveUp } from "../seats.ts";
import { ORCH, type Team } from "../team.ts";
import type { MergeSource, Tested, Trial, World } from "./world.ts";

/** After this many, trying again only spends the budget, and someone above should decide. */
const MAX_FAILED_MERGES = 5;

export async function mergeNext(team: Team, world: World): Promise<void> {
  const [seat] = team
    .seats({ state: "merging" })
    .filter((each) => !each.approval || rulingOn(team, each) !== null)
    .sort((a, b) => a.activeAt - b.activeAt);
  if (!seat?.branch) return;
  const { address, branch, report, approval } = seat;
  const folder = team.folderHere(seat);
  const isWanted = () => team.seat(address).state === "merging";
  const ruling = rulingOn(team, seat);
  const isRefused = ruling !== null && (verdictOf(ruling) ?? "no") === "no";
  // The message is published with the branch.
  const message = `Merge ${address}\n\n${oneLine(closingNothing(maskProse(team, report ?? "")), 500)}`;
  const trial = isRefused
    ? { problem: `The user did not accept its change to what the test command runs: ${ruling}` }
    : await mergeIntoRun(team, world, { revision: branch, folder, message, accepted: approval?.commit }, isWanted);
  team.change(() => {
    if (!trial || !isWanted()) return;
    const current = team.seat(address);
    if ("problem" in trial) sendBack(team, current, trial);
    else if ("objection" in trial) askApproval(team, current, trial.objection, trial.incoming);
    else takeIn(team, current, trial.tests?.dropped ?? []);
  });
}

/** A trial with a commit is merged. With none at all, another process was merging or the branch moved: try again. */
export async function mergeIntoRun(
  team: Team,
  world: World,
  source: MergeSource,
  isWanted = () => true,
): Promise<Trial | undefined> {
  const { runs } = team.store;
  const isOurs = team.change(() => !world.isAlive(team.run.merger) && runs.update(team.run, { merger: world.self }));
  if (!isOurs) return undefined;
  try {
    await keepRunBranch(team, world);
    const trial = await world.branches.tryMerge(team.run, source);
    if (!("commit" in trial)) return trial;
    // Again, since the tests may have taken minutes.
    await keepRunBranch(team, world);
    const branch = isWanted() && (await world.branches.advance(team.run.branch as string, trial.commit));
    if (!branch) return undefined;
    team.change(() => recordMerge(team, branch, trial.commit, trial.tests));
    return trial;
  } catch (error) {
    return { problem: `git failed: ${messageOf(error)}` };
  } finally {
    runs.update(team.run, { merger: null });
  }
}

function recordMerge({ store, run }: Team, branch: string, tip: string, tests: Tested | undefined): void {
  store.runs.update(run, { branch, tip });
  if (!tests) return;
  const { settings } = run;
  const testCommand = settings.detectsTests ? tests.command : settings.walk.testCommand;
  store.runs.update(run, {
    earlierTests: tests.earlier,
    settings: { ...settings, walk: { ...settings.walk, testCommand } },
  });
}

function takeIn(team: Team, seat: Seat, dropped: string[]): void {
  team.log(seat.address, "merge", `into ${team.run.branch}`);
  team.store.seats.update(seat, { droppedTests: [...new Set([...seat.droppedTests, ...dropped])] });
  const tests = dropped.length > 0 ? `\nTests: ${oneLine(dropped.join("; "), 300)}` : "";
  complete(team, seat, `${seat.report ?? ""}${tests}`);
}

/** The seat stays in the queue meanwhile, so that a yes merges it with no further turn. */
function askApproval(team: Team, seat: Seat, objection: string, commit: string): void {
  const text = `${seat.branch} passes only because what the test command runs has changed. ${objection}
Answer "yes" to merge it, and to test that way from now on. Any other answer goes back to the task.`;
  const { name } = askUser(team, seat.address, text);
  team.store.seats.update(seat, { approval: { question: name, commit } });
}

/** The user's answer to the question on which a merge waits, once there is one. */
const rulingOn = (team: Team, { approval }: Seat): string | null =>
  (approval && findQuestion(team, approval.question)?.answer) ?? null;

function sendBack(team: Team, seat: Seat, { problem, isShared }: { problem: string; isShared?: boolean }): void {
  const { branch } = team.run;
  const shared = `${branch} fails its tests without ${seat.address}'s work too.`;
  team.log(seat.address, "merge-failed", isShared ? `${shared} ${problem}` : problem);
  const failedMerges = seat.failedMerges + 1;
  if (failedMerges >= MAX_FAILED_MERGES)
    return void giveUp(team, seat, `Its merge into ${branch} failed ${failedMerges} times. The last time: ${problem}`);
  team.store.seats.update(seat, { state: "open", report: null, failedMerges, nudges: 0 });
  if (isShared) {
    remind(team, seat.parent, shared, `If no task is to mend that, give it to one.\n${problem}`);
    const advice = `${shared} So this may not be your doing, and ${seat.parent} has been told. If the failure is yours to mend, do so. If not, run \`orch team wait\`, and finish again once ${branch} has moved.`;
    return void post(team, ORCH, seat.address, `Your task could not be merged yet.\n${problem}\n${advice}`);
  }
  const remedy = `Run \`git merge ${branch}\` in your worktree, install again if a lock file has changed, mend what is wrong, run the tests, commit, and finish again.`;
  post(
    team,
    ORCH,
    seat.address,
    `Your task is not finished, since it could not be merged into ${branch}.\n${problem}\n${remedy}`,
  );
}

/** The user may have deleted the run's branch. If its last commit is unknown or gone, the tasks are merged anew. */
export async function keepRunBranch(team: Team, world: World): Promise<void> {
  const { branch, tip } = team.run;
  if (branch && !(await world.branches.keepBranch(branch, tip)))
    team.store.runs.update(team.run, { branch: null, tip: null, earlierTests: null });
  await adoptOldRun(team, world);
}

/** A run that the first release started has no branch. It gets one, and its finished tasks queue for the merge. */
export async function adoptOldRun(team: Team, { branches }: World): Promise<void> {
  if (team.run.branch) return;
  const branch = await branches.branchOff(`run-${team.run.id}`, team.run.base);
  team.change(() => {
    if (team.run.branch) return;
    team.store.runs.update(team.run, { branch });
    for (const seat of team.seats({ state: "finished" }).filter((each) => each.branch)) {
      if (team.walkOf(seat)?.state === "stuck") giveUp(team, seat, seat.report ?? "");
      else team.store.seats.update(seat, { state: "merging" });
    }
  });
}
