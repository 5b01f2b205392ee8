// Runs an agent's search again, to learn all its hits with their lines. What the agent's own command printed may be
// cut by `head`, or be only names or counts. Git runs the pattern, so that a slow one can be ended.

import { posix } from "node:path";
import { groupBy, remembered } from "orchestration-kit";
import { startGit } from "../../core/git/pipe.ts";
import type { Access, Search } from "../tool-calls/access.ts";
import { holdsBranch, isTrivial, literalsOf, toExtended } from "../tool-calls/pattern.ts";
import { filesReached } from "../tool-calls/reach.ts";

const TIME_LIMIT_MS = 1500;
const MAX_HITS_PER_FILE = 200;

/** A search of the source, and the mapped files that it covers. */
export interface SourceSearch extends Search {
  paths: string[];
}

export interface GrepHit {
  line: number;
  /** The keys of the pattern's alternatives that the line holds. */
  branches: string[];
}

/** The searches in a tool call that have something to look for, and reach some of the paths. */
export function sourceSearches(root: string, accesses: readonly Access[], paths: readonly string[]): SourceSearch[] {
  const found = new Map<string, SourceSearch>();
  for (const look of accesses.filter((access) => access.does === "look")) {
    const searches = (look.searches ?? []).filter(
      ({ pattern, dialect }) => !isTrivial(literalsOf(pattern, dialect), 3),
    );
    const reached = searches.length > 0 ? Object.values(filesReached(root, look, paths)).flat() : [];
    for (const search of reached.length > 0 ? searches : []) {
      const known = remembered(found, search.pattern, () => ({ ...search, paths: [] }));
      known.paths = known.paths.concat(reached);
    }
  }
  return [...found.values()];
}

/** By path, in the order of their lines. */
export async function hitsOf(root: string, searches: readonly SourceSearch[]): Promise<Map<string, GrepHit[]>> {
  const all = (await Promise.all(searches.map((search) => run(root, search)))).flat();
  const merged = (hits: typeof all) =>
    [...groupBy(hits, ({ line }) => line)]
      .map(([line, same]) => ({ line, branches: same.flatMap(({ branches }) => branches) }))
      .sort((a, b) => a.line - b.line)
      .slice(0, MAX_HITS_PER_FILE);
  return new Map([...groupBy(all, ({ path }) => path)].map(([path, hits]) => [path, merged(hits)]));
}

async function run(root: string, search: SourceSearch) {
  const { pattern, dialect, ignoresCase, isWholeWord, filters = [] } = search;
  const paths = new Set(search.paths);
  const extensions = new Set(search.paths.map((path) => `*${posix.extname(path) || posix.basename(path)}`));
  const flags = [
    "-nzI",
    "--untracked",
    "--no-color",
    "--no-column",
    ...(ignoresCase ? ["-i"] : []),
    ...(isWholeWord ? ["-w"] : []),
  ];
  const expression = dialect === "basic" ? toExtended(pattern) : pattern;
  const grep = (kind: string, text: string) =>
    startGit(root, ["grep", kind, ...flags, "-e", text, "--", ...extensions], { timeout: TIME_LIMIT_MS });
  // Perl's syntax takes in nearly all of the others', and is much the fastest. Some builds of git lack it.
  const asPerl = expression.replace(/\\[<>]/g, "\\b");
  const output = await (dialect === "fixed"
    ? grep("-F", pattern)
    : grep("-P", asPerl).catch(() => grep("-E", expression)));

  const branches = literalsOf(pattern, dialect);
  const required = filters.map((filter) => literalsOf(filter.pattern, filter.dialect));
  return output
    .toString()
    .split("\n")
    .flatMap((row) => {
      const [path = "", line, text = ""] = row.split("\0");
      if (!paths.has(path)) return [];
      const lower = text.toLowerCase();
      const passes = required.every((any) => any.some((runs) => holdsBranch(`${path.toLowerCase()}:${lower}`, runs)));
      const held = branches.filter((runs) => holdsBranch(lower, runs)).map((runs) => runs.join(" "));
      return passes ? { path, line: Number(line), branches: held } : [];
    });
}
