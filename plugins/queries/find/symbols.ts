// Which of a file's symbols to show.
import type { MappedFile } from "orchestration-kit";
import type { Hit } from "orchestration-kit/kits";
import { composed, nameHash, scanWords, stemOf } from "orchestration-kit/kits";
import type { MappedSymbol } from "./exact.ts";
import type { Query } from "./query.ts";
import type { Ranked } from "./rank.ts";
import { bestName, type Mention } from "./reading.ts";
import { saturated } from "./weights.ts";

/** Lines above a declaration that may be its comment. */
const COMMENT_LINES = 12;
/** A further symbol is shown if it scores this share of the file's best. */
const RUNNER_UP = 0.7;

export function hitOf({ path }: MappedFile, { line, endLine, name, parent, signature }: MappedSymbol): Hit {
  return { path, line, endLine, name, ...(parent !== undefined && { parent }), signature };
}

/** Best first, and never empty. */
export function hitsIn({ file, reading, exact }: Ranked, query: Query, weights: readonly number[]): Hit[] {
  if (exact?.symbols.length) return exact.symbols.map((symbol) => hitOf(file, symbol));
  const symbols = file.symbols.toSorted((a, b) => a.line - b.line);
  const main = mainSymbol(file);
  if (main && exact && !exact.isMention) return [hitOf(file, main)];
  const counts = new Map<MappedSymbol, Map<number, number>>();
  for (const mentions of [reading.mentions, reading.uses]) countBySymbol(mentions, symbols, counts);

  const scored = [...counts].map(([symbol, terms]) => {
    const name = composed(symbol.name);
    const words = new Int32Array(name.length);
    // A constructor only repeats the name of its class.
    let score = name === symbol.parent ? 0 : bestName(words, 0, scanWords(name, words, 0), query, weights) / 2;
    const half = 0.5 + Math.min(symbol.endLine - symbol.line, 300) / 150;
    for (const [term, count] of terms) score += (weights[term] ?? 0) * saturated(count, half);
    return { symbol, score };
  });
  scored.sort((a, b) => b.score - a.score);
  const top = scored[0]?.score ?? 0;
  const { line, weight } = reading.passage;
  // Test cases and scripts are statements, not symbols.
  if (top < weight / 2 && !symbols.some((symbol) => line >= symbol.line - COMMENT_LINES && line <= symbol.endLine)) {
    return [{ path: file.path, line, endLine: line, name: "", signature: "" }];
  }
  if (top > 0) return scored.filter(({ score }) => score >= RUNNER_UP * top).map(({ symbol }) => hitOf(file, symbol));
  return [main ? hitOf(file, main) : { path: file.path, line: 1, endLine: 1, name: "", signature: "" }];
}

/** What a file is about: the symbol that it is named after, else its default export, else its longest export. */
function mainSymbol({ path, symbols }: MappedFile): MappedSymbol | undefined {
  const stem = nameHash(composed(stemOf(path)));
  const outer = symbols.filter(({ parent }) => !parent).sort((a, b) => b.endLine - b.line - (a.endLine - a.line));
  return (
    outer.find(({ name }) => nameHash(composed(name)) === stem) ??
    outer.find((symbol) => symbol.export === "default") ??
    outer.find((symbol) => symbol.export === "named") ??
    outer[0]
  );
}

/** Both lists are in the order of their lines. */
function countBySymbol(
  mentions: readonly Mention[],
  symbols: readonly MappedSymbol[],
  counts: Map<MappedSymbol, Map<number, number>>,
): void {
  let next = 0;
  for (const { term, line } of mentions) {
    while (next < symbols.length && (symbols[next] as MappedSymbol).line <= line) next++;
    const owner = ownerOf(line, symbols[next - 1], symbols[next]);
    if (!owner) continue;
    const terms = counts.get(owner) ?? new Map<number, number>();
    counts.set(owner, terms.set(term, (terms.get(term) ?? 0) + 1));
  }
}

function ownerOf(line: number, before: MappedSymbol | undefined, after: MappedSymbol | undefined) {
  const around = before && line <= before.endLine ? before : undefined;
  if (!after || after.line - line > COMMENT_LINES) return around;
  // Between a class's first line and its first member stands that member's comment.
  return around && (line === around.line || after.line > around.endLine) ? around : after;
}
