// Worktrees in which a commit is tested. They are on no branch and hold nobody's work, so each trial gets a new one.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Git, userStateFolder } from "orchestration-kit";
import { succeeds } from "../../common/changes.ts";
import type { Settings } from "../../store/team-records.ts";
import { runCheck } from "../../walks/check.ts";
import { variablesFor } from "../../walks/venv.ts";
import { endFamily } from "./family.ts";
import { setUpWorktree } from "./set-up-worktree.ts";
import { ensureWorktree, worktreesFolder } from "./worktrees.ts";

const MARK = "ORCH_TRIAL";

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

/** Beside the tasks' worktrees, where the same commit may behave otherwise. */
export const startFolder = (root: string): string => path.join(worktreesFolder(root), "run.start");

/** Nothing of an earlier trial is kept, since any build output, package or copied file could pass for this commit's. */
export async function checkOutAfresh(git: Git, root: string, folder: string, commit: string): Promise<void> {
  await removeTrial(git, root, folder);
  await ensureWorktree(git, root, folder, "--detach", commit);
}

export async function removeTrial(git: Git, root: string, folder: string): Promise<void> {
  await endStrays(folder);
  // The folder outlives a checkout that is deleted, so git may know nothing of it.
  await fs.promises.rm(folder, { recursive: true, force: true });
  await succeeds(git.runIn(root, "worktree", "remove", "--force", "--force", folder));
}

/** Returns what failed, if anything. */
export async function runTests(folder: string, command: string | undefined): Promise<string | undefined> {
  const { passed, text } = await runCheck("{test}", folder, command, {
    variables: { ...variablesFor(folder), [MARK]: folder },
  });
  await endStrays(folder);
  return passed ? undefined : text;
}

/** A server that a test started in a session of its own outlives the test's process group. */
const endStrays = (folder: string) => endFamily(null, { folder, variable: `${MARK}=${folder}` });

/** Tests a commit where merges will be tested, and where tasks will work. A worktree that fails is left to look at. */
export async function testStart(git: Git, root: string, commit: string, { setup, walk }: Settings) {
  for (const folder of [mergeFolder(root), startFolder(root)]) {
    await checkOutAfresh(git, root, folder, commit);
    const failure = (await setUpWorktree(git, root, folder, setup)) ?? (await runTests(folder, walk.testCommand));
    if (failure) return { folder, failure };
  }
  await removeTrial(git, root, startFolder(root));
  return undefined;
}
