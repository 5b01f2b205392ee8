// The third pass: scores each symbol of the listed files, by what stands in it and by what points at it.
import { composed, scanWords } from "orchestration-kit/kits";
import type { Stop } from "./frames.ts";
import type { Query } from "./query.ts";
import type { Ranked } from "./rank.ts";
import { bestName, bestPassage } from "./reading.ts";
import { tally } from "./tally.ts";
import { type Unit, unitsOf } from "./units.ts";
import { chanceIn, ROLE_ODDS, SYMBOL_WEIGHTS, saturated } from "./weights.ts";

/** In lines. A longer function is no likelier for it. */
const MAX_LENGTH = 150;

export interface Scored extends Unit {
  /** Comparable across files. One point makes it about e times as likely to be the one wanted. */
  score: number;
  /** Set where a stack trace passes through it. */
  stop: Stop | undefined;
  /** For its scarcest quote: 1 over the number of symbols that hold it. 0 without one. */
  quoted: number;
}

/**
 * Gives a function that scores a file's symbols, best first. Words and quotes count by how scarce they are among the
 * symbols of `leaders`.
 */
export function symbolScorer(leaders: readonly Ranked[], query: Query): (file: Ranked) => Scored[] {
  const known = new Map(leaders.map((listed) => [listed, unitsOf(listed.file, listed.reading)]));
  const all = [...known.values()].flat();
  const weights = weightsAmong(all, query);
  const quoters = tally(
    all.filter(({ quotes }) => quotes.length > 0).flatMap(({ quotes }) => [...new Set(quotes.map(({ from }) => from))]),
  );
  const spellingOf = speller(query, weights);

  return (listed) => {
    const units = known.get(listed) ?? unitsOf(listed.file, listed.reading);
    const measured = withoutImports(units.map((unit) => measure(unit, weights)));
    const most = measured.reduce((most, { words }) => Math.max(most, words), Number.MIN_VALUE);
    const shared = fileOdds(listed, query);
    const scored = measured.map(({ unit, words, passage }): Scored => {
      const { symbol, role, length, mentions, uses, quotes } = unit;
      const stop = listed.stops.find((stop) => stop.symbol === symbol);
      const quoted = quotes.reduce((best, { from }) => Math.max(best, 1 / (quoters.get(from) ?? 1)), 0);
      // A constructor only repeats the name of its class, and a name that matches is among the mentions.
      const name = role === "constructor" || mentions.length === 0 ? 0 : spellingOf(symbol?.name);
      const score =
        shared +
        ROLE_ODDS[role] +
        SYMBOL_WEIGHTS.length * Math.log(Math.min(length, MAX_LENGTH) + 2) +
        SYMBOL_WEIGHTS.words * (words / most) +
        SYMBOL_WEIGHTS.passage * query.scale * passage +
        SYMBOL_WEIGHTS.name * query.scale * (name + spellingOf(symbol?.parent)) +
        SYMBOL_WEIGHTS.named * namedness(unit, listed, query) +
        SYMBOL_WEIGHTS.frame * (stop?.weight ?? 0) +
        SYMBOL_WEIGHTS.quote * quoted;
      return { symbol, role, length, mentions, uses, quotes, score, stop, quoted };
    });
    return scored.sort((a, b) => b.score - a.score);
  };
}

/** By term. A word that brought these files together may be in all of their symbols, and then tells none apart. */
function weightsAmong(units: readonly Unit[], { terms }: Query): number[] {
  const holders = terms.map(() => 0);
  const lastHolders: Unit[] = [];
  for (const unit of units) {
    for (const { term } of unit.mentions) {
      if (lastHolders[term] !== unit) (holders[term] as number)++;
      lastHolders[term] = unit;
    }
  }
  return terms.map(({ emphasis }, term) => emphasis * Math.log(1 + units.length / ((holders[term] as number) + 0.5)));
}

interface Measured {
  unit: Unit;
  /** The weight of all its words, as in BM25, and of those in its best passage. */
  words: number;
  passage: number;
}

function measure(unit: Unit, weights: readonly number[]): Measured {
  const { mentions, length } = unit;
  if (mentions.length === 0) return { unit, words: 0, passage: 0 };
  const half = 0.5 + Math.min(length, 2 * MAX_LENGTH) / 60;
  let words = 0;
  tally(mentions.map(({ term }) => term)).forEach((count, term) => {
    words += (weights[term] as number) * saturated(count, half);
  });
  return { unit, words, passage: bestPassage(mentions, weights).weight };
}

/** Outside a symbol the words are mostly in imports, so they count only where no symbol has half their weight. */
function withoutImports(measured: Measured[]): Measured[] {
  const outside = measured[0]?.passage ?? 0;
  const symbols = measured.slice(1);
  return outside === 0 || symbols.some(({ passage }) => passage >= outside / 2) ? symbols : measured;
}

/** What all of a file's symbols have from it. Its size earns them nothing, since each has its own length. */
function fileOdds({ evidence, size, share, isCited }: Ranked, query: Query): number {
  return (
    SYMBOL_WEIGHTS.file * evidence +
    SYMBOL_WEIGHTS.cited * Number(isCited) +
    Math.log(share) -
    chanceIn(size, query.scale)
  );
}

/** Reports name a class and mean one of its methods, and name many functions only to show how the bug is reached. */
function namedness({ symbol, role }: Unit, { exact }: Ranked, { codeNames }: Query): number {
  if (!symbol) return 0;
  const isSubject = role !== "type" && Boolean(exact?.symbols.includes(symbol));
  const ofType = codeNames.get(symbol.parent ?? "") ?? 0;
  return Number(isSubject) + (ofType > 0 ? ofType + Number(codeNames.has(symbol.name)) : 0);
}

/** How well the query's words spell a name. */
function speller(query: Query, weights: readonly number[]): (name: string | undefined) => number {
  const known = new Map<string, number>();
  let words = new Int32Array(0);
  return (name = "") => {
    let spelling = known.get(name);
    if (spelling !== undefined) return spelling;
    if (words.length < name.length) words = new Int32Array(2 * name.length);
    spelling = bestName(words, 0, scanWords(composed(name), words, 0), query, weights);
    known.set(name, spelling);
    return spelling;
  };
}
