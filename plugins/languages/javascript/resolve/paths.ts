// Paths in a snapshot, whose root is "".
import { posix } from "node:path";
import { escapeRegExp, type RepoFiles } from "orchestration-kit";

export function join(...parts: string[]): string {
  const path = posix.join(".", ...parts).replace(/\/$/, "");
  return path === "." ? "" : path;
}

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const isRelative = (specifier: string): boolean => /^\.\.?(?:\/|$)/.test(specifier);

/** The rest of `path` after `folder`, if it is inside. */
export function within(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return `${path}/`.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** At any depth. Filtering `repo.paths` instead would have every file linked afresh whenever any path comes or goes. */
export const pathsIn = (repo: RepoFiles, folder: string): string[] =>
  repo.matching(new RegExp(`^${folder && `${escapeRegExp(folder)}/`}`));

/** A folder and those above it, nearest first. */
export function upwards(folder: string): string[] {
  const all = [folder];
  for (let at = folder; at !== ""; at = folderOf(at)) all.push(folderOf(at));
  return all;
}

/** Asks about each item in turn, and stops at the first answer that is not `undefined`. */
export function firstAnswer<Item, Answer>(
  items: Iterable<Item>,
  ask: (item: Item) => Answer | undefined,
): Answer | undefined {
  for (const item of items) {
    const answer = ask(item);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

export function memoised<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
