// The hits for someone who asked to search, grouped by file.
import type { CodeMap } from "orchestration-kit";
import type { Prompt } from "../prompt/prompt.ts";
import { type Hit, hitOf, hitsIn, runnersUpIn } from "./hits.ts";
import { rank } from "./rank.ts";

/** So many files are shown even if the later ones are weak. */
export const MIN_FILES = 5;
/** A file that scores this much below the best is about fifty times less likely to be wanted. */
const MAX_GAP = 4;

/** One file's hits. It is a function, since it is worked out only if there may be room for it. */
export type Group = () => {
  /** Best first. */
  hits: Hit[];
  /** They were asked for by name, and are no guess. */
  isNamed: boolean;
};

interface Breadth {
  /** The most files that could be shown. */
  files: number;
  /** Above 1, the caller wants more than the usual, so weaker matches count too. */
  widening: number;
}

/** The best files first. `hasMore` says whether good matches were left out. */
export function searchFor(map: CodeMap, prompt: Prompt, breadth: Breadth): { groups: Group[]; hasMore: boolean } {
  const ranking = rank(map, prompt, breadth.files);
  const { files, query } = ranking;
  if (files.length === 0) return { groups: partialNames(map, query.text), hasMore: false };

  // Whoever gives the exact name of something wants that thing, and not all that resembles it, unless they ask for more.
  const isAnswered = files[0]?.exact?.isMention === false && !query.lookup?.isSpelledOut && breadth.widening <= 1;
  const gap = MAX_GAP * Math.max(1, breadth.widening);
  const least = isAnswered ? Number.POSITIVE_INFINITY : Math.max(...files.map(({ score }) => score)) - gap;
  const good = files.filter(({ exact, score }, at) => at < MIN_FILES || exact?.isMention === false || score >= least);
  const runnersUp = isAnswered ? [] : runnersUpIn(good.slice(0, MIN_FILES), ranking);
  const groups = good.map((file) => () => ({
    hits: hitsIn(file, ranking, runnersUp),
    isNamed: Boolean(file.exact?.symbols.length),
  }));
  return { groups, hasMore: ranking.hasMore && good.length === files.length };
}

/** The index knows whole words only. Where it has none of them, the query may be a piece of a name. */
function partialNames(map: CodeMap, text: string): Group[] {
  const piece = text.toLowerCase();
  if (/\s/.test(piece)) return [];
  const shortestFirst = (a: Hit, b: Hit) => a.name.length - b.name.length;
  return map.files
    .flatMap((file) => {
      const holders = file.symbols.filter(({ name }) => name.toLowerCase().includes(piece));
      return holders
        .map((symbol) => hitOf(file, symbol))
        .sort(shortestFirst)
        .slice(0, 1);
    })
    .sort(shortestFirst)
    .map((hit) => () => ({ hits: [hit], isNamed: false }));
}
