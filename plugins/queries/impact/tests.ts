// Which tests to run for a change, likeliest first.
import { posix } from "node:path";
import type { CodeMap, MappedFile } from "orchestration-kit";
import { hashesOf, holdersOf, type Located } from "orchestration-kit/kits";
import type { Dependent } from "./spread.ts";

const TEST_NAME = /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$/;
const TEST_WORDS = new Set(hashesOf("test tests spec specs src lib index init main"));
/** For what a test's path shares with a changed file's, beside a direct use, which counts 1. */
const SAME_NAME = 1.5;
const SAME_FOLDER = 0.3;
/** For the changed names that stand in its text, as they do in a mock or a URL. */
const MENTIONS = 1;
/** A test that no reference or import leads to needs this much to be listed. */
const WITHOUT_LINK = 0.5;
const MAX_NAMES = 40;

export interface Changed {
  paths: string[];
  symbols: readonly Located[];
}

/** Not a helper, a fixture or a `conftest.py`. */
export function canBeRun({ path, test, conventions }: MappedFile, map: CodeMap): boolean {
  return test && (conventions.runsAsTest?.(path, () => map.repo.read(path) ?? "") ?? TEST_NAME.test(path));
}

export function rankTests(map: CodeMap, changed: Changed, dependents: readonly Dependent[]): string[] {
  const tests = map.files.filter(({ test }) => test);
  const byPath = new Map(dependents.map((one) => [one.path, one]));
  const likeness = likenessTo(changed.paths, tests);
  const mentions = mentionsOf(changed.symbols, tests);
  const scored = tests.flatMap((file) => {
    const dependent = byPath.get(file.path);
    const hints = likeness(file.path) + MENTIONS * (mentions.get(file) ?? 0);
    if (changed.paths.includes(file.path)) return { file, score: Number.POSITIVE_INFINITY };
    if (dependent && dependent.how !== "re-exports") return { file, score: hints + closeness(dependent) };
    return hints >= WITHOUT_LINK ? { file, score: hints } : [];
  });
  return scored
    .filter(({ file }) => canBeRun(file, map))
    .sort((a, b) => (a.score === b.score ? 0 : b.score - a.score))
    .map(({ file }) => file.path);
}

const closeness = ({ distance, how }: Dependent): number => (how === "uses" ? 1 : 0.7) / distance;

const wordsOf = (text: string): number[] =>
  [...new Set(hashesOf(text.replace(/(?<=[a-z]{3})s(?![a-z])/g, "")))].filter((word) => !TEST_WORDS.has(word));
const nameWords = (path: string) => wordsOf(posix.basename(path).replace(/\.\w+$/, ""));
const folderWords = (path: string) => wordsOf(posix.dirname(path));

/** How much a test's path is like that of any changed file. Words that many tests have count for little. */
function likenessTo(paths: readonly string[], tests: readonly MappedFile[]): (test: string) => number {
  const counts = new Map<number, number>();
  for (const { path } of tests)
    for (const word of wordsOf(path.replace(/\.\w+$/, ""))) counts.set(word, (counts.get(word) ?? 0) + 1);
  const weigh = (words: number[]) =>
    words.reduce((sum, word) => sum + Math.log(1 + tests.length / (counts.get(word) ?? 1)), 0);
  const shareIn = (words: number[], others: number[]) =>
    weigh(words.filter((word) => others.includes(word))) / (weigh(words) || 1);
  const sources = paths.map((path) => {
    // `index.ts` and `__init__.py` go by their folder's name.
    const name = nameWords(path).length > 0 ? nameWords(path) : wordsOf(posix.basename(posix.dirname(path)));
    return { name, folder: folderWords(path) };
  });
  return (test) => {
    const [name, folder] = [nameWords(test), folderWords(test)];
    const scores = sources.map((source) => {
      const isNamed =
        shareIn(source.name, [...name, ...folder]) * (0.5 + shareIn(name, [...source.name, ...source.folder]) / 2);
      return SAME_NAME * isNamed + SAME_FOLDER * shareIn(source.folder, [...name, ...folder]);
    });
    return Math.max(0, ...scores);
  };
}

/** From 0 to 1 for each test, by how rare the changed names are that it holds. A route is named by its path's words. */
function mentionsOf(symbols: readonly Located[], tests: readonly MappedFile[]): Map<MappedFile, number> {
  const scores = new Map<MappedFile, number>();
  for (const { symbol } of symbols.slice(0, MAX_NAMES)) {
    const segments = symbol.name
      .split("/")
      .slice(1)
      .filter((segment) => /^[\w-]{2,}$/.test(segment));
    const words = symbol.kind === "route" ? segments.flatMap((segment) => segment.split("-")) : [symbol.name];
    // A short plain name, such as `run`, stands in tests that have nothing to do with it.
    if (words.length === 0 || (symbol.kind !== "route" && hashesOf(symbol.name).length < 2)) continue;
    const holders = words.reduce(holdersOf, tests);
    for (const file of holders) scores.set(file, Math.min(1, (scores.get(file) ?? 0) + 1 / Math.sqrt(holders.length)));
  }
  return scores;
}
