import fs from "node:fs";
import path from "node:path";
import { codeOf, isUserError, messageOf, UserError } from "../../errors.ts";
import { ensureFolder, readPlainFile, removeLeftovers, writeAtomic } from "../../files.ts";
import { FOLDER, type Location } from "../../location.ts";
import { isOutputName } from "../registries.ts";
import type { Draft, Rendered } from "../render/render.ts";
import type { RunRecord } from "./run-record.ts";
import type { Stamper } from "./stamp.ts";

/** Small enough to stay in the processor's cache between being read and being written. */
const CHUNK = 2 ** 18;

/** @param earlier The last run's outputs. Those that are no longer made are removed. */
export function writeOutputs(location: Location, outputs: Rendered, stampOf: Stamper, earlier: readonly string[]) {
  const dropped = earlier.filter((name) => isOutputName(name) && !outputs.has(name));
  inFolder(location, [...outputs.keys()], (folder) => {
    for (const [name, { header, body }] of outputs) {
      const file = path.join(folder, name);
      writeAtomic(file, piecesOf(file, [stampOf(name, header), ...body]));
    }
    for (const name of dropped) fs.rmSync(path.join(folder, name), { force: true });
    if (dropped.length > 0) stopIgnoring(folder, dropped);
    for (const used of [folder, location.state.path, location.records.path, location.sharedRecords.path])
      removeLeftovers(used);
  });
}

/** The pieces share one buffer, so each must be used before the next is asked for. */
function* piecesOf(file: string, body: Draft["body"]): Generator<string | Uint8Array> {
  let earlier: { descriptor: number; size: number; buffer: Buffer } | undefined;
  try {
    for (const piece of body) {
      if (typeof piece === "string" || piece instanceof Uint8Array) {
        yield piece;
        continue;
      }
      earlier ??= {
        descriptor: fs.openSync(file, "r"),
        size: fs.statSync(file).size,
        buffer: Buffer.allocUnsafe(CHUNK),
      };
      const { descriptor, size, buffer } = earlier;
      for (let done = 0; done < piece.length; done += CHUNK) {
        const wanted = Math.min(CHUNK, piece.length - done);
        if (fs.readSync(descriptor, buffer, 0, wanted, size - piece.fromEnd + done) < wanted) {
          throw new Error(`${path.basename(file)} changed meanwhile`);
        }
        yield buffer.subarray(0, wanted);
      }
    }
  } finally {
    if (earlier) fs.closeSync(earlier.descriptor);
  }
}

/** Gives the last run's files another stamp. Where its length allows, nothing else of a file is written. */
export function restamp(location: Location, last: RunRecord, before: Stamper, after: Stamper): void {
  inFolder(location, last.outputs, (folder) => {
    for (const [at, name] of last.outputs.entries()) {
      const file = path.join(folder, name);
      const header = last.headers[at];
      const old = Buffer.from(before(name, header));
      const head = Buffer.from(after(name, header));
      if (old.equals(head)) continue;
      if (old.length === head.length) fs.writeFileSync(file, head, { flag: "r+" });
      else writeAtomic(file, [head, fs.readFileSync(file).subarray(old.length)]);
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
