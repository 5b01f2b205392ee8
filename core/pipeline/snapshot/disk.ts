// The part of a snapshot that git has not hashed.
import fs from "node:fs";
import path from "node:path";
import type { Skip } from "../../api/language.ts";
import { attempt, fingerprint, lstat } from "../../files.ts";
import { type Changes, ON_DISK } from "../../git/listings.ts";

export const MAX_FILE_BYTES = 8 * 2 ** 20;
export const TOO_LARGE: Skip = { skip: `larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB` };
/** File times are coarse: a file this new could change again without its time changing. */
const SETTLED_AFTER_MS = 20;

/** Gives each file that only the disk can tell about an id, or `null` if it is no regular file of the repo. */
export function withDiskIds(changes: Changes, root: string): Changes {
  const ids: Changes = new Map();
  const folders = new Map<string, boolean>();
  // Git reports a tracked file as changed when a symlink has taken its folder's place. Reading that path would follow
  // the link, and map a file from outside the repo.
  const isInside = (folder: string) => {
    if (!folders.has(folder)) {
      const real = attempt(() => fs.realpathSync.native(folder));
      folders.set(folder, isWithin(root, real));
    }
    return folders.get(folder);
  };
  for (const [file, change] of changes) {
    const absolute = path.join(root, file);
    const id = change === ON_DISK ? isInside(path.dirname(absolute)) && diskId(absolute) : change;
    ids.set(file, id || null);
  }
  return ids;
}

const isWithin = (root: string, folder = ""): boolean =>
  path.join(folder, path.sep).startsWith(path.join(root, path.sep));

function diskId(file: string): string | undefined {
  const stats = lstat(file);
  if (!stats?.isFile()) return undefined;
  const isSettled = Date.now() - stats.ctimeMs > SETTLED_AFTER_MS;
  return `disk:${fingerprint(stats)}${isSettled ? "" : `-${process.hrtime.bigint()}`}`;
}

export function readDisk(file: string): Buffer | Skip {
  const stats = lstat(file);
  if (stats && stats.size > MAX_FILE_BYTES) return TOO_LARGE;
  return (stats?.isFile() ? attempt(() => fs.readFileSync(file)) : undefined) ?? { skip: "it could not be read" };
}
