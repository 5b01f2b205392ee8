// The third pass: scores each symbol of the listed files, by what stands in it and by what points at it.
import { composed, scanWords } from "orchestration-kit/kits";
import type { Stop } from "./frames.ts";
import type { Query } from "./query.ts";
import type { Listed } from "./rank.ts";
import { bestName, bestPassage } from "./reading.ts";
import { tally } from "./tally.ts";
import { type Unit, unitsOf } from "./units.ts";
import { chanceIn, ROLE_ODDS, SYMBOL_WEIGHTS, saturated } from "./weights.ts";

/** In lines. A longer function is no likelier for it. */
const MAX_LENGTH = 300;

export interface Scored extends Unit {
  /** Comparable across files. One point makes it about e times as likely to be the one wanted. */
  score: number;
  /** Set where a stack trace passes through it. */
  stop: Stop | undefined;
  /** For its scarcest quote: 1 over the number of symbols that hold it. 0 without one. */
  quoted: number;
}

/** Each file's symbols, best first. */
export function scoreSymbols(files: readonly Listed[], query: Query): Scored[][] {
  const units = files.map(({ file, reading }) => unitsOf(file, reading));
  const counts = new Map(units.flat().map((unit) => [unit, countTerms(unit)]));
  const weights = weightsAmong([...counts.values()], query);
  const quoters = tally(units.flat().flatMap(({ quotes }) => [...new Set(quotes.map(({ from }) => from))]));
  const spellingOf = speller(query, weights);

  const wordsIn = (unit: Unit) => {
    const half = 0.5 + Math.min(unit.length, 2 * MAX_LENGTH) / 60;
    let sum = 0;
    for (const [term, count] of counts.get(unit) ?? []) sum += (weights[term] as number) * saturated(count, half);
    return sum;
  };

  return files.map((listed, at) => {
    const matching = worthScoring(units[at] as Unit[], weights);
    const words = matching.map(wordsIn);
    const most = words.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
    const shared = fileOdds(listed, query);
    const scored = matching.map((unit, index): Scored => {
      const { symbol, role, length, mentions, quotes } = unit;
      const stop = listed.stops.find((stop) => stop.symbol === symbol);
      const quoted = quotes.reduce((best, { from }) => Math.max(best, 1 / (quoters.get(from) ?? 1)), 0);
      // A constructor only repeats the name of its class.
      const name = role === "constructor" ? 0 : spellingOf(symbol?.name);
      const passage = mentions.length > 0 ? bestPassage(mentions, weights).weight : 0;
      const score =
        shared +
        ROLE_ODDS[role] +
        SYMBOL_WEIGHTS.length * Math.log(Math.min(length, MAX_LENGTH) + 2) +
        SYMBOL_WEIGHTS.words * ((words[index] as number) / most) +
        SYMBOL_WEIGHTS.passage * query.scale * passage +
        SYMBOL_WEIGHTS.name * query.scale * (name + spellingOf(symbol?.parent)) +
        SYMBOL_WEIGHTS.named * namedness(unit, listed, query) +
        SYMBOL_WEIGHTS.frame * (stop?.weight ?? 0) +
        SYMBOL_WEIGHTS.quote * quoted;
      return { symbol, role, length, mentions, uses: unit.uses, quotes, score, stop, quoted };
    });
    return scored.sort((a, b) => b.score - a.score);
  });
}

const countTerms = ({ mentions }: Unit) => tally(mentions.map(({ term }) => term));

/** By term. A word that brought these files together may be in all of their symbols, and then tells none apart. */
function weightsAmong(counts: readonly Map<number, number>[], { terms }: Query): number[] {
  const holders = tally(counts.flatMap((held) => [...held.keys()]));
  return terms.map(({ emphasis }, term) => emphasis * Math.log(1 + counts.length / ((holders.get(term) ?? 0) + 0.5)));
}

/** Outside a symbol the words are mostly in imports, so they count only where no symbol comes near them. */
function worthScoring([statements, ...symbols]: Unit[], weights: readonly number[]): Unit[] {
  const weightOf = ({ mentions }: Unit) => bestPassage(mentions, weights).weight;
  if (!statements?.mentions.length) return symbols;
  const half = weightOf(statements) / 2;
  return symbols.some((unit) => unit.mentions.length > 0 && weightOf(unit) >= half)
    ? symbols
    : [statements, ...symbols];
}

/** What all of a file's symbols have from it. Its size earns them nothing, since each has its own length. */
function fileOdds({ evidence, size, share, isCited }: Listed, query: Query): number {
  return (
    SYMBOL_WEIGHTS.file * evidence +
    SYMBOL_WEIGHTS.cited * Number(isCited) +
    Math.log(share) -
    chanceIn(size, query.scale)
  );
}

/** Reports name a class and mean one of its methods, and name many functions only to show how the bug is reached. */
function namedness({ symbol, role }: Unit, { exact }: Listed, { codeNames }: Query): number {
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
