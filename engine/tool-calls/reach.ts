// Which of a repo's files an access reaches.
import fs from "node:fs";
import path from "node:path";
import { globMatcher, realPath } from "orchestration-kit";
import type { Access, WrittenPath } from "./access.ts";

export type Look = Extract<Access, { does: "look" }>;

const GLOB = /[*?[{]/;
/** Glob matching backtracks, and no honest glob needs more. */
const MAX_WILDCARDS = 8;

/** Relative to the root, with forward slashes: "" for the root or a folder above it, `undefined` for any other outside. */
export function inRepo(root: string, { cwd, path: given }: WrittenPath): string | undefined {
  const relativeTo = (absolute: string) => path.relative(root, absolute).split(path.sep).join("/");
  const absolute = path.resolve(cwd, given);
  let relative = relativeTo(absolute);
  // The agent may know the repo by way of a symlink, as with /tmp on macOS.
  if (/^\.\.(?:\/|$)/.test(relative)) relative = relativeTo(realPath(absolute));
  if (/^(?:\.\.\/)*\.\.$/.test(relative)) return "";
  return relative.startsWith("../") || path.isAbsolute(relative) ? undefined : relative;
}

/** Of `paths`, those that it names, and those that it finds by going into a folder. */
export function filesReached(root: string, look: Look, paths: readonly string[]): { named: string[]; found: string[] } {
  const target = inRepo(root, look.place);
  if (target === undefined) return { named: [], found: [] };
  // A path such as `app/[id]/page.tsx` looks like a glob, so it is first tried as a plain path.
  if (paths.includes(target)) return { named: [target], found: [] };

  const isGlob = GLOB.test(target) && !fs.existsSync(path.join(root, target));
  const named = isGlob ? paths.filter(matcher([target])) : [];
  if (!look.recursive) return { named, found: [] };
  const isInside = isGlob
    ? matcher([`${target}/**`])
    : (file: string) => target === "" || file.startsWith(`${target}/`);
  const only = (look.only ?? [])
    .map((glob) => glob.replace(/^(!?)(?:\*\*\/)?/, "$1**/"))
    .flatMap((glob) => (glob.startsWith("!") ? [glob, `${glob.replace(/\/$/, "")}/**`] : glob));
  const isWanted =
    only.length === 0 ? () => true : matcher(only.every((glob) => glob.startsWith("!")) ? ["**", ...only] : only);
  return { named, found: paths.filter((file) => isInside(file) && isWanted(file)) };
}

function matcher(globs: string[]): (file: string) => boolean {
  return globMatcher(
    globs.filter((glob) => glob.length < 1000 && (glob.match(/[*+]+/g)?.length ?? 0) <= MAX_WILDCARDS),
  );
}
