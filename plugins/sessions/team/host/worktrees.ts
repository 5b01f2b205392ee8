// A task's branch and worktree. Nothing here resets, forces or pushes.
import fs from "node:fs";
import path from "node:path";
import { ensureFolder, type Git, messageOf } from "orchestration-kit";
import { changedFiles, currentBranch, describeWorktree } from "../../common/changes.ts";
import type { Seat } from "../../store/team-records.ts";
import type { Worktrees } from "../loop/world.ts";

/** Inside the repo, so that its `node_modules` are found. Not in `.orchestration`, which looks safe to delete. */
export const WORKTREES = ".orch-worktrees";

export function gitWorktrees(git: Git, root: string): Worktrees {
  return {
    async create(name, [start = "HEAD", ...others]) {
      const parent = ensureFolder(root, WORKTREES);
      if (!fs.existsSync(path.join(parent, ".gitignore"))) fs.writeFileSync(path.join(parent, ".gitignore"), "*\n");
      // Whatever is already there, from an earlier run or a killed loop, may hold work and is left alone.
      const isTaken = async (each: string) =>
        fs.existsSync(path.join(parent, each)) ||
        (await succeeds(git.runIn(root, "show-ref", "--verify", `refs/heads/orch/${each}`)));
      let free = name;
      for (let count = 2; await isTaken(free); count++) free = `${name}-${count}`;

      const [folder, branch] = [path.join(parent, free), `orch/${free}`];
      await git.runIn(root, "worktree", "add", "--no-track", "-b", branch, folder, start);
      const unmerged: string[] = [];
      for (const other of others) if (!(await merges(git, folder, other))) unmerged.push(other);
      // Agent hooks do nothing in a worktree that lacks this folder. The maps are written when the session starts.
      ensureFolder(folder, ".orchestration");
      return { folder, branch, unmerged };
    },
    describe: ({ folder }) => describeWorktree(git, folder ?? root),
  };
}

async function merges(git: Git, folder: string, branch: string): Promise<boolean> {
  if (await succeeds(git.runIn(folder, "merge", "--no-edit", "--ff", branch))) return true;
  await succeeds(git.runIn(folder, "merge", "--abort"));
  return false;
}

/** What a parent should know of a task's work, whatever its report says. */
export async function factsOf(git: Git, { folder, branch }: Seat): Promise<string[]> {
  if (!folder || !branch || !fs.existsSync(folder)) return [];
  const changed = (await changedFiles(git, folder)).length;
  const current = await currentBranch(git, folder);
  return [
    ...(changed > 0 ? [`Not committed: ${changed} ${changed === 1 ? "file" : "files"} in ${folder}.`] : []),
    ...(current !== branch ? [`Its worktree has left ${branch} for ${current || "a detached commit"}.`] : []),
  ];
}

/** Removes a worktree whose work is all in the root's HEAD, and keeps its branch. Returns why not, if it stays. */
export async function removeIfMerged(git: Git, root: string, folder: string, branch: string) {
  try {
    if ((await changedFiles(git, folder)).length > 0) return "it has uncommitted work";
    const head = (await git.runIn(folder, "rev-parse", "HEAD")).trim();
    for (const tip of [head, `refs/heads/${branch}`]) {
      if (!(await succeeds(git.runIn(root, "merge-base", "--is-ancestor", tip, "HEAD")))) return "it has unmerged work";
    }
    await git.runIn(root, "worktree", "remove", folder);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

const succeeds = (call: Promise<string>): Promise<boolean> =>
  call.then(
    () => true,
    () => false,
  );
