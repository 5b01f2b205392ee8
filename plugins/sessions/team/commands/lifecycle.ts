// start, stop, resume, and the loop's own process.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type CommandContext, ensureFolder, messageOf, type Project, UserError } from "orchestration-kit";
import { identify, isAlive, isSame } from "../../common/process.ts";
import { storeFolder } from "../../store/place.ts";
import { openStore } from "../../store/store.ts";
import { endProcesses } from "../host/family.ts";
import { type Host, localRunner, ORCH_COMMAND } from "../host/runner.ts";
import { gitWorktrees, removeIfMerged } from "../host/worktrees.ts";
import { haltTurns, isSpent, tick } from "../loop/tick.ts";
import type { World } from "../loop/world.ts";
import type { Options } from "../options.ts";
import { parsePlan } from "../plan.ts";
import { createTeam } from "../seats.ts";
import { dollars, isClosed, type Team, USER } from "../team.ts";
import { expectUser, findTeam, launcherOf, openTeam } from "./open.ts";
import { preview } from "./preview.ts";
import { expectRunnable, settingsOf } from "./settings.ts";

const TICK_MS = 300;
const AFTER_ERROR_MS = 10_000;

interface StartArguments {
  plan: string;
  budget?: number;
  levels: number;
  dryRun: boolean;
  replace: boolean;
}

export async function start(args: StartArguments, { project, cwd }: CommandContext, options: Options) {
  expectUser(project, "start");
  const { levels } = args;
  if (levels !== 3 && levels !== 4) throw new UserError(`a team cannot have ${levels} levels.`, "Use 3 or 4.");
  const file = path.resolve(cwd, args.plan);
  const plan = parsePlan(file, readPlan(file));
  const launcher = await launcherOf(project);
  const settings = await settingsOf(project, options, launcher.command);
  const budgetUsd = args.budget ?? options.maxBudgetUsd;
  if (args.dryRun) return preview({ plan, levels, settings, budgetUsd });

  if (budgetUsd === undefined || isSpent(budgetUsd))
    throw new UserError("a team needs a budget.", "Add --budget USD, or set options.team.maxBudgetUsd.");
  if (!launcher.isSetUp(project.root))
    throw new UserError("the seats' hooks would not act in this clone.", "Run `orch init` first.");
  expectRunnable(settings);
  const base = await project.git?.run("rev-parse", "--verify", "HEAD").catch(() => undefined);
  if (!base) throw new UserError("there is no commit for the tasks to start from.", "Make a first commit.");

  const store = openStore(project);
  const team = store.transaction(() => {
    expectNoTeam(findTeam(project), args.replace);
    return createTeam(store, { root: project.root, base: base.trim(), plan, levels, budgetUsd, settings });
  });
  startLoop(project, team);
  const text = `Started the team, with a budget of ${dollars(budgetUsd)}. Tasks start from commit ${base.slice(0, 7)}.
  orch team status   how it is going, and what waits for you
  orch team chat     talk to the coordinator
  orch team stop     end every session, and keep all work`;
  return { run: team.run.id, tasks: plan.tasks.map(({ name }) => name), text };
}

function readPlan(file: string): string {
  try {
    return fs.readFileSync(file, "utf8");
  } catch (cause) {
    throw new UserError(`the plan could not be read: ${messageOf(cause)}.`, "Name a markdown file.", { cause });
  }
}

function expectNoTeam(team: Team | undefined, replace: boolean): void {
  if (!team || team.run.state === "finished") return;
  if (team.run.state === "running" || team.openTurns().length > 0)
    throw new UserError("a team is already running here.", "See `orch team status`, or end it with `orch team stop`.");
  if (replace) return;
  const remedy = "Carry on with `orch team resume`. To start over, which redoes its tasks, add --replace.";
  throw new UserError(`the last run is ${team.run.state}, and has not finished.`, remedy);
}

