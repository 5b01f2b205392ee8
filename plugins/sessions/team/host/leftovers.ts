// The ignored files in a task's worktree that removing it would lose.
import fs from "node:fs";
import path from "node:path";
import type { Git } from "orchestration-kit";
import { CACHES } from "../../../../engine/ecosystems/index.ts";
import { listedBy } from "../../common/changes.ts";

const MAPS = ".orchestration";
/** Files by which a folder says that a tool made it, and can make it again. */
const CACHE_MARKS = ["CACHEDIR.TAG", "pyvenv.cfg"];

/** All but dependencies, caches, our maps, and files of which the checkout has the same. A folder ends in a slash. */
export async function leftoversIn(git: Git, root: string, folder: string): Promise<string[]> {
  const isReplaceable = (name: string): boolean => {
    if (name.split("/").some((part) => part === MAPS || CACHES.includes(part))) return true;
    const own = path.join(folder, name);
    if (!fs.lstatSync(own).isDirectory()) return isSameFile(own, path.join(root, name));
    const names = fs.readdirSync(own);
    return names.some((each) => CACHE_MARKS.includes(each)) || names.every((each) => isReplaceable(`${name}/${each}`));
  };
  const flags = ["--others", "--ignored", "--exclude-standard", "--directory"];
  const ignored = await listedBy(git, folder, "ls-files", "-z", ...flags);
  return ignored
    .filter((name) => !ignored.some((outer) => outer !== name && outer.endsWith("/") && name.startsWith(outer)))
    .filter((name) => !isReplaceable(name.replace(/\/$/, "")));
}

function isSameFile(one: string, other: string): boolean {
  try {
    if (fs.lstatSync(one).isSymbolicLink()) return fs.readlinkSync(one) === fs.readlinkSync(other);
    const areAlike = fs.statSync(one).isFile() && fs.statSync(one).size === fs.statSync(other).size;
    return areAlike && fs.readFileSync(one).equals(fs.readFileSync(other));
  } catch {
    return false;
  }
}
