// A hook that ours replaces moves to a folder beside the hooks folder. There it has the same name, the same depth and,
// through links, the same neighbours, so scripts that dispatch on `$0` and relative symlinks work as before.
import fs from "node:fs";
import path from "node:path";
import { realPath, rename } from "../../../core/files.ts";
import { isFolder, isPresent, isSymlink, listFolder, removeIfEmpty } from "./disk.ts";
import { HOOKS } from "./shell.ts";

export const keptFolder = (folder: string): string => `${realPath(folder)}.before-orch`;

const isHook = (name: string): boolean => HOOKS.some((hook) => hook === name);

/** Moves `file` aside as the hook to run before ours. */
export function keep(folder: string, hook: string, file: string): void {
  const kept = path.join(keptFolder(folder), hook);
  fs.mkdirSync(path.dirname(kept), { recursive: true });
  // Another installer overwrote our script, and with it the call to the hook that was kept first.
  if (isPresent(kept)) rename(kept, freeName(`${kept}.replaced`));
  rename(file, kept);
}

export function freeName(file: string): string {
  let candidate = file;
  for (let count = 2; isPresent(candidate); count++) candidate = `${file}-${count}`;
  return candidate;
}

export function linkNeighbours(folder: string, names: string[]): void {
  const kept = keptFolder(folder);
  if (!isFolder(kept)) return;
  for (const name of names) {
    const neighbour = path.join(realPath(folder), name);
    const link = path.join(kept, name);
    if (isHook(name) || name.endsWith(".sample") || isPresent(link)) continue;
    if (process.platform !== "win32") fs.symlinkSync(linkTarget(folder, name), link);
    // Windows reserves symlinks for administrators.
    else if (isFolder(neighbour)) fs.symlinkSync(neighbour, link, "junction");
    else fs.linkSync(neighbour, link);
  }
}

/** A symlink is copied as it reads, so that `pre-push -> pre-commit` leads to the kept hook and not to ours. */
function linkTarget(folder: string, name: string): string {
  const neighbour = path.join(realPath(folder), name);
  return isSymlink(neighbour) ? fs.readlinkSync(neighbour) : path.relative(keptFolder(folder), neighbour);
}

/** Removes the links, and the folder too unless it holds something of the user's. Returns what is left. */
export function clearKeptFolder(folder: string): string[] {
  const kept = keptFolder(folder);
  for (const name of listFolder(kept)) {
    if (!isHook(name) && isNeighbourLink(folder, name)) fs.unlinkSync(path.join(kept, name));
  }
  removeIfEmpty(kept);
  return listFolder(kept).map((name) => path.join(kept, name));
}

function isNeighbourLink(folder: string, name: string): boolean {
  const link = path.join(keptFolder(folder), name);
  if (name.includes(".replaced")) return false;
  return isSymlink(link) || (process.platform === "win32" && fs.statSync(link).nlink > 1);
}
