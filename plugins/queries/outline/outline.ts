import { type CodeSymbol, type CommandContext, UserError } from "orchestration-kit";
import {
  entryPoints,
  estimateTokens,
  FileUses,
  filesUnder,
  headingOf,
  ownersOf,
  reexportsLine,
  repoPath,
  type Section,
  sectionText,
  symbolLine,
  toSections,
} from "orchestration-kit/kits";
import { cutNotice, type Outline } from "./format.ts";
import { scoresOf } from "./rank.ts";

/** Enough for the line that says it was cut. */
const MIN_BUDGET = 50;
/** With no terminal the answer goes straight into a model's context, with no `head` to stop it. */
const BUDGET_OVER_MCP = 8000;
/** The most of a budget that naming the entry points may take. */
const ENTRY_SHARE = 0.15;

export async function outlineOf(paths: string[], given: number | undefined, context: CommandContext): Promise<Outline> {
  if (given !== undefined && given < MIN_BUDGET) {
    throw new UserError(`a budget of ${given} tokens holds no outline.`, `Give at least ${MIN_BUDGET}.`);
  }
  const map = await context.project.map();
  const places = paths.length > 0 ? paths.map((path) => repoPath(path, map, context)) : [""];
  const wanted = new Set(places.flatMap((place) => filesUnder(place, map)));
  const files = toSections(
    map.files.filter((file) => wanted.has(file)),
    entryPoints(map),
  ).map((section) => ({ ...section, symbols: section.symbols.filter(({ folded }) => !folded) }));
  const total = { files: files.length, symbols: files.reduce((sum, { symbols }) => sum + symbols.length, 0) };

  const budget = given ?? (context.terminal ? Infinity : BUDGET_OVER_MCP);
  if (budget === Infinity || fits(files, budget)) return { files, truncated: false, total };
  const room = budget - costOf(cutNotice(total, total));
  return { files: mostUsed(files, room, await FileUses.of(map)), truncated: true, total };
}

const costOf = (line: string): number => estimateTokens(`${line}\n`);

function fits(sections: readonly Section[], budget: number): boolean {
  let left = budget;
  return sections.every((section) => {
    left -= costOf(sectionText(section));
    return left >= 0;
  });
}

function mostUsed(sections: readonly Section[], room: number, uses: FileUses): Section[] {
  const kept = new Map<Section, Set<CodeSymbol>>();
  const headingCost = (section: Section) =>
    kept.has(section) ? 0 : costOf(headingOf({ ...section, omitted: section.symbols.length }));
  let left = room;
  const keep = (section: Section, cost: number, symbol?: CodeSymbol) => {
    if (cost + headingCost(section) > left) return false;
    left -= cost + headingCost(section);
    const symbols = kept.get(section) ?? new Set();
    kept.set(section, symbol ? symbols.add(symbol) : symbols);
    return true;
  };

  for (const section of sections) {
    if (section.entry && left - headingCost(section) >= room * (1 - ENTRY_SHARE)) keep(section, 0);
  }
  const candidates = sections.flatMap((section) => {
    const owners = ownersOf(section.symbols);
    return [...scoresOf(section, owners, uses)].map(([symbol, score]) => ({ section, owners, symbol, score }));
  });
  for (const { section, owners, symbol } of candidates.sort((a, b) => b.score - a.score)) {
    const owner = owners.get(symbol);
    if (left < 5) break;
    if (!owner || kept.get(section)?.has(owner)) keep(section, costOf(symbolLine(symbol, owners, section)), symbol);
  }
  return sections.flatMap((section) => {
    const hasReexports = section.reexports.length > 0 && keep(section, costOf(reexportsLine(section.reexports)));
    if (!kept.has(section)) return [];
    const symbols = section.symbols.filter((symbol) => kept.get(section)?.has(symbol));
    const omitted = section.symbols.length - symbols.length;
    return { ...section, symbols, omitted, reexports: hasReexports ? section.reexports : [] };
  });
}
