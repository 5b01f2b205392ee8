import { type CommandContext, UserError } from "orchestration-kit";
import { qualifiedName, quoted } from "orchestration-kit/kits";
import { callsOf, chainOf, expectTarget, inProduct, type Trace, type TraceLimits } from "../../../engine/index.ts";

/** The trees of symbols in more files than this would bury each other. */
const MAX_FILES = 3;

interface Question extends TraceLimits {
  from: string;
  to: string | undefined;
}

export async function answer({ from, to, ...limits }: Question, context: CommandContext): Promise<Trace> {
  const map = await context.project.map();
  const starts = inProduct(await expectTarget(from, map, context));
  if (to !== undefined) return chainOf(map, starts, inProduct(await expectTarget(to, map, context)), limits);
  if (new Set(starts.map(({ file }) => file)).size <= MAX_FILES) return callsOf(map, starts, limits);
  const some = starts.slice(0, 5).map(({ file, symbol }) => quoted(`${file.path}:${qualifiedName(symbol)}`));
  throw new UserError(`${starts.length} symbols are called ${quoted(from)}.`, `Name one, such as ${some.join(", ")}.`);
}
