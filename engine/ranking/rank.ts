// Ranks files in three passes: all of them by their words, a short list by where the words stand, and the leaders by
// their symbols.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { stanceOnTests } from "../prompt/intent.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { closenessAmong } from "./closeness.ts";
import { citedFiles, type Exact, exactMatches } from "./exact.ts";
import { type Stop, stopsOf } from "./frames.ts";
import { Query } from "./query.ts";
import { type Reading, read } from "./reading.ts";
import { SHARES, type Signals, scoreOf } from "./signals.ts";
import { type Candidate, type Survey, survey } from "./survey.ts";
import { type Scored, symbolScorer } from "./symbols.ts";

/** Files that get the second pass. More finds no more. */
const SHORT_LIST = 30;
/** Files that the third pass may reorder. Decoding symbols is costly, so the others are scored only when shown. */
const LEADERS = 6;
/** Beyond this many times the mean length, a file is data, and no likelier for it. */
const MAX_SIZE = 30;
const MIN_SIZE = 0.04;
/** More than any score. */
const TIER = 1e6;

export interface Ranked extends Candidate {
  /** The score of `words`, less what does not count for a long prompt or for such a file. */
  evidence: number;
  signals: Signals<"file">;
  score: number;
  /** How much of its evidence counts. See `sharesFor`. */
  share: number;
  reading: Reading;
  /** Set where the query names this file, or symbols in it. */
  exact: Exact | undefined;
  isCited: boolean;
  /** The frames of a stack trace that pass through it. */
  stops: Stop[];
}

export interface Ranking extends Pick<Survey, "holders" | "weights"> {
  query: Query;
  /** Best first. */
  files: Ranked[];
  /** The files whose symbols are scored already. */
  leaders: Ranked[];
  /** A file's symbols, best first. */
  symbolsOf(file: Ranked): Scored[];
  /** How many files there were to choose from. */
  searched: number;
  /** Whether files beyond these hold a term. */
  hasMore: boolean;
}

const lastRankings = new WeakMap<CodeMap, { text: string; length: number; ranking: Ranking }>();

/**
 * Ranks at least `wanted` files, where so many match. The last result is kept, since several plugins ask about each
 * prompt, and ranking is most of what the prompt hook costs.
 */
export function rank(map: CodeMap, prompt: Prompt, wanted = SHORT_LIST): Ranking {
  const length = Math.max(wanted, SHORT_LIST);
  const last = lastRankings.get(map);
  if (last?.text === prompt.text && last.length === length) return last.ranking;
  const ranking = rankAfresh(map, new Query(prompt), length);
  lastRankings.set(map, { text: prompt.text, length, ranking });
  return ranking;
}

function rankAfresh(map: CodeMap, query: Query, length: number): Ranking {
  const { candidates, holders, weights, owners } = survey(map.files, query);
  const shareOf = sharesFor(query);
  const exact = exactMatches(map, query, owners, (file) => shareOf(file) <= SHARES.aside);
  const stops = stopsOf(map, query.frames);
  // A file called `x.ts` can be named, and yet holds no term.
  const pointedAt = new Set([...exact.keys(), ...stops.keys()]);
  const known = new Set(pointedAt.size > 0 ? candidates.map(({ file }) => file) : []);
  for (const file of pointedAt) if (!known.has(file)) candidates.push({ file, size: 1, words: {} });

  const firstScore = (candidate: Candidate, share: number) => {
    const tier = exact.get(candidate.file)?.tier ?? Number(stops.has(candidate.file));
    return TIER * tier + scoreOf("file", fileSignals(candidate, share, query));
  };
  const shortList = best(
    candidates,
    length,
    (candidate) => firstScore(candidate, 1),
    (candidate) => firstScore(candidate, shareOf(candidate.file)),
  );

  const readings = shortList.map(({ file }) => read(file, query, weights));
  const closeness = closenessAmong(readings, query, map.files.length);
  const isCited = citedFiles(map, query);
  const listed = shortList.map(({ file, size, words: first }, at): Ranked => {
    const reading = readings[at] as Reading;
    const candidate = { file, size, words: { ...first, ...closeness(reading, size) } };
    const share = shareOf(file);
    const traced = stops.get(file) ?? [];
    const signals = { ...fileSignals(candidate, share, query), frame: traced[0]?.weight ?? 0 };
    return {
      ...candidate,
      evidence: signals.evidence,
      signals,
      score: scoreOf("file", signals),
      share,
      reading,
      exact: exact.get(file),
      isCited: isCited(file),
      stops: traced,
    };
  });

  listed.sort((a, b) => b.score - a.score);
  // Beside the rest of the work on a report, scoring them all costs little.
  const isReport = query.text.includes("\n");
  const isLeader = (file: Ranked, at: number) =>
    isReport || at < LEADERS || file.stops.length > 0 || file.exact?.isMention;
  const leaders = listed.filter(isLeader);
  const score = symbolScorer(leaders, query);
  const symbols = new Map(leaders.map((file) => [file, score(file)]));
  const symbolsOf = (file: Ranked) => symbols.get(file) ?? score(file);
  const files = namedFirst([...bySymbols(symbols), ...listed.filter((file) => !symbols.has(file))]);
  return {
    query,
    files,
    leaders,
    symbolsOf,
    searched: map.files.length,
    hasMore: candidates.length > length,
    holders,
    weights,
  };
}

