// Which tests to run for a change, likeliest first.

import { posix } from "node:path";
import type { CodeMap, MappedFile } from "orchestration-kit";
import type { Located } from "../references/subject.ts";
import { holdersOf } from "../words/holders.ts";
import { hashesOf } from "../words/scan.ts";
import type { Requested } from "./requests.ts";
import { canBeRun, holdsTests } from "./runnable.ts";
import type { ScoredTest } from "./shortlist.ts";
import type { Dependent } from "./spread.ts";

const TEST_WORDS = new Set(hashesOf("test tests spec specs src lib index init main"));
/** For what a test's path shares with a changed file's, beside a direct use, which counts 1. */
const SAME_NAME = 1.5;
const SAME_FOLDER = 0.3;
/** For a test that is named after what the changed lines speak of. In a huge file, only that tells its tests apart. */
const SAME_TOPIC = 0.45;
/** For the changed names that stand in its text, as they do in a mock or a URL. */
const MENTIONS = 1.5;
/** A test that no reference or import leads to needs this much to be listed. */
const WITHOUT_LINK = 0.5;
const MAX_NAMES = 100;

export interface Changed {
  paths: string[];
  symbols: readonly Located[];
  /** The identifiers on the changed lines, as often as they stand there. */
  identifiers?: string[];
  /** For each route that the change reaches, the tests that request it. */
  requests?: readonly Requested[];
}

export function rankTests(map: CodeMap, changed: Changed, dependents: readonly Dependent[]): ScoredTest[] {
  const tests = map.files.filter((file) => file.test || holdsTests(file));
  const byPath = new Map(dependents.map((one) => [one.path, one]));
  const likeness = likenessTo(changed, tests);
  const mentions = mentionsOf(changed, tests);
  // In a repo with a server and a client, the tests of one are named much like the files of the other.
  const near = [
    ...changed.paths.flatMap((path) => [path, ...(map.file(path)?.imports.map((one) => one.path) ?? [])]),
    ...byPath.keys(),
  ];
  const plugins = new Set(near.flatMap((path) => map.file(path)?.plugin ?? []));
  const scored = tests.flatMap((file): ScoredTest | [] => {
    const dependent = byPath.get(file.path);
    const hints = likeness(file.path) + MENTIONS * (mentions.get(file) ?? 0);
    if (changed.paths.includes(file.path)) return { file, score: Number.POSITIVE_INFINITY, isLinked: true };
    if (dependent && dependent.how !== "re-exports")
      return { file, score: hints + closeness(dependent), isLinked: true };
    const isHinted = hints >= WITHOUT_LINK && (plugins.size === 0 || plugins.has(file.plugin));
    return isHinted ? { file, score: hints, isLinked: false } : [];
  });
  return scored.filter(({ file }) => canBeRun(file, map)).sort((a, b) => (a.score === b.score ? 0 : b.score - a.score));
}

const closeness = ({ distance, how }: Dependent): number => (how === "uses" ? 1 : 0.7) / distance;

const topicsOf = (text: string): number[] =>
  [...new Set(hashesOf(text.replace(/(?<=[a-z]{3})s(?![a-z])/g, "")))].filter((word) => !TEST_WORDS.has(word));
const nameWords = (path: string) => topicsOf(posix.basename(path).replace(/\.\w+$/, ""));
const folderWords = (path: string) => topicsOf(posix.dirname(path));

/** How much a test's path is like that of any changed file. Words that many tests have count for little. */
function likenessTo({ paths, identifiers = [] }: Changed, tests: readonly MappedFile[]): (test: string) => number {
  const counts = new Map<number, number>();
  for (const { path } of tests)
    for (const word of topicsOf(path.replace(/\.\w+$/, ""))) counts.set(word, (counts.get(word) ?? 0) + 1);
  const weigh = (words: number[]) =>
    words.reduce((sum, word) => sum + Math.log(1 + tests.length / (counts.get(word) ?? 1)), 0);
  const shareIn = (words: number[], others: number[]) =>
    weigh(words.filter((word) => others.includes(word))) / (weigh(words) || 1);
  const sources = paths.map((path) => {
    // `index.ts` and `__init__.py` go by their folder's name.
    const name = nameWords(path).length > 0 ? nameWords(path) : topicsOf(posix.basename(posix.dirname(path)));
    return { name, folder: folderWords(path) };
  });
  const spoken = topicsOf(identifiers.join(" "));
  return (test) => {
    const name = nameWords(test);
    const folder = folderWords(test);
    const scores = sources.map((source) => {
      const isNamed =
        shareIn(source.name, [...name, ...folder]) * (0.5 + shareIn(name, [...source.name, ...source.folder]) / 2);
      return SAME_NAME * isNamed + SAME_FOLDER * shareIn(source.folder, [...name, ...folder]);
    });
    return Math.max(0, ...scores) + SAME_TOPIC * shareIn(name, spoken);
  };
}

/**
 * From 0 to 1 for each test, by how rare the changed names and the URLs are that it holds.
 * A changed route is also named by its path's words, since a test may put its URL together.
 */
function mentionsOf(
  { symbols, identifiers = [], requests = [] }: Changed,
  tests: readonly MappedFile[],
): Map<MappedFile, number> {
  const routes = symbols
    .filter(({ symbol }) => symbol.kind === "route")
    .map(({ symbol }) => symbol.name.match(/(?<=[/-])\w{2,}(?=[/-]|$)/g) ?? []);
  // A short plain name, such as `run`, stands in tests that have nothing to do with it.
  const names = [...new Set([...symbols.map(({ symbol }) => symbol.name), ...identifiers])].filter(
    (name) => !name.includes("/") && hashesOf(name).length > 1,
  );
  const sums = new Map<MappedFile, number>();
  for (const words of [...routes, ...names.map((name) => [name])].slice(0, MAX_NAMES)) {
    const holders = words.length > 0 ? words.reduce(holdersOf, tests) : [];
    for (const file of holders) sums.set(file, (sums.get(file) ?? 0) + 1 / holders.length);
  }
  for (const { tests: senders, distance } of requests)
    for (const file of senders) sums.set(file, (sums.get(file) ?? 0) + 1 / senders.length / distance);
  return new Map([...sums].map(([file, sum]) => [file, sum / (sum + 0.5)]));
}
