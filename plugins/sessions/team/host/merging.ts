// The worktree in which merges are tried. It is on no branch and holds nobody's work, so it may be reset at will.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Git, messageOf, userStateFolder } from "orchestration-kit";
import { changedFiles } from "../../common/changes.ts";
import type { Run, Settings } from "../../store/team-records.ts";
import { runCheck } from "../../walker/check.ts";
import { variablesFor } from "../../walker/venv.ts";
import type { MergeSource } from "../loop/world.ts";
import { furnish } from "./furnish.ts";
import { branchOff, ensureWorktree, succeeds, worktreesFolder } from "./worktrees.ts";

/**
 * It lies outside the checkout. Node looks for a package in every folder above, so inside, code that needs a package
 * which the branch has dropped would pass on the checkout's copy.
 */
export function mergeFolder(root: string): string {
  try {
    const parent = path.join(userStateFolder(), "merges");
    // For the user alone, since it holds their code and the ignored files that they listed.
    fs.mkdirSync(parent, { recursive: true, mode: 0o700 });
    fs.accessSync(parent, fs.constants.W_OK);
    const mark = createHash("sha256").update(root).digest("hex").slice(0, 8);
    return path.join(fs.realpathSync(parent), `${path.basename(root)}-${mark}`);
  } catch {
    // A container's user may have no home to write to. No task's name has a dot.
    return path.join(worktreesFolder(root), "run.merge");
  }
}

async function checkOut(git: Git, root: string, revision: string): Promise<string> {
  const folder = mergeFolder(root);
  // It outlives a checkout that is deleted, and a new clone in the same place knows nothing of it.
  const isKnown = fs.existsSync(path.join(folder, ".git")) && (await succeeds(git.runIn(folder, "rev-parse", "HEAD")));
  if (!isKnown) fs.rmSync(folder, { recursive: true, force: true });
  await ensureWorktree(git, root, folder, "--detach", revision);
  await git.runIn(folder, "checkout", "--force", "--detach", revision);
  await git.runIn(folder, "clean", "-fd");
  return folder;
}

/** Returns what failed, if anything. */
async function test(git: Git, root: string, folder: string, { setup, walk }: Settings): Promise<string | undefined> {
  const unfit = await furnish(git, root, folder, setup);
  if (unfit) return unfit;
  const { passed, text } = await runCheck("{test}", folder, walk.testCommand, { variables: variablesFor(folder) });
  return passed ? undefined : text;
}

export async function removeMergeFolder(git: Git, root: string): Promise<void> {
  await succeeds(git.runIn(root, "worktree", "remove", "--force", mergeFolder(root)));
}

/** In a new worktree, since an earlier run's dependencies could hide a set-up that does not work. */
export async function testAfresh(git: Git, root: string, commit: string, settings: Settings) {
  await removeMergeFolder(git, root);
  return test(git, root, await checkOut(git, root, commit), settings);
}

/** Work that a merge of the task's branch would leave behind, while the task counted as finished. */
async function strayWork(git: Git, { folder, revision }: MergeSource, tip: string, addsNothing: boolean) {
  if (!folder || !fs.existsSync(folder)) return undefined;
  const strayCommit = (await git.runIn(folder, "rev-list", "-1", "HEAD", "--not", revision, tip, "--")).trim();
  if (strayCommit)
    return `Its worktree has commits that ${revision} lacks. Bring them there: git switch ${revision} && git merge ${strayCommit}`;
  if (addsNothing && (await changedFiles(git, folder)).length > 0)
    return "Its branch has no new commit, and its worktree has changes. Commit them, or remove them.";
  return undefined;
}

export async function tryMerge(git: Git, { root, branch, base, settings }: Run, source: MergeSource) {
  const tip = branch ?? base;
  const addsNothing = await succeeds(git.runIn(root, "merge-base", "--is-ancestor", source.revision, tip));
  const problem = await strayWork(git, source, tip, addsNothing);
  if (problem) return { problem };
  const tipCommit = (await git.runIn(root, "rev-parse", tip)).trim();
  // A task that adds nothing is still tested: the start may have skipped the tests, or its seat committed onto the branch.
  const isTask = source.folder !== undefined;
  if (addsNothing && !isTask) return { commit: tipCommit };

  const folder = await checkOut(git, root, tipCommit);
  try {
    await git.runIn(folder, "merge", "--no-ff", "--no-verify", "-m", source.message, source.revision);
  } catch (error) {
    const conflicts = (await git.runIn(folder, "diff", "--name-only", "-z", "--diff-filter=U"))
      .split("\0")
      .filter(Boolean);
    await succeeds(git.runIn(folder, "merge", "--abort"));
    return { problem: conflicts.length > 0 ? `There is a conflict in: ${conflicts.join(", ")}` : messageOf(error) };
  }
  const commit = (await git.runIn(folder, "rev-parse", "HEAD")).trim();
  const failure = await test(git, root, folder, settings);
  return failure ? { problem: `On the merged code: ${failure}` } : { commit };
}

export async function advance(git: Git, root: string, branch: string, commit: string): Promise<string | undefined> {
  if ((await git.runIn(root, "rev-parse", branch)).trim() === commit) return branch;
  if (!(await succeeds(git.runIn(root, "merge-base", "--is-ancestor", branch, commit)))) return undefined;
  if (await succeeds(git.runIn(root, "branch", "--force", branch, commit))) return branch;
  // Git refuses to move a branch that the user has checked out. The run goes on under another name, and does not wait.
  return branchOff(git, root, branch.replace(/^orch\//, ""), commit);
}
