import { type Project, UserError } from "orchestration-kit";
import { commandFor } from "../../../engine/ecosystems/index.ts";
import { callerOf, scopeOf, seatScope } from "../common/caller.ts";
import { commitOf } from "../common/changes.ts";
import { required } from "../common/text.ts";
import { writeAs } from "../common/writer.ts";
import { gitOf } from "../store/place.ts";
import type { WalkRecord } from "../store/records.ts";
import { existingStore, openStore } from "../store/store.ts";
import { type Check, runCheck, SIGNALS } from "../walks/check.ts";
import { findWalk } from "../walks/define.ts";
import { FAIL, outcomesOf, PASS, stepOf, toMermaid } from "../walks/graph.ts";
import { advance, beginWalk, interrupt, unstick } from "../walks/progress.ts";
import { keepSetUp } from "../walks/setup.ts";
import { describeStep, describeWalk, summarise } from "../walks/view.ts";
import { checkCommitted } from "./committed.ts";
import { delegationCaveat } from "./delegation.ts";

export async function start(project: Project, args: { walk: string; task: string; replace: boolean }, tests?: string) {
  const walk = await findWalk(project, args.walk);
  const task = required(args.task, "the task");
  const scope = scopeOf(project);
  // Detected now, so that removing the repo's test script does not pass the step.
  const testCommand = tests ?? commandFor("test", project.root);
  const base = project.git && (await commitOf(project.git, project.root, "HEAD").catch(() => undefined));
  writeAs(project, (store) => {
    const open = store.walks.last({ scope });
    if (open?.state === "running" && !args.replace) {
      throw new UserError(
        `the walk ${open.walk.name} is already under way here, at ${open.step}.`,
        "Carry on with `orch step show`, or abandon it by adding --replace.",
      );
    }
    beginWalk(store, scope, { ...walk, testCommand, base }, task, Date.now());
  });
  return show(project);
}

export function show(project: Project) {
  const progress = walkOfTaskHere(project) ?? current(project);
  return { ...summarise(progress), text: describeWalk(openStore(project), progress) };
}

export async function done(
  project: Project,
  { outcome = PASS, note }: { outcome?: string; note?: string },
  tests?: string,
) {
  // Through `writeAs`, so that a caller who may not write hears so before a long command, and not after.
  const progress = current(project);
  writeAs(project, () => expectOutcome(progress, outcome));
  const check =
    outcome === FAIL ? undefined : await recordingKills(project, progress, () => checkStep(project, progress, tests));
  const caveat = check?.caveat ?? delegationCaveat(project, progress);
  const passed = check?.passed ?? true;
  const move = passed ? { outcome, note, caveat } : { outcome: FAIL, note, output: check?.text };
  const after = writeAs(project, (store) => advance(store, progress, move));
  const text = [after.state === "done" && check?.caveat ? "" : check?.text, describeStep(after)]
    .filter(Boolean)
    .join("\n\n");
  return { ...summarise(after), passed, output: check?.text, text };
}

/** Otherwise the next session would run the same command into the same time limit, and never learn why. */
async function recordingKills<Result>(project: Project, progress: WalkRecord, work: () => Promise<Result>) {
  const record = (signal: NodeJS.Signals) => {
    try {
      writeAs(project, (store) => interrupt(store, progress, signal));
    } catch {
      // The store refuses writes from a seat that was closed or handed over, and then nobody needs the record.
    }
    // With no other listener left, nothing else would end this process.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, record);
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, record);
  }
}

async function checkStep(
  project: Project,
  progress: WalkRecord,
  tests: string | undefined,
): Promise<Check | undefined> {
  const { command, commits } = stepOf(progress.walk, progress.step);
  // A seat goes by the run's settings, since its own worktree's config is the seat's to edit.
  const run = callerOf(project) && openStore(project).runs.last();
  const configured = run ? run.settings.walk.testCommand : tests;
  // The seat may have merged a changed lock file. The user's own checkout is theirs to set up.
  const isInWorktree = run && project.root !== run.root;
  const unfit = command && isInWorktree && (await keepSetUp(gitOf(project), project.root, run.settings.setup));
  if (unfit) return unfit;
  const check = command ? await runCheck(command, project.root, configured ?? progress.walk.testCommand) : undefined;
  const committed = commits && check?.passed !== false ? await checkCommitted(project, progress) : undefined;
  return committed?.text ? committed : check;
}

export function retry(project: Project) {
  const progress = current(project);
  if (progress.state !== "stuck")
    throw new UserError("the walk is not stuck.", "See where it is with `orch step show`.");
  writeAs(project, (store) => unstick(store, progress));
  return show(project);
}

export async function graph(project: Project, name: string | undefined) {
  const open = name ? undefined : existingStore(project)?.walks.last({ scope: scopeOf(project) });
  const walk = open?.walk ?? (await findWalk(project, name ?? "deliver"));
  return { walk: walk.name, mermaid: toMermaid(walk, open?.state === "done" ? undefined : open?.step) };
}

function current(project: Project): WalkRecord {
  const progress = existingStore(project)?.walks.last({ scope: scopeOf(project) });
  if (progress) return progress;
  throw new UserError("no walk has been started here.", 'Begin one: orch step start deliver --task "…"');
}

/** For the user, in the worktree of a team's task where they have no walk of their own. */
function walkOfTaskHere(project: Project): WalkRecord | undefined {
  const store = callerOf(project) ? undefined : existingStore(project);
  if (!store || store.walks.last({ scope: scopeOf(project) })) return undefined;
  const seat = store.seats.all({ folder: project.root }).findLast(({ branch }) => branch);
  return seat && store.walks.last({ scope: seatScope(seat) });
}

function expectOutcome({ walk, step, state }: WalkRecord, outcome: string): void {
  if (state === "done") throw new UserError(`the walk ${walk.name} is done.`, "Begin another with `orch step start`.");
  if (state === "stuck") {
    const remedy = "Report what fails to whoever gave you the task. Once they have decided, run `orch step retry`.";
    throw new UserError(`the walk ${walk.name} is stuck at ${step}.`, remedy);
  }
  const outcomes = [...outcomesOf(stepOf(walk, step)).keys()];
  if (!outcomes.includes(outcome))
    throw new UserError(`step ${step} has no outcome "${outcome}".`, `Give --outcome one of: ${outcomes.join(", ")}.`);
}
