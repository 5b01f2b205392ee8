// A task's branch and worktree. Nothing here resets, forces or pushes.
import fs from "node:fs";
import path from "node:path";
import { ensureFolder, messageOf } from "orchestration-kit";
import { changedFiles, describeWorktree, git } from "../../common/changes.ts";
import type { Seat } from "../../store/team-records.ts";
import type { Worktrees } from "../loop/world.ts";

/** Inside the repo, so that its `node_modules` are found. Not in `.orchestration`, which looks safe to delete. */
export const WORKTREES = ".orch-worktrees";

export function gitWorktrees(root: string): Worktrees {
  return {
    create(name, [first = "HEAD", ...others]) {
      const parent = ensureFolder(root, WORKTREES);
      if (!fs.existsSync(path.join(parent, ".gitignore"))) fs.writeFileSync(path.join(parent, ".gitignore"), "*\n");
      // Whatever is already there, from an earlier run or a killed loop, may hold work and is left alone.
      const isTaken = (each: string) =>
        fs.existsSync(path.join(parent, each)) || succeeds(root, "show-ref", "--verify", `refs/heads/orch/${each}`);
      let free = name;
      for (let count = 2; isTaken(free); count++) free = `${name}-${count}`;

      const [folder, branch] = [path.join(parent, free), `orch/${free}`];
      git(root, "worktree", "add", "--no-track", "-b", branch, folder, first);
      const unmerged = others.filter((other) => !merges(folder, other));
      // The hooks act only where this folder is. The session's start fills it.
      ensureFolder(folder, ".orchestration");
      return { folder, branch, unmerged };
    },
    describe: ({ folder }) => describeWorktree(folder ?? root),
  };
}

function merges(folder: string, branch: string): boolean {
  if (succeeds(folder, "merge", "--no-edit", "--ff", branch)) return true;
  succeeds(folder, "merge", "--abort");
  return false;
}

/** What a parent should know of a task's work, whatever its report says. */
export function factsOf({ folder, branch }: Seat): string[] {
  if (!folder || !branch || !fs.existsSync(folder)) return [];
  const changed = changedFiles(folder).length;
  const current = git(folder, "branch", "--show-current");
  return [
    ...(changed > 0 ? [`Not committed: ${changed} ${changed === 1 ? "file" : "files"} in ${folder}.`] : []),
    ...(current !== branch ? [`Its worktree has left ${branch} for ${current || "a detached commit"}.`] : []),
  ];
}

/** Removes a worktree whose work is all in the root's HEAD, and keeps its branch. Returns why not, if it stays. */
export function removeIfMerged(root: string, folder: string, branch: string): string | undefined {
  try {
    if (changedFiles(folder).length > 0) return "it has uncommitted work";
    const tips = [git(folder, "rev-parse", "HEAD"), `refs/heads/${branch}`];
    if (!tips.every((tip) => succeeds(root, "merge-base", "--is-ancestor", tip, "HEAD"))) return "it has unmerged work";
    git(root, "worktree", "remove", folder);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function succeeds(folder: string, ...args: string[]): boolean {
  try {
    git(folder, ...args);
    return true;
  } catch {
    return false;
  }
}
