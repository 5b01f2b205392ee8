// Stops a run, and carries on with it.
import { type Project, UserError } from "orchestration-kit";
import { isAlive } from "../../common/process.ts";
import { waitUntil } from "../../common/wait.ts";
import type { Run, Settings } from "../../store/team-records.ts";
import { endProcesses } from "../host/family.ts";
import { isSpent } from "../loop/allowance.ts";
import { haltTurns } from "../loop/tick.ts";
import type { World } from "../loop/world.ts";
import type { Options } from "../options.ts";
import { dollars, isClosed, type Team, USER } from "../team.ts";
import { expectLoopCanStart, openWorld, startLoop } from "./loop.ts";
import { expectUser, launcherOf, openTeam } from "./open.ts";
import { expectRunnable, settingsOf } from "./settings.ts";

const STOP_PATIENCE_MS = 20_000;
/** For the loop to take the run's tasks out of the queue, where each would fill a slot of the next worker. */
const UNQUEUE_PATIENCE_MS = 5000;

export async function resume({ budget }: { budget?: number }, project: Project, options: Options) {
  expectUser(project, "resume");
  const team = openTeam(project);
  // The config is reread only in the user's checkout, since in a task's worktree a seat may have edited it.
  const isAtRoot = project.root === team.run.root;
  const settings = isAtRoot
    ? await settingsOf(project, options, (await launcherOf(project)).command)
    : team.run.settings;
  expectRunnable(settings);
  expectLoopCanStart(team);
  team.change(() => {
    const { state, spentUsd } = team.run;
    if (state === "finished") throw new UserError("the run has finished.", "Start another with `orch team start`.");
    const budgetUsd = budget ?? team.run.budgetUsd;
    if (isSpent(budgetUsd - spentUsd)) {
      const problem = `${dollars(spentUsd)} is spent, of a budget of ${dollars(budgetUsd)}.`;
      throw new UserError(problem, "Give a larger total: orch team resume --budget USD");
    }
    // A test command that the user has just named is the one that counts.
    const isNamedAnew = !settings.detectsTests && settings.walk.testCommand !== team.run.settings.walk.testCommand;
    if (isNamedAnew) team.store.runs.update(team.run, { earlierTests: null });
    team.store.runs.update(team.run, {
      state: "running",
      budgetUsd,
      settings: withTestsOf(team.run, settings),
      pausedUntil: 0,
    });
    for (const worker of team.store.workers.all()) team.store.workers.update(worker, { pausedUntil: 0 });
    for (const seat of team.seats().filter((each) => !isClosed(each) && each.state !== "merging"))
      team.store.seats.update(seat, { state: "open", failures: 0, notBefore: 0 });
    team.log(USER, "resume", `with a budget of ${dollars(budgetUsd)}`);
  });
  await startLoop(project, team);
  return { text: `The team is running, with ${dollars(team.run.budgetUsd - team.run.spentUsd)} left to spend.` };
}

/** A detected test command stays as the run's branch has it, since the checkout lacks what tasks have added. */
function withTestsOf({ settings: old }: Run, settings: Settings): Settings {
  if (!old.detectsTests || !settings.detectsTests) return settings;
  return { ...settings, walk: { ...settings.walk, testCommand: old.walk.testCommand } };
}

export async function stop(project: Project) {
  expectUser(project, "stop");
  const team = openTeam(project);
  team.change(() => {
    if (team.run.state !== "running") return;
    team.store.runs.update(team.run, { state: "stopped" });
    team.log(USER, "stop", "");
  });
  const world = await openWorld(project, team);
  const ended = team.openTurns().length;
  if (team.run.origin) await stopWorkers(project, team, world);
  else if (team.run.loop) await endProcesses([team.run.loop]);
  await haltTurns(team, world);
  const next = team.run.state === "finished" ? "" : " All work is kept. To carry on: orch team resume";
  return { ended, text: `Stopped, and ended ${ended} ${ended === 1 ? "session" : "sessions"}.${next}` };
}

/** The loop carries the order to the workers, and leaves when they have obeyed. */
async function stopWorkers(project: Project, team: Team, world: World): Promise<void> {
  await haltTurns(team, world);
  const unstopped = () => team.openTurns().filter(({ worker }) => worker !== null);
  if (unstopped().length > 0) await startLoop(project, team);
  await waitUntil(() => unstopped().length === 0, STOP_PATIENCE_MS);
  const seats = unstopped().map(({ seat }) => seat);
  if (seats.length > 0)
    throw new UserError(
      `the run is stopped, but the workers of ${seats.join(", ")} have not answered.`,
      "They stop when they are in reach again, and begin no other turn. To stop one now, press Ctrl-C on it.",
    );
  const { loop } = team.refresh();
  if (!loop) return;
  await waitUntil(() => !isAlive(team.refresh().loop), UNQUEUE_PATIENCE_MS);
  await endProcesses([loop]);
}
