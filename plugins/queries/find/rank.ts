import type { CodeMap, MappedFile } from "orchestration-kit";
import { closenessAmong } from "./closeness.ts";
import { citedFiles, type Exact, exactMatches } from "./exact.ts";
import { type Stop, stopsOf } from "./frames.ts";
import { Query } from "./query.ts";
import { type Reading, read } from "./reading.ts";
import { type Scored, symbolScorer } from "./scoring.ts";
import { type Candidate, type Survey, survey } from "./survey.ts";
import { chanceIn, WEIGHTS } from "./weights.ts";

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
  /** With the odds that the file has for its size. `evidence` is from the query's words alone. */
  score: number;
  /** See `sharesFor`. */
  share: number;
  reading: Reading;
  /** Set where the query names this file, or symbols in it. */
  exact: Exact | undefined;
  isCited: boolean;
  stops: Stop[];
}

export interface Ranking extends Pick<Survey, "holders" | "weights"> {
  query: Query;
  /** Best first. */
  files: Ranked[];
  /** Those whose symbols are scored already. */
  leaders: Ranked[];
  /** Best first. */
  symbolsOf(file: Ranked): Scored[];
  /** How many files there were to choose from. */
  searched: number;
  /** Whether files beyond these hold a term. */
  hasMore: boolean;
}

const lastRankings = new WeakMap<CodeMap, { text: string; wanted: number; ranking: Ranking }>();

/** Several plugins ask about each prompt, and the search is most of what the prompt hook costs. */
export function rankOnce(map: CodeMap, text: string, wanted = SHORT_LIST): Ranking {
  const known = lastRankings.get(map);
  if (known?.text === text && known.wanted >= wanted) return known.ranking;
  const ranking = rank(map, new Query(text), wanted);
  lastRankings.set(map, { text, wanted: Math.max(wanted, SHORT_LIST), ranking });
  return ranking;
}

/** Ranks at least `wanted` files, where so many match. */
export function rank(map: CodeMap, query: Query, wanted: number): Ranking {
  const { candidates, holders, weights, owners } = survey(map.files, query);
  const shareOf = sharesFor(query);
  const exact = exactMatches(map, query, owners, (file) => shareOf(file) <= WEIGHTS.aside);
  const stops = stopsOf(map, query.frames);
  // A file called `x.ts` can be named, and yet holds no term.
  const pointedAt = new Set([...exact.keys(), ...stops.keys()]);
  const known = new Set(pointedAt.size > 0 ? candidates.map(({ file }) => file) : []);
  for (const file of pointedAt) if (!known.has(file)) candidates.push({ file, size: 1, evidence: 0 });

  const length = Math.max(wanted, SHORT_LIST);
  const firstScore = ({ file, evidence, size }: Candidate, share: number) =>
    TIER * (exact.get(file)?.tier ?? Number(stops.has(file))) + query.scale * share * evidence + oddsFor(size, query);
  const shortList = best(
    candidates,
    length,
    (candidate) => firstScore(candidate, 1),
    (candidate) => firstScore(candidate, shareOf(candidate.file)),
  );

  const readings = shortList.map(({ file }) => read(file, query, weights));
  const closeness = closenessAmong(readings, query, map.files.length);
  const isCited = citedFiles(map, query);
  const listed = shortList.map((candidate, at): Ranked => {
    const { file, size } = candidate;
    const reading = readings[at] as Reading;
    const share = shareOf(file);
    const evidence = query.scale * share * (candidate.evidence + closeness(reading, size));
    const traced = stops.get(file) ?? [];
    const score = evidence + oddsFor(size, query) + WEIGHTS.frame * (traced[0]?.weight ?? 0);
    return {
      file,
      size,
      evidence,
      score,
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

const oddsFor = (size: number, { scale }: Query) =>
  WEIGHTS.size * Math.log(Math.min(size, MAX_SIZE) + MIN_SIZE) - chanceIn(size, scale);

/** By a file's own score and by the odds that one of its symbols is wanted, each of which sees what the other misses. */
function bySymbols(symbols: Map<Ranked, Scored[]>): Ranked[] {
  return [...symbols]
    .map(([file, scored]) => ({ file, odds: file.score / 2 + (oddsOfAny(scored) ?? file.score / 2) }))
    .sort((a, b) => b.odds - a.odds)
    .map(({ file }) => file);
}

function namedFirst(files: Ranked[]): Ranked[] {
  // Of the files that a longer query mentions, one leads. The others stand where the rest of the words put them.
  const lead = files.find(({ exact }) => exact?.isMention);
  const placeOf = (file: Ranked) => (file.exact?.isMention && file !== lead ? 0 : (file.exact?.tier ?? 0));
  return files.sort((a, b) => placeOf(b) - placeOf(a));
}

function oddsOfAny(symbols: readonly Scored[]): number | undefined {
  const top = symbols[0]?.score;
  if (top === undefined) return undefined;
  return top + Math.log(symbols.reduce((sum, symbol) => sum + Math.exp(symbol.score - top), 0));
}

/** How much of a file's evidence counts, from 0 to 1: less for tests and generated files, unless they are asked for. */
function sharesFor({ text }: Query): (file: MappedFile) => number {
  const asksForTests = /\b(?:tests|specs|(?:test|spec) (?:for|of|that))\b/i.test(text);
  const allowsTests = /(?:\b|_)(?:test|spec)(?:\b|_)/i.test(text) || /[a-z]Tests?\b/.test(text);
  const allowsGenerated = /\bgenerated\b/i.test(text);
  return (file) => {
    if (file.generated && !allowsGenerated) return WEIGHTS.aside;
    if (file.test) return asksForTests || allowsTests ? 1 : WEIGHTS.aside;
    return asksForTests ? WEIGHTS.besideTests : 1;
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
