// Moves a stored walk along.
import { UserError } from "orchestration-kit";
import type { Move, Walk, WalkRecord } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { FAIL, firstStep, INTERRUPTED, leadsBack, outcomesOf, stepOf } from "./graph.ts";

/** For a step that only repeats itself while its command fails. */
const DEFAULT_RETRIES = 3;

export function beginWalk(store: Store, scope: string, walk: Walk, task: string, startedAt: number): WalkRecord {
  const step = firstStep(walk);
  return store.walks.add({ scope, walk, task, step, state: "running", setbacks: {}, history: [], startedAt });
}

/** Records how the open step ended. `record` is the walk as it stood when the work on that step was judged. */
export function advance(store: Store, progress: WalkRecord, move: Omit<Move, "step">): WalkRecord {
  const { walk, step, history, scope } = progress;
  const stored = store.walks.last({ scope });
  if (stored?.id !== progress.id || stored.history.length !== history.length) {
    throw new UserError(`the walk has moved on from "${step}" meanwhile.`, "See where it is with `orch step show`.");
  }
  const outcomes = outcomesOf(stepOf(walk, step));
  const next = outcomes.has(move.outcome) ? (outcomes.get(move.outcome) ?? null) : step;
  const isSetback = next === step || (next !== null && leadsBack(walk, step, next));
  const count = isSetback ? (Object.hasOwn(progress.setbacks, step) ? Number(progress.setbacks[step]) : 0) + 1 : 0;
  const isStuck = count > (stepOf(walk, step).retries ?? DEFAULT_RETRIES);
  return store.walks.update(stored, {
    step: isStuck ? step : (next ?? step),
    state: isStuck ? "stuck" : next === null ? "done" : "running",
    setbacks: { ...progress.setbacks, [step]: count },
    history: [...history, { step, at: Date.now(), ...move }],
  });
}

/** A stuck walk goes on as if its last setback had been its first. */
export function unstick(store: Store, progress: WalkRecord): WalkRecord {
  const outcome = progress.history.at(-1)?.outcome ?? FAIL;
  const step = outcomesOf(stepOf(progress.walk, progress.step)).get(outcome) ?? progress.step;
  return store.walks.update(progress, { step, state: "running", setbacks: {} });
}

/** The step's command was ended from outside. That says nothing of the work, so the step stays and loses no retry. */
export function interrupt(store: Store, progress: WalkRecord, signal: string): void {
  const stored = store.walks.reload(progress);
  if (stored.history.length !== progress.history.length) return;
  const output = `It was ended by ${signal} before it had a result. Run it again, with a longer time limit.`;
  store.walks.update(stored, { history: [...stored.history, { step: stored.step, outcome: INTERRUPTED, output }] });
}
