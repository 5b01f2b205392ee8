import type { CodeMap, RepoFiles, TextFiles } from "../api/map.ts";

/** What an answer from such a map ends in. */
export const withheldNotice = (files: number): string =>
  `Held back, and not searched: ${files} ${files === 1 ? "file" : "files"} that the user's rules keep from this agent.`;

const wholes = new WeakMap<CodeMap, CodeMap>();

/** The map with its withheld files, for a verdict on the whole repo. Nothing of those files may be printed. */
export const wholeOf = <Whole extends CodeMap>(map: Whole): Whole => (wholes.get(map) as Whole | undefined) ?? map;

/**
 * A map that lacks some files, so that no query, ours or a user's, can tell what they hold. Only their paths remain,
 * in the edges of other files.
 */
export function withoutFiles<Whole extends CodeMap>(map: Whole, paths: Iterable<string>): Whole {
  const hidden = new Set(paths);
  if (hidden.size === 0) return map;
  const isShown = (path: string) => !hidden.has(path);
  const files = map.files.filter(({ path }) => isShown(path));
  const repo: RepoFiles = {
    paths: map.repo.paths.filter(isShown),
    has: (path) => isShown(path) && map.repo.has(path),
    hasFolder: (folder) => map.repo.hasFolder(folder),
    matching: (pattern) => map.repo.matching(pattern).filter(isShown),
    read: (path) => (isShown(path) ? map.repo.read(path) : undefined),
  };
  const texts: TextFiles = {
    paths: map.texts.paths.filter(isShown),
    read: (wanted) => map.texts.read(wanted.filter(isShown)),
    mayHold: (wanted, words) => map.texts.mayHold(wanted.filter(isShown), words),
  };
  const view: CodeMap = {
    files,
    repo,
    texts,
    withheld: map.withheld + (map.files.length - files.length) + (map.texts.paths.length - texts.paths.length),
    skipped: map.skipped.filter(({ path }) => isShown(path)),
    get cycles() {
      return map.cycles.filter((group) => group.every(isShown));
    },
    seeksCycles: map.seeksCycles,
    file: (path) => (isShown(path) ? map.file(path) : undefined),
    importersOf: (path) => map.importersOf(path).filter((edge) => isShown(edge.path)),
    resolutions: async () => new Map([...(await map.resolutions())].filter(([path]) => isShown(path))),
    resolutionsOf: async (path) => (isShown(path) ? map.resolutionsOf(path) : []),
    usageOf: async (path) => (isShown(path) ? map.usageOf(path) : undefined),
    show: (path) => (isShown(path) ? map.show(path) : { lines: [], masked: new Set() }),
  };
  wholes.set(view, map);
  return Object.setPrototypeOf(view, map);
}
