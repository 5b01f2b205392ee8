// Ranks symbols across files, for a caller that goes on to print their code.

import type { CodeMap } from "orchestration-kit";
import { tally } from "../../core/collections.ts";
import { routesMatching } from "../map/routes.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { isSure } from "./certainty.ts";
import { type Hit, hitOf } from "./hits.ts";
import { type Ranked, rank } from "./rank.ts";
import { scoreOf } from "./signals.ts";
import type { Scored } from "./symbols.ts";

const MAX_LINES = 8;
/** Symbols are taken from so many files at least. */
const MIN_FILES = 10;
/** Statements have no range of their own, so they get this many lines each side of the best one. */
const STATEMENT_LINES = 10;

/** A row of `orch find --functions N --json`. */
export interface FunctionHit extends Hit {
  /** From 0 to 1: how likely this is to be wanted, as a share of how likely the first hit is. */
  score: number;
  /** The evidence is strong in itself, and not only the best that there is. */
  sure: boolean;
  /** The lines inside it that match best, best first. */
  lines: number[];
}

interface Entry {
  file: Ranked;
  unit: Scored;
  score: number;
}

/** The symbols whose code is likeliest to matter for a task, best first. */
export function bestFunctions(map: CodeMap, prompt: Prompt, count: number): FunctionHit[] {
  const routes = routesMatching(map, prompt.text).slice(0, count);
  if (routes.length > 0)
    return routes.map(({ file, symbol }) => ({ ...hitOf(file, symbol), score: 1, sure: true, lines: [] }));
  const ranking = rank(map, prompt);
  const files = new Set([...ranking.leaders, ...ranking.files.slice(0, Math.max(count / 2, MIN_FILES))]);
  const entries = [...files].flatMap((file) =>
    ranking
      .symbolsOf(file)
      .slice(0, count)
      .map((unit): Entry => ({ file, unit, score: unit.score })),
  );
  const best = askedForFirst(withSiblingsLower(entries)).slice(0, count);
  return best.map(({ file, unit, score }) => {
    const lines = bestLines(unit, ranking.weights);
    return {
      ...(unit.symbol ? hitOf(file.file, unit.symbol) : statementsAround(file, lines[0] ?? 1)),
      score: Number(Math.exp(score - (best[0] as Entry).score).toPrecision(3)),
      sure: isSure(unit, file, ranking),
      lines,
    };
  });
}

const bestFirst = (a: Entry, b: Entry) => b.score - a.score;

function withSiblingsLower(entries: Entry[]): Entry[] {
  const seen = new Map<string, number>();
  for (const entry of entries.sort(bestFirst)) {
    const name = entry.unit.symbol?.name ?? "";
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    if (name && !entry.unit.stop) entry.score = scoreOf("symbol", { ...entry.unit.signals, siblings: earlier });
  }
  return entries.sort(bestFirst);
}

/** Where the query is nothing but a name or a path, that comes before all that resembles it. */
function askedForFirst(entries: Entry[]): Entry[] {
  const tierOf = ({ file: { exact }, unit: { symbol } }: Entry) => {
    if (!exact || exact.isMention) return 0;
    return exact.symbols.length === 0 || exact.symbols.some((named) => named === symbol) ? exact.tier : 0;
  };
  const ordered = entries.toSorted((a, b) => tierOf(b) - tierOf(a));
  for (let at = ordered.length - 2; at >= 0; at--) {
    const entry = ordered[at] as Entry;
    entry.score = Math.max(entry.score, (ordered[at + 1] as Entry).score);
  }
  return ordered;
}

/** A trace's line, then a quoted message, and then the lines with the most weight of words that are scarce here. */
function bestLines({ symbol, mentions, uses, quotes, stop }: Scored, weights: readonly number[]): number[] {
  const matches = [...mentions, ...uses];
  const counts = tally(matches.map(({ term }) => term));
  const byLine = new Map<number, number>();
  const counted = new Set<number>();
  for (const { term, line } of matches) {
    const key = line * weights.length + term;
    if (counted.has(key)) continue;
    counted.add(key);
    byLine.set(line, (byLine.get(line) ?? 0) + (weights[term] as number) / Math.sqrt(counts.get(term) as number));
  }
  const matching = [...byLine].sort((a, b) => b[1] - a[1]).map(([line]) => line);
  const lines = new Set([...(stop?.line ? [stop.line] : []), ...quotes.map(({ line }) => line), ...matching]);
  return [...lines].filter((line) => !symbol || (line >= symbol.line && line <= symbol.endLine)).slice(0, MAX_LINES);
}

function statementsAround({ file, reading }: Ranked, line: number) {
  // The index does not know where a file ends, only that it reaches its last match.
  const endLine = Math.min(line + STATEMENT_LINES, reading.mentions.at(-1)?.line ?? line);
  return { path: file.path, line: Math.max(1, line - STATEMENT_LINES), endLine, name: "", signature: "" };
}
