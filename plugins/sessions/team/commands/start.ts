import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import {
  type CommandContext,
  decodeText,
  isUserError,
  messageOf,
  type Project,
  printable,
  UserError,
  writeAtomic,
} from "orchestration-kit";
import { succeeds } from "../../common/changes.ts";
import { isAlive } from "../../common/process.ts";
import { gitOf, storeFolder } from "../../store/place.ts";
import { openStore } from "../../store/store.ts";
import { GitHub } from "../github/api.ts";
import { ISSUE_PLANS, planFromIssues, type Selection } from "../github/issues.ts";
import { testStart } from "../host/trial.ts";
import { branchOff } from "../host/worktrees.ts";
import { isSpent } from "../loop/allowance.ts";
import type { Options } from "../options.ts";
import { parsePlan } from "../plan/plan.ts";
import { createTeam } from "../seats.ts";
import { dollars, type Team } from "../team.ts";
import { checkDatabase } from "../workers/database.ts";
import { originOf } from "../workers/origin.ts";
import { startLoop } from "./loop.ts";
import { expectUser, findTeam, launcherOf } from "./open.ts";
import { preview } from "./preview.ts";
import { expectRunnable, settingsOf } from "./settings.ts";

interface StartArguments extends Selection {
  plan?: string;
  budget?: number;
  levels: number;
  dryRun: boolean;
  replace: boolean;
  skipTests: boolean;
  workers: boolean;
}

export async function start(args: StartArguments, { project, cwd, terminal }: CommandContext, options: Options) {
  expectUser(project, "start");
  const { levels } = args;
  if (levels !== 3 && levels !== 4) throw new UserError(`a team cannot have ${levels} levels.`, "Use 3 or 4.");
  if (args.workers && levels === 3)
    throw new UserError("with 3 levels there is no task for a worker.", "Leave out --levels or --workers.");
  const origin = args.workers ? await originOf(gitOf(project), project.root) : null;
  const { plan, leftOut } = await planOf(args, project, cwd);
  for (const line of leftOut) project.warn(printable(`Left out: ${line}`));
  const settings = await settingsOf(project, options, (await launcherOf(project)).command);
  const budgetUsd = args.budget ?? options.maxBudgetUsd;
  if (budgetUsd !== undefined && isSpent(budgetUsd))
    throw new UserError(`a budget of ${budgetUsd} pays for nothing.`, "Give --budget a larger number of dollars.");
  if (args.dryRun) return preview({ root: project.root, plan, levels, settings, budgetUsd, origin });

  if (budgetUsd === undefined)
    throw new UserError("a team needs a budget.", "Add --budget USD, or set options.team.maxBudgetUsd.");
  expectRunnable(settings);
  const base = (await project.git?.run("rev-parse", "--verify", "HEAD").catch(() => undefined))?.trim();
  if (!base) throw new UserError("there is no commit for the tasks to start from.", "Make a first commit.");

  expectNoTeam(findTeam(project), args.replace);
  if (origin) await checkDatabase();
  const [git, { root }] = [gitOf(project), project];
  if (!(await succeeds(git.runIn(root, "var", "GIT_COMMITTER_IDENT"))))
    project.warn(
      "git does not know who you are, so no task can commit. Set user.name and user.email with `git config`.",
    );
  if (!args.skipTests) {
    if (terminal?.output.isTTY && !terminal.wantsJson)
      terminal.output.write("Setting up a worktree, and running the tests in it…\n");
    const failed = await testStart(git, root, base, settings);
    if (failed) {
      const remedy = `No task could be merged, so nothing was started. Mend and commit that, set options.team.setup or options.walker.testCommand, or list ignored files that are needed in .worktreeinclude. If the plan is to mend it, add --skip-tests.`;
      throw new UserError(
        `commit ${base.slice(0, 7)} fails in a fresh worktree, ${failed.folder}. ${failed.failure}`,
        remedy,
      );
    }
  }

  const store = openStore(project);
  // A worker keeps the branch under the same name, beside those of its own runs and of other homes.
  const mark = origin ? `-${randomUUID().slice(0, 6)}` : "";
  const branch = await branchOff(git, root, `run-${(store.runs.last()?.id ?? 0) + 1}${mark}`, base);
  const team = store.transaction(() => {
    expectNoTeam(findTeam(project), args.replace);
    return createTeam(store, { root, base, branch, plan, levels, budgetUsd, settings, origin });
  });
  if (args.plan === undefined) {
    fs.mkdirSync(path.dirname(plan.file), { recursive: true });
    writeAtomic(plan.file, plan.text);
  }
  await startLoop(project, team);
  const tasks = plan.tasks.map(({ name }) => name);
  const text = `Started the team, with a budget of ${dollars(budgetUsd)}, on: ${tasks.join(", ")}.
Tasks start from commit ${base.slice(0, 7)}, without what you have not committed, and are merged into ${branch}.${origin ? `\nThey wait for workers. In another clone of ${origin}: orch team worker` : ""}
  orch team status   how it is going, and what waits for you
  orch team page     the same and more, in your browser
  orch team watch    what the seats say and do
  orch team chat     talk to the coordinator
  orch team stop     end every session, and keep all work`;
  return { run: team.run.id, branch, tasks, text };
}

/** A plan that is made from issues gets a file too, which seats read and the user can edit for `replan`. */
async function planOf(args: StartArguments, project: Project, cwd: string) {
  const isFromIssues = args.issues.length > 0 || args.label !== undefined;
  if (isFromIssues === (args.plan !== undefined))
    throw new UserError(
      "a team starts from either a plan or issues.",
      "Give PLAN.md, or --issues 12,15, or --label NAME.",
    );
  if (args.plan !== undefined) {
    const file = path.resolve(cwd, args.plan);
    return { plan: parsePlan(file, readPlan(file)), leftOut: [] };
  }
  const { text, leftOut } = await planFromIssues(new GitHub(project.root, (message) => project.warn(message)), args);
  const file = path.join(storeFolder(project), ISSUE_PLANS, `run-${(findTeam(project)?.run.id ?? 0) + 1}.md`);
  return { plan: parsePlan(file, text), leftOut };
}

export function readPlan(file: string): string {
  try {
    return decodeText(fs.readFileSync(file), file);
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    throw new UserError(`the plan could not be read: ${messageOf(cause)}.`, "Name a markdown file.", { cause });
  }
}

function expectNoTeam(team: Team | undefined, replace: boolean): void {
  if (!team || team.run.state === "finished") return;
  if (team.run.state === "running" && !isAlive(team.run.loop))
    throw new UserError("the last run has lost its loop.", "Run `orch team resume`, or end it with `orch team stop`.");
  if (team.run.state === "running" || team.openTurns().length > 0)
    throw new UserError("a team is already running here.", "See `orch team status`, or end it with `orch team stop`.");
  if (replace) return;
  const remedy = "Carry on with `orch team resume`. To start over, which redoes its tasks, add --replace.";
  throw new UserError(`the last run is ${team.run.state}, and has not finished.`, remedy);
}