function fileSignals({ size, words }: Candidate, share: number, { scale }: Query) {
  return {
    evidence: scale * share * scoreOf("evidence", words),
    size: Math.log(Math.min(size, MAX_SIZE) + MIN_SIZE),
    chance: (1 - scale) * Math.log(1 + size),
  };
}

/** A file's own score and its symbols' each see what the other misses. */
function bySymbols(symbols: Map<Ranked, Scored[]>): Ranked[] {
  const oddsOf = (file: Ranked, scored: Scored[]) =>
    scoreOf("order", { file: file.score, symbols: oddsOfAny(scored) ?? file.score / 2 });
  return [...symbols]
    .map(([file, scored]) => ({ file, odds: oddsOf(file, scored) }))
    .sort((a, b) => b.odds - a.odds)
    .map(({ file }) => file);
}

function namedFirst(files: Ranked[]): Ranked[] {
  // Of the files that a longer query mentions, one leads. The others stand where the rest of the words put them.
  const lead = files.find(({ exact }) => exact?.isMention);
  const tierOf = (file: Ranked) => (file.exact?.isMention && file !== lead ? 0 : (file.exact?.tier ?? 0));
  return files.sort((a, b) => tierOf(b) - tierOf(a));
}

function oddsOfAny(symbols: readonly Scored[]): number | undefined {
  const top = symbols[0]?.score;
  if (top === undefined) return undefined;
  return top + Math.log(symbols.reduce((sum, symbol) => sum + Math.exp(symbol.score - top), 0));
}

/** How much of a file's evidence counts, from 0 to 1: less for tests and generated files, unless they are asked for. */
function sharesFor({ text }: Query): (file: MappedFile) => number {
  const onTests = stanceOnTests(text);
  const allowsGenerated = /\bgenerated\b/i.test(text);
  return (file) => {
    if (file.generated && !allowsGenerated) return SHARES.aside;
    if (file.test) return onTests ? 1 : SHARES.aside;
    return onTests === "wants" ? SHARES.besideTests : 1;
  };
}

/** The items with the highest `score`, which is worked out only where its cheap `bound` says that it could matter. */
function best<Item>(
  items: Item[],
  count: number,
  bound: (item: Item) => number,
  score: (item: Item) => number,
): Item[] {
  const top: { item: Item; score: number }[] = [];
  for (const item of items) {
    const least = top[count - 1]?.score ?? Number.NEGATIVE_INFINITY;
    if (bound(item) <= least) continue;
    const entry = { item, score: score(item) };
    top.splice(top.findLastIndex((other) => other.score >= entry.score) + 1, 0, entry);
    if (top.length > count) top.pop();
  }
  return top.map(({ item }) => item);
}
