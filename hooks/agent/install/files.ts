// Reads and writes a client's files.
import fs from "node:fs";
import path from "node:path";
import { codeOf, isUserError, messageOf, UserError } from "../../../core/errors.ts";
import { attempt, lstat, realPath, writeAtomic } from "../../../core/files.ts";
import { ancestors, type Repo } from "../../../core/git/locate.ts";
import { decodeText } from "../../../core/text.ts";
import { isInside } from "../../git/install/disk.ts";
import type { Part } from "./setup.ts";

/** The text with its byte order mark and its line ends, or `undefined` where there is no such file. */
export function readExactly(file: string): string | undefined {
  try {
    const bytes = fs.readFileSync(file);
    // It refuses another encoding, whose bytes would not survive being written back.
    decodeText(bytes, file);
    return bytes.toString();
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return undefined;
    if (isUserError(cause)) throw cause;
    throw new UserError(`${file} cannot be read: ${messageOf(cause)}.`, "Mend that, and try again.", { cause });
  }
}

/** Has an error about a file's text name the file. */
export function naming<Value>(file: string, work: () => Value): Value {
  try {
    return work();
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    throw new UserError(`${file} cannot be used as it is: ${messageOf(cause)}.`, "Mend it, and try again.", { cause });
  }
}

/** People link their settings into a dotfiles repo, so a link is written through. */
export function save(file: string, text: string, mode?: number): void {
  try {
    const target = realPath(file);
    const stats = lstat(target);
    if (stats?.isSymbolicLink()) throw new Error("it is a symlink that leads nowhere");
    fs.mkdirSync(path.dirname(target), { recursive: true });
    const wanted = mode ?? (stats && stats.mode & 0o777);
    writeAtomic(target, text, { mode: wanted });
    // The umask may have taken bits away.
    if (wanted) fs.chmodSync(target, wanted);
  } catch (cause) {
    const problem = `${file} could not be written: ${messageOf(cause)}.`;
    throw new UserError(problem, "Make it writable, and try again.", { cause });
  }
}

export function remove(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch (cause) {
    throw new UserError(`${file} could not be removed: ${messageOf(cause)}.`, "Mend that, and try again.", { cause });
  }
}

/** The folders that saving this file would create, innermost first. */
export const missingFolders = (file: string): string[] =>
  [...ancestors(path.dirname(file))].filter((folder) => !lstat(folder));

/** A repo can supply a symlink in place of its settings, which would have us write anywhere on the machine. */
export function expectInside(repo: Repo, file: string): void {
  if (isInside(repo.root, file) && !isInside(repo.commonDir, file)) return;
  const link = [...ancestors(file)].find((part) => lstat(part)?.isSymbolicLink()) ?? file;
  throw new UserError(`${link} is a symlink that leads out of the repo's files.`, "Replace it, or use --global.");
}

/** `save` renames a new file over the old one, which the old one's mode would not stop. */
export function expectWritable(file: string): void {
  const stats = lstat(realPath(file));
  if (stats && !(stats.mode & 0o222)) throw new UserError(`${file} is read-only.`, "Make it writable, and try again.");
}

/** False too if its file cannot be understood. */
export const isInstalled = (part: Part): boolean =>
  attempt(() => part.programIn(readExactly(part.file) ?? "")) !== undefined;
