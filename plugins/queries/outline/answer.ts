import { type CommandContext, UserError } from "orchestration-kit";
import { filesUnder, type Outline, outlineOf, repoPath } from "../../../engine/index.ts";

/** Enough for the line that says it was cut. */
const MIN_BUDGET = 50;
/** With no terminal the answer goes straight into a model's context, with no `head` to stop it. */
const BUDGET_OVER_MCP = 8000;

export async function answer(given: string[], budget: number | undefined, context: CommandContext): Promise<Outline> {
  if (budget !== undefined && budget < MIN_BUDGET) {
    throw new UserError(`a budget of ${budget} tokens holds no outline.`, `Give at least ${MIN_BUDGET}.`);
  }
  const map = await context.project.map();
  const paths = given.length > 0 ? given.map((path) => repoPath(path, map, context)) : [""];
  const files = paths.flatMap((path) => filesUnder(path, map));
  return outlineOf(map, files, budget ?? (context.terminal ? Infinity : BUDGET_OVER_MCP));
}
