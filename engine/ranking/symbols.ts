// The third pass: scores each symbol of the listed files, by what stands in it and by what points at it.

import { tally } from "../../core/collections.ts";
import { composed } from "../words/characters.ts";
import { scanWords } from "../words/scan.ts";
import { saturated } from "./counting.ts";
import type { Stop } from "./frames.ts";
import type { Query } from "./query.ts";
import type { Ranked } from "./rank.ts";
import { bestName, bestPassage } from "./reading.ts";
import { type Signals, scoreOf } from "./signals.ts";
import { type Unit, unitsOf } from "./units.ts";

/** In lines. A longer function is no likelier for it. */
const MAX_LENGTH = 150;

export interface Scored extends Unit {
  signals: Signals<"symbol">;
  /** Comparable across files. */
  score: number;
  /** Set where a stack trace passes through it. */
  stop: Stop | undefined;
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
    const scored = measured.map(({ unit, words, passage }): Scored => {
      const { symbol, role, length, mentions, quotes } = unit;
      const stop = listed.stops.find((stop) => stop.symbol === symbol);
      // A constructor only repeats the name of its class, and a name that matches is among the mentions.
      const ownName = role === "constructor" || mentions.length === 0 ? 0 : spellingOf(symbol?.name);
      // A file's size earns its symbols nothing, since each has its own length.
      const signals = {
        evidence: listed.evidence,
        cited: Number(listed.isCited),
        share: Math.log(listed.share),
        chance: listed.signals.chance,
        words: words / most,
        passage: query.scale * passage,
        name: query.scale * (ownName + spellingOf(symbol?.parent)),
        named: timesNamed(unit, listed, query),
        frame: stop?.weight ?? 0,
        quote: quotes.reduce((best, { from }) => Math.max(best, 1 / (quoters.get(from) ?? 1)), 0),
        length: Math.log(Math.min(length, MAX_LENGTH) + 2),
        isValue: Number(role === "value"),
        isConstructor: Number(role === "constructor"),
        isType: Number(role === "type"),
        isStatements: Number(role === "statements"),
      };
      return { ...unit, signals, score: scoreOf("symbol", signals), stop };
    });
    return scored.sort((a, b) => b.score - a.score);
  };
}

/** The weight of each term. A word that brought these files together may be in all of their symbols, and then tells none apart. */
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

/** Reports name a class and mean one of its methods, and name many functions only to show how the bug is reached. */
function timesNamed({ symbol, role }: Unit, { exact }: Ranked, { codeNames }: Query): number {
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