export async function resume({ budget }: { budget?: number }, project: Project, options: Options) {
  expectUser(project, "resume");
  const team = openTeam(project);
  // A task's worktree may hold a config that a seat has edited.
  const isAtRoot = project.root === team.run.root;
  const settings = isAtRoot
    ? await settingsOf(project, options, (await launcherOf(project)).command)
    : team.run.settings;
  expectRunnable(settings);
  team.change(() => {
    const { state, spentUsd } = team.run;
    if (state === "finished") throw new UserError("the run has finished.", "Start another with `orch team start`.");
    const budgetUsd = budget ?? team.run.budgetUsd;
    if (isSpent(budgetUsd - spentUsd)) {
      const problem = `${dollars(spentUsd)} is spent, of a budget of ${dollars(budgetUsd)}.`;
      throw new UserError(problem, "Give a larger total: orch team resume --budget USD");
    }
    team.store.runs.update(team.run, { state: "running", budgetUsd, settings, pausedUntil: 0 });
    for (const seat of team.seats().filter((each) => !isClosed(each)))
      team.store.seats.update(seat, { state: "open", failures: 0, notBefore: 0 });
    team.log(USER, "resume", `with a budget of ${dollars(budgetUsd)}`);
  });
  startLoop(project, team);
  return { text: `The team is running, with ${dollars(team.run.budgetUsd - team.run.spentUsd)} left to spend.` };
}

export async function stop(project: Project) {
  expectUser(project, "stop");
  const team = openTeam(project);
  team.change(() => {
    if (team.run.state !== "running") return;
    team.store.runs.update(team.run, { state: "stopped" });
    team.log(USER, "stop", "");
  });
  if (team.run.loop) await endProcesses([team.run.loop]);
  const ended = await haltTurns(team, worldOf(await hostOf(project, team)));
  const next = team.run.state === "finished" ? "" : " All work is kept. To carry on: orch team resume";
  return { ended, text: `Stopped, and ended ${ended} ${ended === 1 ? "session" : "sessions"}.${next}` };
}

export function clean(project: Project) {
  expectUser(project, "clean");
  const team = openTeam(project);
  const isOver = (seat: { run: number }) => seat.run !== team.run.id;
  const worktrees = team.store.seats.all().flatMap((seat) => {
    const { folder, branch, address } = seat;
    if (!folder || !branch || !fs.existsSync(folder)) return [];
    const hasTurn = team.openTurns().some((turn) => turn.seat.split("/")[0] === address);
    const isInUse = !isOver(seat) && (!isClosed(seat) || hasTurn);
    return { folder, keptBecause: isInUse ? "its seat is still open" : removeIfMerged(team.run.root, folder, branch) };
  });
  const lines = worktrees.map(({ folder, keptBecause }) =>
    keptBecause ? `Kept ${folder}: ${keptBecause}.` : `Removed ${folder}.`,
  );
  return { worktrees, text: lines.join("\n") || "The team has no worktrees." };
}

/** The loop is on record before this returns, so that a `stop` right after it finds it. */
function startLoop(project: Project, team: Team): void {
  const { root } = team.run;
  ensureFolder(root, ".orchestration");
  team.change(() => {
    if (isAlive(team.run.loop)) return;
    const log = fs.openSync(path.join(storeFolder(project), "loop.log"), "a");
    const [node, orch] = ORCH_COMMAND;
    const child = spawn(node, [orch, "team", "loop"], { cwd: root, detached: true, stdio: ["ignore", log, log] });
    child.unref();
    fs.closeSync(log);
    team.store.runs.update(team.run, { loop: (child.pid && identify(child.pid)) || null });
  });
}

export async function loop(project: Project) {
  expectUser(project, "loop");
  const team = openTeam(project);
  const [world, own] = [worldOf(await hostOf(project, team)), identify(process.pid) ?? null];
  team.change(() => {
    const other = team.run.loop;
    if (!isSame(other, own) && isAlive(other))
      throw new UserError(`the loop is already running, as process ${other?.pid}.`, "One is all that a team needs.");
    team.store.runs.update(team.run, { loop: own });
  });
  // It gives up its place in the transaction that sees the run over, so that `resume` never counts on a dying loop.
  const leaves = () =>
    team.change(() => team.run.state !== "running" && team.store.runs.update(team.run, { loop: null }));
  while (fs.existsSync(storeFolder(project))) {
    try {
      if (!(await tick(team, world)) && leaves()) break;
      await sleep(TICK_MS);
    } catch (error) {
      // A full disk or a locked store may pass, and the sessions still need their loop.
      project.warn(`${new Date().toISOString()} ${messageOf(error)}`);
      await sleep(AFTER_ERROR_MS);
    }
  }
  return { text: `The run is ${team.run.state}.` };
}

export async function hostOf(project: Project, { run }: Team): Promise<Host> {
  const folder = storeFolder(project);
  return { launcher: await launcherOf(project), root: run.root, commonDir: path.dirname(folder), folder };
}

export const worldOf = (host: Host): World => ({ runner: localRunner(host), worktrees: gitWorktrees(host.root) });
