import fs from "node:fs";
import path from "node:path";
import { codeOf, isUserError, messageOf, UserError } from "../../errors.ts";
import { ensureFolder, readPlainFile, removeLeftovers, writeAtomic } from "../../files.ts";
import { FOLDER, type Location } from "../../location.ts";
import { isOutputName } from "../registries.ts";
import type { Rendered } from "../render/render.ts";

export interface Stamp {
  commit: string | null;
  uncommitted: number;
}

const isStamped = (name: string): boolean => !name.endsWith(".json");

function stampLine({ commit, uncommitted }: Stamp): string {
  const changes = uncommitted > 0 || commit === null ? ` +${uncommitted} uncommitted` : "";
  return `<!-- git-sha: ${commit ?? "none"}${changes} -->\n`;
}

/** In pieces, which need not be joined to be written. */
export const stamped = (name: string, content: string | Uint8Array, stamp: Stamp): (string | Uint8Array)[] =>
  isStamped(name) ? [stampLine(stamp), content] : [content];

/** @param earlier The last run's outputs. Those that are no longer made are removed. */
export function writeOutputs(location: Location, outputs: Rendered, stamp: Stamp, earlier: readonly string[]) {
  const dropped = earlier.filter((name) => isOutputName(name) && !outputs.has(name));
  inFolder(location, [...outputs.keys()], (folder) => {
    for (const [name, text] of outputs) writeAtomic(path.join(folder, name), stamped(name, text, stamp));
    for (const name of dropped) fs.rmSync(path.join(folder, name), { force: true });
    if (dropped.length > 0) {
      const lines = readPlainFile(path.join(folder, ".gitignore"))?.split("\n") ?? [];
      writeAtomic(path.join(folder, ".gitignore"), lines.filter((line) => !dropped.includes(line.slice(1))).join("\n"));
    }
    for (const used of [folder, location.state.path]) removeLeftovers(used);
  });
}

export function restamp(location: Location, names: readonly string[], stamp: Stamp): void {
  inFolder(location, names, (folder) => {
    for (const name of names.filter(isStamped)) {
      const bytes = fs.readFileSync(path.join(folder, name));
      const body = bytes.subarray(bytes.indexOf("\n") + 1);
      writeAtomic(path.join(folder, name), stamped(name, body, stamp));
    }
  });
}

export function writeGenerated(location: Location, name: string, text: string): void {
  if (!isOutputName(name)) throw new Error(`"${name}" is not a plain file name`);
  inFolder(location, [name], (folder) => {
    if (readPlainFile(path.join(folder, name)) !== text) writeAtomic(path.join(folder, name), text);
  });
}

/** Makes the folder, and has git ignore `names` before any of them is written. */
function inFolder(location: Location, names: readonly string[], write: (folder: string) => void): void {
  try {
    const folder = ensureFolder(location.root, FOLDER);
    const file = path.join(folder, ".gitignore");
    const lines = readPlainFile(file)?.split(/\r?\n/).filter(Boolean) ?? [
      "# Generated files. Anything else here can be committed.",
    ];
    const wanted = [".gitignore", ".*.tmp", ...(location.repo ? [] : [".state"]), ...names].map((name) => `/${name}`);
    const missing = wanted.filter((line) => !lines.includes(line));
    if (missing.length > 0) writeAtomic(file, `${[...lines, ...missing].join("\n")}\n`);
    write(folder);
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    const remedy = codeOf(cause) === "ENOSPC" ? "Free some disk space" : `Make ${FOLDER} writable`;
    throw new UserError(
      `the maps could not be written: ${messageOf(cause)}`,
      `${remedy}, then run \`orch generate\`.`,
      { cause },
    );
  }
}
