import type { CodeMap, MappedFile } from "orchestration-kit";
import { closenessAmong } from "./closeness.ts";
import { type Exact, exactMatches } from "./exact.ts";
import type { Query } from "./query.ts";
import { type Reading, read } from "./reading.ts";
import { type Candidate, type Survey, survey } from "./survey.ts";
import { WEIGHTS } from "./weights.ts";

/** Files that get the second pass. More finds no more. */
const SHORT_LIST = 30;
/** Beyond this many times the mean length, a file is data, and no likelier for it. */
const MAX_SIZE = 30;
const MIN_SIZE = 0.04;
/** More than any score. */
const TIER = 1e6;

export interface Ranked {
  file: MappedFile;
  /** From the query's words alone. */
  evidence: number;
  /** With the odds that the file has for its size. */
  score: number;
  reading: Reading;
  /** Set where the query names this file, or symbols in it. */
  exact: Exact | undefined;
}

export interface Ranking extends Pick<Survey, "holders" | "weights"> {
  /** Best first. */
  files: Ranked[];
  /** Whether files beyond these hold a term. */
  hasMore: boolean;
}

/** Ranks at least `wanted` files, where so many match. */
export function rank(map: CodeMap, query: Query, wanted: number): Ranking {
  const { candidates, holders, weights, owners } = survey(map.files, query);
  const shareOf = sharesFor(query);
  const exact = exactMatches(map, query, owners, (file) => shareOf(file) <= WEIGHTS.aside);
  const tierOf = (file: MappedFile) => exact.get(file)?.tier ?? 0;
  // A file called `x.ts` can be named, and yet holds no term.
  const known = new Set(exact.size > 0 ? candidates.map(({ file }) => file) : []);
  for (const file of exact.keys()) if (!known.has(file)) candidates.push({ file, size: 1, evidence: 0 });
  const length = Math.max(wanted, SHORT_LIST);
  const firstScore = ({ file, evidence, size }: Candidate, share: number) =>
    TIER * tierOf(file) + share * evidence + oddsFor(size);
  const listed = best(
    candidates,
    length,
    (candidate) => firstScore(candidate, 1),
    (candidate) => firstScore(candidate, shareOf(candidate.file)),
  );

  const readings = listed.map(({ file }) => read(file, query, weights));
  const closeness = closenessAmong(readings, query, map.files.length);
  const files = listed.map((candidate, at): Ranked => {
    const { file, size } = candidate;
    const reading = readings[at] as Reading;
    const evidence = shareOf(file) * (candidate.evidence + closeness(reading, size));
    return { file, evidence, score: evidence + oddsFor(size), reading, exact: exact.get(file) };
  });
  files.sort((a, b) => b.score - a.score);
  // Of the files that a longer query mentions, one leads. The others stand where the rest of the words put them.
  const lead = files.find(({ exact }) => exact?.isMention);
  const placeOf = (ranked: Ranked) => (ranked.exact?.isMention && ranked !== lead ? 0 : tierOf(ranked.file));
  files.sort((a, b) => placeOf(b) - placeOf(a));
  return { files, hasMore: candidates.length > length, holders, weights };
}

const oddsFor = (size: number) => WEIGHTS.size * Math.log(Math.min(size, MAX_SIZE) + MIN_SIZE);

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
