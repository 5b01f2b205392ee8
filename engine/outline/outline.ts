import type { CodeMap, CodeSymbol, MappedFile } from "orchestration-kit";
import { FileUses } from "../dependents/file-uses.ts";
import { entryPoints } from "../map/entry-points.ts";
import { estimateTokens } from "../text/tokens.ts";
import { cutNotice, type Outline } from "./format.ts";
import { scoresOf } from "./popularity.ts";
import { headingOf, ownersOf, reexportsLine, type Section, sectionText, symbolLine, toSections } from "./sections.ts";

/** The most of a budget that naming the entry points may take. */
const ENTRY_SHARE = 0.15;

/** The signatures of some files. Past a budget in tokens, it keeps those that the most files depend on. */
export async function outlineOf(map: CodeMap, of: readonly MappedFile[], budget = Infinity): Promise<Outline> {
  const wanted = new Set(of);
  const files = toSections(
    map.files.filter((file) => wanted.has(file)),
    entryPoints(map),
  ).map((section) => ({ ...section, symbols: section.symbols.filter(({ folded }) => !folded) }));
  const total = { files: files.length, symbols: files.reduce((sum, { symbols }) => sum + symbols.length, 0) };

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
