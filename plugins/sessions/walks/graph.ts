// A walk as a graph: its edges, its loops, and what makes one unfit to follow.
import { UserError } from "orchestration-kit";
import type { Step, Walk } from "../store/records.ts";

export const PASS = "pass";
export const FAIL = "fail";
/** Of a move whose command was ended from outside. It leads nowhere, and is no attempt. */
export const INTERRUPTED = "cut off";

/** Starts with a letter, since an object puts keys that are numbers first. */
const NAME = /^[a-z][\w-]*$/i;
const STEP_KEYS = ["instruction", "agent", "command", "commits", "retries", "next"];

export const stepOf = (walk: Walk, name: string): Step => walk.steps[name] as Step;
export const firstStep = (walk: Walk): string => Object.keys(walk.steps)[0] as string;

/** The next step by outcome. `null` is the end. */
export function outcomesOf({ next }: Step): Map<string, string | null> {
  return new Map(Object.entries(typeof next === "object" && next !== null ? next : { [PASS]: next ?? null }));
}

/** Every loop, as the steps from its top to the one that leads back there, and the steps that can be reached. */
function explore(walk: Walk): { loops: string[][]; reached: Set<string> } {
  const loops = [] as string[][];
  const reached = new Set<string>();
  const visit = (name: string, path: string[]) => {
    if (path.includes(name)) return void loops.push(path.slice(path.indexOf(name)));
    if (reached.has(name)) return;
    reached.add(name);
    for (const next of outcomesOf(stepOf(walk, name)).values()) if (next !== null) visit(next, [...path, name]);
  };
  visit(firstStep(walk), []);
  return { loops, reached };
}

export const leadsBack = (walk: Walk, from: string, to: string): boolean =>
  explore(walk).loops.some((loop) => loop[0] === to && loop.at(-1) === from);

export function checkWalk(walk: Walk): void {
  const refuse = (problem: string, remedy: string): never => {
    throw new UserError(`walk "${walk.name}": ${problem}.`, remedy);
  };
  const nameRule = "Use letters, digits and dashes, starting with a letter.";
  if (typeof walk.name !== "string" || !NAME.test(walk.name)) refuse("that is not a name", nameRule);
  const names = Object.keys(walk.steps ?? {});
  if (names.length === 0) refuse("it has no steps", "Add one: steps: { NAME: { instruction } }.");

  for (const [name, step] of Object.entries(walk.steps)) {
    if (!NAME.test(name)) refuse(`"${name}" is not a name for a step`, nameRule);
    if (typeof step?.instruction !== "string" || !step.instruction.trim())
      refuse(`step "${name}" has no instruction`, "Say in a sentence or two what to do.");
    const key = Object.keys(step).find((each) => !STEP_KEYS.includes(each));
    if (key) refuse(`step "${name}" has the unknown key "${key}"`, `Use one of: ${STEP_KEYS.join(", ")}.`);
    if (step.command !== undefined && typeof step.command !== "string")
      refuse(`the command of step "${name}" is not a string`, "Write it as one line of shell.");
    if (!["undefined", "boolean", "string"].includes(typeof step.agent))
      refuse(`the agent of step "${name}" is not a name`, "Name a subagent, or give `true` for any.");
    if (step.retries !== undefined && !(Number.isInteger(step.retries) && step.retries >= 0))
      refuse(`the retries of step "${name}" are ${step.retries}`, "Give a whole number, 0 or more.");
    for (const next of outcomesOf(step).values()) {
      if (next !== null && !names.includes(next))
        refuse(`step "${name}" leads to the unknown step "${next}"`, `Use one of: ${names.join(", ")}.`);
    }
  }

  const { loops, reached } = explore(walk);
  const lost = names.find((name) => !reached.has(name));
  if (lost)
    refuse(`step "${lost}" is unreachable from "${names[0]}"`, "Name it in another step's `next`, or remove it.");
  for (const loop of loops) {
    const last = loop.at(-1) as string;
    if (stepOf(walk, last).retries === undefined)
      refuse(`the loop ${[...loop, loop[0]].join(" → ")} has no limit`, `Give step "${last}" a number of \`retries\`.`);
  }
  if (!Object.values(walk.steps).some((step) => [...outcomesOf(step).values()].includes(null)))
    refuse("it never ends", "Leave `next` off the last step, or lead an outcome to null.");
}

export function toMermaid(walk: Walk, open?: string): string {
  // Ids of our own, since Mermaid reserves words such as "end".
  const names = Object.keys(walk.steps);
  const id = (name: string | null) => (name === null ? "finish" : `s${names.indexOf(name)}`);
  const edges = names.flatMap((name) => {
    const step = stepOf(walk, name);
    return [...outcomesOf(step)].map(([outcome, next]) => {
      const limit = next !== null && leadsBack(walk, name, next) ? `, up to ${step.retries} times` : "";
      const label = outcome === PASS && !limit ? "" : `|"${outcome.replaceAll('"', "#quot;")}${limit}"|`;
      return `${id(name)} -->${label} ${id(next)}`;
    });
  });
  const nodes = [...names.map((name) => `${id(name)}["${name}"]`), 'finish(("done"))'];
  return ["flowchart TD", ...nodes, ...edges, ...(open ? [`style ${id(open)} stroke-width:4px`] : [])].join("\n  ");
}
