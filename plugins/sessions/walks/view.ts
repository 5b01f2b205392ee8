// What the agent is told of a walk: one step, and what it needs from the earlier ones.
import { clip } from "../common/text.ts";
import type { Move, Step, WalkRecord } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { INTERRUPTED, outcomesOf, PASS, stepOf } from "./graph.ts";
import { describeNotes, notesOf } from "./notes.ts";

export function attemptOf({ history, step, state }: WalkRecord): number {
  return (
    history.filter((move) => move.step === step && move.outcome !== INTERRUPTED).length + (state === "running" ? 1 : 0)
  );
}

/** What its steps could not vouch for, the last time that each was taken. */
export function caveatsOf({ history }: WalkRecord): string[] {
  return [...new Map(history.map(({ step, caveat }) => [step, caveat])).values()].flatMap((caveat) => caveat ?? []);
}

/** The open step, and how to leave it. */
export function describeStep(progress: WalkRecord): string {
  const { walk, step, state } = progress;
  if (state === "done") return [`The walk ${walk.name} is done.`, ...caveatsOf(progress)].join("\n");
  if (state === "stuck") {
    return `The walk ${walk.name} is stuck at ${step}, which has used up its retries. Do not work around it: report what fails to whoever gave you the task. Once they have decided: orch step retry`;
  }
  const others = [...outcomesOf(stepOf(walk, step)).keys()].filter((outcome) => outcome !== PASS);
  return [
    `Step: ${step} (${walk.name}, attempt ${attemptOf(progress)})`,
    stepOf(walk, step).instruction,
    ...delegationOf(stepOf(walk, step), walk.base),
    `Then run: orch step done [--note TEXT]${others.length > 0 ? ` [--outcome ${others.join("|")}]` : ""}`,
  ].join("\n");
}

function delegationOf({ agent }: Step, base: string | undefined): string[] {
  if (!agent) return [];
  const whom = agent === true ? "a subagent" : `the subagent "${agent}"`;
  return [
    `Give this to ${whom}, whose context is fresh: tell it the task and this step, but not your own view, and wait for its answer. Only if you cannot start one, do it yourself.`,
    ...(base ? [`The work so far: git diff --merge-base ${base}, and the untracked files of git status.`] : []),
  ];
}

/** For a session that may know nothing of the walk. The step comes first, since the end may be cut off. */
export function describeWalk(store: Store, progress: WalkRecord, taskLength = Infinity): string {
  const noted = progress.history.filter(({ note }) => note);
  const last = progress.history.at(-1);
  const handoff = store.handoffs.last({ scope: progress.scope });
  // A session that has since written its own note knew better how the failure stood. The loop's notes are by "orch".
  const isStale = last?.at && handoff && handoff.session !== "orch" && handoff.writtenAt > last.at;
  const output = isStale && progress.state !== "stuck" ? undefined : last?.output;
  return [
    describeStep(progress),
    `Task: ${clip(progress.task, taskLength)}`,
    noted.length > 0 && `Notes from earlier steps:\n${noted.map(describeMove).join("\n")}`,
    describeNotes(notesOf(store, progress.task)),
    output && `When it last ran, before any edits since, the command failed with:\n${output}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const describeMove = ({ step, outcome, note }: Move) => `- ${step}${outcome === PASS ? "" : ` (${outcome})`}: ${note}`;

export function summarise(progress: WalkRecord) {
  const { walk, step, state, task } = progress;
  return {
    walk: walk.name,
    step,
    instruction: stepOf(walk, step).instruction,
    attempt: attemptOf(progress),
    state,
    task,
  };
}
