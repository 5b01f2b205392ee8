// Ranks the code round a search's hits, by the pattern, the task's words and the graph.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { distinctBy, tally } from "../../core/collections.ts";
import { runs } from "../calls/calls.ts";
import { enclosingSymbol } from "../map/enclosing.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { saturated } from "../ranking/counting.ts";
import { Query } from "../ranking/query.ts";
import { bestName, bestPassage, type Reading, read } from "../ranking/reading.ts";
import { type Signals, scoreOf } from "../ranking/signals.ts";
import { survey } from "../ranking/survey.ts";
import { unitsOf } from "../ranking/units.ts";
import { indexedWords } from "../words/scan.ts";
import { type Block, blockAround } from "./blocks.ts";
import type { GrepHit } from "./grep.ts";

/** Files whose hits are looked at closely. */
const SHORT_LIST = 24;
/** The best files also offer so many places that match the task's words and hold no hit. */
const LEADERS = 6;
const WITHOUT_HIT = 3;
/** So many files without a hit compete too, by the task's words: the agent guesses its pattern. */
const MISSED_FILES = 3;
const IMPORT_LINE = /^\s*(?:import\b|from \S+ import\b|using \w|\} from |export .* from |(?:type )?[\w$]+,$)/;

export interface Match extends Block {
  file: MappedFile;
  signals: Signals<"hit">;
  score: number;
}

interface HitFile {
  file: MappedFile;
  hits: readonly GrepHit[];
  signals: Signals<"hit">;
}

/** Best first. */
export function matchesAmong(map: CodeMap, hits: ReadonlyMap<string, readonly GrepHit[]>, task: Prompt): Match[] {
  const query = new Query(task);
  const { candidates, weights } = survey(map.files, query);
  const evidence = new Map(candidates.map(({ file, words }) => [file, query.scale * scoreOf("evidence", words)]));
  const all = [...hits.keys()].flatMap((path) => map.file(path) ?? []).filter(({ generated }) => !generated);
  const product = all.filter(({ test }) => !test);
  const files = product.length > 0 ? product : all;
  // An alternative that few lines hold says more of what the agent is after.
  const counts = tally(files.flatMap(({ path }) => hits.get(path)?.flatMap(({ branches }) => branches) ?? []));
  const weightOf = (some: readonly GrepHit[]) =>
    [...new Set(some.flatMap(({ branches }) => branches))].reduce(
      (sum, branch) => sum + 1 / Math.log2(2 + (counts.get(branch) ?? 0)),
      0,
    );

  const missed = [...evidence]
    .filter(([file]) => !hits.has(file.path) && !file.test && !file.generated)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MISSED_FILES)
    .map(([file]) => file);
  const hitFiles = [...files, ...missed].map((file): HitFile => {
    const own = hits.get(file.path) ?? [];
    const signals = {
      evidence: Math.log(1 + (evidence.get(file) ?? 0)),
      fileHasHit: Number(own.length > 0),
      fileHits: Math.log(own.length || 1),
      fileBranches: weightOf(own),
      importers: Math.log(1 + file.importedBy.filter((edge) => hits.has(edge.path)).length),
    };
    return { file, hits: own, signals };
  });
  hitFiles.sort((a, b) => scoreOf("hit", b.signals) - scoreOf("hit", a.signals));

  const matches = hitFiles.slice(0, SHORT_LIST).flatMap(({ file, hits: own, signals: ofFile }, place) => {
    const { lines } = map.show(file.path);
    const reading = read(file, query, weights);
    const inCode = own.filter(({ line }) => enclosingSymbol(file, line) || !IMPORT_LINE.test(lines[line - 1] ?? ""));
    const blocks: Block[] = [];
    for (const at of [
      ...inCode.map(({ line }) => line),
      ...(place < LEADERS || own.length === 0 ? bestPassages(file, reading, weights) : []),
    ]) {
      if (!blocks.some(({ line, endLine }) => line <= at && at <= endLine)) blocks.push(blockAround(file, lines, at));
    }
    return distinctBy(blocks, ({ line }) => line).map((block): Match => {
      const isInside = ({ line }: { line: number }) => block.line <= line && line <= block.endLine;
      const held = inCode.filter(isInside);
      const mentions = reading.mentions.filter(isInside);
      const words = [...tally(mentions.map(({ term }) => term))].map(
        ([term, times]) => (weights[term] as number) * saturated(times, 1),
      );
      const name = indexedWords(block.symbol?.name ?? "");
      const isItsName = (branch: string) => branch.split(/[^\w$]+/).at(-1) === block.symbol?.name.toLowerCase();
      const signals = {
        ...ofFile,
        hasHit: Number(held.length > 0),
        hits: Math.log(1 + held.length),
        branches: weightOf(held),
        declares: Number(held.some(({ line }) => line === block.symbol?.line)),
        named: Number(held.some(({ line, branches }) => line === block.symbol?.line && branches.some(isItsName))),
        writes: Number(held.some((hit) => isWrite(lines[hit.line - 1] ?? "", hit))),
        words: Math.log(1 + query.scale * words.reduce((sum, weight) => sum + weight, 0)),
        name: Math.log(1 + bestName(name, 0, name.length, query, weights)),
        isData: Number(block.symbol !== undefined && !runs({ file, symbol: block.symbol })),
      };
      return { ...block, file, signals, score: scoreOf("hit", signals) };
    });
  });
  return matches.sort((a, b) => b.score - a.score);
}

/** A line in each of the file's symbols that hold the most of the task's words. */
function bestPassages(file: MappedFile, reading: Reading, weights: readonly number[]): number[] {
  return unitsOf(file, reading)
    .filter(({ symbol, mentions }) => symbol && mentions.length > 1)
    .map(({ mentions }) => bestPassage(mentions, weights))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, WITHOUT_HIT)
    .map(({ line }) => line);
}

/** Whether what was searched for is given a value there, as a field or a key. */
function isWrite(text: string, { branches }: GrepHit): boolean {
  const target = /^(.*?)[^=!<>]=[^=>]/.exec(text)?.[0].toLowerCase() ?? "";
  return branches.some((branch) => target.includes(branch));
}
