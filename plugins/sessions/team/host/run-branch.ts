// The run's branch, which the user may check out, merge or delete at any moment.
import type { Git } from "orchestration-kit";
import { commitOf, succeeds } from "../../common/changes.ts";
import { branchOff, hasBranch, restoreBranch } from "./worktrees.ts";

/** Returns whether the branch is there now. */
export async function keepBranch(git: Git, root: string, branch: string, tip: string | null): Promise<boolean> {
  const isRestored = tip !== null && (await succeeds(restoreBranch(git, root, branch, tip)));
  // Restoring also fails if another process has just done it.
  return isRestored || hasBranch(git, root, branch);
}

export async function advance(git: Git, root: string, branch: string, commit: string): Promise<string | undefined> {
  if ((await commitOf(git, root, branch)) === commit) return branch;
  if (!(await succeeds(git.runIn(root, "merge-base", "--is-ancestor", branch, commit)))) return undefined;
  if (await succeeds(git.runIn(root, "branch", "--force", branch, commit))) return branch;
  // Git refuses to move a branch that the user has checked out. The run goes on under another name, and does not wait.
  return branchOff(git, root, branch.replace(/^orch\//, ""), commit);
}
