// Turns the paths that a caller gives into files of the map.
import fs from "node:fs";
import path from "node:path";
import { type CodeMap, type CommandContext, type MappedFile, UserError } from "orchestration-kit";
import { quoted } from "../text/lines.ts";

/** Who gave a path, and where they stand. */
export type Caller = Pick<CommandContext, "project" | "cwd">;

/**
 * A path as the map spells it; the root is "". It is relative to the caller. Where that names nothing, it is tried
 * from the root, since every answer prints paths that way.
 */
export function repoPath(given: string, map: CodeMap, { project, cwd }: Caller): string {
  const spelt = (absolute: string) => path.relative(project.root, absolute).split(path.sep).join("/");
  const near = path.resolve(cwd, given);
  const exists = fs.existsSync(near);
  const candidates = [near, exists ? fs.realpathSync.native(near) : path.resolve(project.root, given)].map(spelt);
  const isKnown = (name: string) => map.repo.has(name) || map.repo.paths.some((file) => isWithin(name, file));
  return candidates.find(isKnown) ?? spelt(near);
}

export const isWithin = (folder: string, file: string): boolean =>
  folder === "" || file === folder || file.startsWith(`${folder}/`);

/** The mapped files at or under a path from `repoPath`. Throws where there are none. */
export function filesUnder(place: string, map: CodeMap): MappedFile[] {
  const files = map.files.filter((file) => isWithin(place, file.path));
  if (files.length > 0 || place === "") return files;
  const name = quoted(place);
  if (map.repo.has(place)) {
    throw new UserError(`${name} is not a mapped source file.`, `\`orch inspect ${name}\` says why.`);
  }
  if (map.repo.paths.some((file) => isWithin(place, file))) {
    throw new UserError(`${name} holds no mapped source file.`, "Name another folder, or see `orch status`.");
  }
  const base = path.posix.parse(place).name.toLowerCase();
  const alike = map.files.filter((file) => path.posix.parse(file.path).name.toLowerCase() === base).slice(0, 3);
  throw new UserError(
    `there is no ${name} in this repo.`,
    alike.length > 0
      ? `Did you mean ${alike.map((file) => quoted(file.path)).join(" or ")}?`
      : "Check the path, which is relative to the current folder.",
  );
}
