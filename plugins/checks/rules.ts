// Tells the faults that a change adds from those that were there before.

import { posix } from "node:path";
import { type CodeMap, pathMatcher, type RepoMap } from "orchestration-kit";
import { chainInCycle } from "orchestration-kit/kits";
import { staticImports } from "../../engine/index.ts";
import type { Finding } from "./report.ts";

/** An earlier state. A merge has several, and what any of them had is old. */
export interface Baseline {
  map: RepoMap;
  /** What a file was called there. */
  formerPath(path: string): string;
}

/** A cycle is new when it ties together files that did not all reach each other before. */
export function newCycles(map: CodeMap, baselines: readonly Baseline[]): Finding[] {
  const earlier = baselines.map(({ map: old, formerPath }) => {
    const groups = new Map(old.cycles.flatMap((group) => group.map((path) => [path, group])));
    return {
      wereTied: (a: string, b: string) =>
        groups.has(formerPath(a)) && groups.get(formerPath(a)) === groups.get(formerPath(b)),
      hadImport: (a: string, b: string) => staticImports(old, formerPath(a)).includes(formerPath(b)),
    };
  });
  return map.cycles.flatMap((group): Finding[] => {
    const members = new Set(group);
    const untied = group.flatMap((from) =>
      staticImports(map, from)
        .filter((to) => members.has(to) && !earlier.some(({ wereTied }) => wereTied(from, to)))
        .map((to) => ({ from, to })),
    );
    // A merge can close a loop out of imports that each of its branches already had. Any of them is then named.
    const culprit = untied.find(({ from, to }) => !earlier.some(({ hadImport }) => hadImport(from, to))) ?? untied[0];
    return culprit
      ? [{ kind: "cycle", loop: [culprit.from, ...chainInCycle(map, group, culprit.to, culprit.from)] }]
      : [];
  });
}

export function newUnresolved(map: CodeMap, baselines: readonly Baseline[], ignore: string[] = []): Finding[] {
  const matches = pathMatcher(ignore);
  // The matcher drops a leading `./` from its globs.
  const isIgnored = (specifier: string) => matches(posix.normalize(specifier));
  const isOld = (path: string, specifier: string) =>
    baselines.some(({ map: old, formerPath }) => {
      // Moving a file changes the `../` of its imports, so for a moved file only their last part is compared.
      const spelt = (text: string) => (formerPath(path) === path ? text : text.replace(/^.*\/|^\.+/, ""));
      return old.file(formerPath(path))?.unresolved.some((one) => spelt(one) === spelt(specifier));
    });
  return map.files.flatMap(({ path, unresolved }) =>
    unresolved
      .filter((specifier) => !isIgnored(specifier) && !isOld(path, specifier))
      .map((specifier) => ({ kind: "unresolved", path, specifier })),
  );
}
