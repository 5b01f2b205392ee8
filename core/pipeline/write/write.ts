import fs from "node:fs";
import path from "node:path";
import { codeOf, isUserError, messageOf, UserError } from "../../errors.ts";
import { ensureFolder, readPlainFile, removeLeftovers, writeAtomic } from "../../files.ts";
import { FOLDER, type Location } from "../../location.ts";
import { isOutputName } from "../registries.ts";
import type { Rendered } from "../render/render.ts";
import type { Stamper } from "./stamp.ts";

/** @param earlier The last run's outputs. Those that are no longer made are removed. */
export function writeOutputs(location: Location, outputs: Rendered, stampOf: Stamper, earlier: readonly string[]) {
  const dropped = earlier.filter((name) => isOutputName(name) && !outputs.has(name));
  inFolder(location, [...outputs.keys()], (folder) => {
    for (const [name, text] of outputs) writeAtomic(path.join(folder, name), [stampOf(name), text]);
    for (const name of dropped) fs.rmSync(path.join(folder, name), { force: true });
    if (dropped.length > 0) stopIgnoring(folder, dropped);
    for (const used of [folder, location.state.path]) removeLeftovers(used);
  });
}

/** Replaces the first line of each file that has a stamp. */
export function restamp(location: Location, names: readonly string[], stampOf: Stamper): void {
  inFolder(location, names, (folder) => {
    for (const name of names.filter(stampOf)) {
      const bytes = fs.readFileSync(path.join(folder, name));
      const body = bytes.subarray(bytes.indexOf("\n") + 1);
      writeAtomic(path.join(folder, name), [stampOf(name), body]);
    }
  });
}

export function writeGenerated(location: Location, name: string, text: string): void {
  if (!isOutputName(name)) throw new Error(`"${name}" is not a plain file name`);
  inFolder(location, [name], (folder) => {
    if (readPlainFile(path.join(folder, name)) !== text) writeAtomic(path.join(folder, name), text);
  });
}

function stopIgnoring(folder: string, names: readonly string[]): void {
  const file = path.join(folder, ".gitignore");
  const lines = readPlainFile(file)?.split("\n") ?? [];
  const kept = lines.filter((line) => !names.includes(line.slice(1)));
  writeAtomic(file, kept.join("\n"));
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
