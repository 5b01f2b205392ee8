// A task's branch and worktree. Nothing here resets, forces or pushes.

import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { ensureFolder, type Git } from "orchestration-kit";
import { changedFiles, commitOf, currentBranch, succeeds } from "../../common/changes.ts";
import type { Run, Seat } from "../../store/team-records.ts";
import { ORCH_COMMAND } from "./host.ts";
import { setUpWorktree } from "./set-up-worktree.ts";

/** Not in `.orchestration`, which looks safe to delete. */
const WORKTREES = ".orch-worktrees";
const PREFIX = "orch/";

export function worktreesFolder(root: string): string {
  const parent = ensureFolder(root, WORKTREES);
  if (!fs.existsSync(path.join(parent, ".gitignore"))) fs.writeFileSync(path.join(parent, ".gitignore"), "*\n");
  return parent;
}

export async function branchOff(git: Git, root: string, name: string, from: string): Promise<string> {
  // Whatever is already there, from an earlier run or a killed loop, may hold work and is left alone.
  const isTaken = async (each: string) =>
    fs.existsSync(path.join(root, WORKTREES, each)) || (await hasBranch(git, root, PREFIX + each));
  let free = name;
  for (let count = 2; await isTaken(free); count++) free = `${name}-${count}`;
  await git.runIn(root, "branch", "--no-track", PREFIX + free, from);
  return PREFIX + free;
}

export const hasBranch = (git: Git, root: string, branch: string) =>
  succeeds(git.runIn(root, "show-ref", "--verify", `refs/heads/${branch}`));

/** Makes a branch again if it is gone, as it is once the user has merged and deleted it. */
export async function restoreBranch(git: Git, root: string, branch: string, at: string): Promise<void> {
  if (!(await hasBranch(git, root, branch))) await git.runIn(root, "branch", "--no-track", branch, at);
}

/** `target` is what `git worktree add` takes after the folder. */
export async function ensureWorktree(git: Git, root: string, folder: string, ...target: string[]): Promise<void> {
  if (fs.existsSync(path.join(folder, ".git"))) return;
  // Git still lists a worktree whose folder was deleted by hand, and would refuse the place.
  if (!fs.existsSync(folder)) await succeeds(git.runIn(root, "worktree", "remove", folder));
  await git.runIn(root, "worktree", "add", folder, ...target);
}

export const worktreeFor = (root: string, branch: string): string =>
  path.join(worktreesFolder(root), branch.slice(PREFIX.length));

export async function prepareWorktree(git: Git, branch: string, run: Run): Promise<string> {
  const { root, settings } = run;
  const folder = worktreeFor(root, branch);
  await restoreBranch(git, root, branch, run.branch ?? run.base);
  await ensureWorktree(git, root, folder, branch);
  // If an earlier set-up failed, its mend has come by the run's branch. A branch with work of its own stays as it is.
  await succeeds(git.runIn(folder, "merge", "--ff-only", run.branch ?? run.base));
  const problem = await setUpWorktree(git, root, folder, settings.setup);
  if (problem) throw new Error(problem);
  // Agent hooks do nothing in a worktree that lacks this folder.
  ensureFolder(folder, ".orchestration");
  // Without maps, the first prompt would bring no code. If this fails, the session's start tries again.
  // A plain `orch generate` would approve, in the user's name, a config that came through git.
  const [node, orch] = ORCH_COMMAND;
  await succeeds(promisify(execFile)(node, [orch, "generate", "--trusted"], { cwd: folder }));
  return folder;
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

/** Says what work a worktree or its branch has that the root's HEAD lacks, if any. */
export async function unsavedWork(git: Git, root: string, folder: string, branch: string) {
  if ((await changedFiles(git, folder)).length > 0) return "it has uncommitted work";
  for (const tip of [await commitOf(git, folder, "HEAD"), `refs/heads/${branch}`]) {
    if (!(await succeeds(git.runIn(root, "merge-base", "--is-ancestor", tip, "HEAD")))) return "it has unmerged work";
  }
  return undefined;
}
