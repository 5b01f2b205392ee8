import fs from "node:fs";
import path from "node:path";
import { codeOf, UserError } from "./errors.ts";

type Content = string | Uint8Array;

const TEMPORARY = /^\..+\.(\d+)\.tmp$/;
const HELD = ["EPERM", "EACCES", "EBUSY"];
const LONGEST_WAIT_MS = 1000;

/** A reader sees the old content or the new, never a part. A symlink in that place is replaced, not followed. */
export function writeAtomic(file: string, data: Content | Iterable<Content>, options: { mode?: number } = {}): void {
  const temporary = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
  try {
    if (fs.lstatSync(temporary, { throwIfNoEntry: false })) fs.unlinkSync(temporary);
    const descriptor = fs.openSync(temporary, "wx", options.mode);
    try {
      const pieces = typeof data === "string" || data instanceof Uint8Array ? [data] : data;
      for (const piece of pieces) fs.writeFileSync(descriptor, piece);
    } finally {
      fs.closeSync(descriptor);
    }
    rename(temporary, file);
  } catch (error) {
    attempt(() => fs.unlinkSync(temporary));
    throw error;
  }
}

/** On Windows a rename fails while a virus scanner or an indexer holds either file, so it is tried for a while. */
export function rename(from: string, to: string): void {
  for (let wait = 10; ; wait *= 2) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      const isHeld = process.platform === "win32" && HELD.includes(codeOf(error) ?? "");
      if (!isHeld || wait > LONGEST_WAIT_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
}

/** Removes what killed runs of `writeAtomic` left in a folder. */
export function removeLeftovers(folder: string): void {
  for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) attempt(() => fs.unlinkSync(path.join(folder, name)));
  }
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Makes a folder below `base`, which must exist. A repo can supply symlinks, so none is followed on the way. */
export function ensureFolder(base: string, relative: string): string {
  let folder = base;
  for (const part of relative.split("/")) {
    folder = path.join(folder, part);
    const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
    if (!stats) fs.mkdirSync(folder, { recursive: true });
    else if (!stats.isDirectory()) {
      throw new UserError(`${folder} is a file or a symlink, where orch needs a folder.`, "Move it, and try again.");
    }
  }
  return folder;
}

/** Resolves symlinks in as much of the path as exists. */
export function realPath(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const parent = path.dirname(file);
  return parent === file ? file : path.join(realPath(parent), path.basename(file));
}

export const isRealFolder = (folder: string): boolean => lstat(folder)?.isDirectory() === true;

export const lstat = (file: string): fs.Stats | undefined =>
  attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));

/** The text of a regular file. A symlink counts as missing, since it may lead out of the repo. */
export function readPlainFile(file: string): string | undefined {
  return lstat(file)?.isFile() ? attempt(() => fs.readFileSync(file, "utf8")) : undefined;
}

/** Changes whenever the file does, without reading it. */
export function fingerprint(stats: fs.Stats | undefined): string {
  return stats ? `${stats.mtimeMs}-${stats.ctimeMs}-${stats.size}-${stats.ino}` : "";
}

/** Whether a file is the one of that fingerprint, though it may have been written over in place. */
export const hasSizeAndInode = (print: string, { size, ino }: fs.Stats): boolean => print.endsWith(`-${size}-${ino}`);

/** For work whose failure only means doing without, such as using a cache. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
