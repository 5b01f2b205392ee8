import type { CodeSymbol, ExtractContext, Extraction, Import, Problem, Skip } from "orchestration-kit";
import { type Blanked, lineFinder, RouteTable } from "orchestration-kit/kits";
import { DECLARES, type Facts, type Summary, usingText, withoutArity } from "../facts.ts";
import { readings } from "./branches.ts";
import { readDeclarations } from "./declarations.ts";
import type { Block, Outline } from "./outline.ts";
import { MAY_HAVE_ROUTES, readRoutes } from "./routes.ts";
import { Tokens } from "./tokens.ts";
import { collectUses } from "./uses.ts";

export function extract(text: string, keep: ExtractContext["keep"] = () => {}): Extraction<Facts, Summary> | Skip {
  const lineAt = lineFinder(text);
  const { all, isComplete } = readings(text);
  const symbols = new Map<number, CodeSymbol>();
  const blocks: Block[] = [];
  const routes = new RouteTable();
  let problems: Problem[] | undefined;
  for (const blanked of all) {
    const outline = outlineOf(text, blanked, lineAt);
    if ("skip" in outline) return outline;
    if (blanked === all[0] && MAY_HAVE_ROUTES.test(text)) readRoutes(outline, routes);
    // Some choices of `#if` symbols are never built, so a file is broken only if it is under all of them.
    const isFirstSound = outline.problems.length === 0 && problems?.length !== 0;
    if (isFirstSound || !problems) problems = outline.problems;
    for (const [offset, symbol] of outline.symbols)
      if (isFirstSound || !symbols.has(offset)) symbols.set(offset, symbol);
    const first = blocks.length;
    for (const block of outline.blocks) {
      if (block.outer) block.scope.parent += first;
      if (first > 0 && block.scope.type?.isPartial) block.scope.type.isConditional = true;
      blocks.push(block);
    }
  }
  if (!isComplete) problems?.push({ message: "it has too many #if branches for all to be read" });
  const declared = [...symbols].sort(([a], [b]) => a - b).map(([, symbol]) => symbol);
  const data = blocks.map(toScope);
  return {
    language: "csharp",
    symbols: routes.keepWith(declared, keep),
    imports: importsOf(data),
    data,
    ast: summarise(blocks),
    problems,
  };
}

function outlineOf(source: string, blanked: Blanked, lineAt: (offset: number) => number): Outline | Skip {
  const tokens = new Tokens(blanked.code);
  const lineOf = (at: number) => lineAt(tokens.offset(at));
  const problems: Problem[] = blanked.problems.map(({ message, offset }) => ({ message, line: lineAt(offset) }));
  const [unmatched] = tokens.unmatched;
  if (unmatched !== undefined)
    problems.push({ message: `${tokens.text(unmatched)} has no partner`, line: lineOf(unmatched) });
  const outline: Outline = { tokens, source, lineOf, blocks: [], regions: [], symbols: new Map(), problems };
  const skip = readDeclarations(outline);
  if (skip) return skip;
  for (const region of outline.regions) collectUses(tokens, region);
  return outline;
}

function toScope({ scope, members, uses }: Block): Facts[number] {
  if (scope.type) scope.type.members = [...members].join(" ");
  if (uses.size > 0) scope.uses = [...uses].join(" ");
  return scope;
}

function importsOf(facts: Facts): Import[] {
  const targets = facts.flatMap(({ usings = [] }) => usings.map(({ target }) => target.replace(/^\.|`\d+/g, "")));
  return [...new Set(targets)].filter(Boolean).map((specifier) => ({ specifier }));
}

function summarise(blocks: readonly Block[]): Summary {
  const declares = new Set<string>();
  let mentions = "";
  for (const { scope, namespace, outer } of blocks) {
    const { name, type, usings = [], uses = "" } = scope;
    if (outer) declares.add(type ? withoutArity(name) : DECLARES.namespace + namespace);
    if (type || uses) mentions += ` ${name} ${uses}`;
    for (const extension of type?.extensions ?? []) declares.add(DECLARES.extension + extension.name);
    for (const using of usings) {
      if (using.isGlobal) declares.add(DECLARES.globalUsings);
      mentions += ` ${usingText(using)}`;
    }
  }
  return { declares: [...declares].join(" "), mentions };
}
