// Tries a merge into the run's branch, and tests it. No branch moves here.
import fs from "node:fs";
import path from "node:path";
import { type Git, messageOf } from "orchestration-kit";
import picomatch from "picomatch";
import { commandFor, LOCK_FILES, MANIFESTS } from "../../../../engine/ecosystems/index.ts";
import { changedFiles, commitOf, listedBy, succeeds } from "../../common/changes.ts";
import type { Run } from "../../store/team-records.ts";
import type { MergeSource, Trial } from "../loop/world.ts";
import { type Diff, diffOf } from "../testing/diff.ts";
import { droppedTests } from "../testing/dropped.ts";
import { runEarlierTests } from "./earlier-tests.ts";
import { includedFiles } from "./included.ts";
import { setUpWorktree } from "./set-up-worktree.ts";
import { checkOutAfresh, mergeFolder, runTests } from "./trial.ts";

export async function tryMerge(git: Git, run: Run, source: MergeSource): Promise<Trial> {
  const { root, settings, earlierTests } = run;
  const tip = await commitOf(git, root, run.branch ?? run.base);
  const incoming = await commitOf(git, root, source.revision);
  const isTask = source.folder !== undefined;
  const addsNothing = await succeeds(git.runIn(root, "merge-base", "--is-ancestor", incoming, tip));
  // A task that adds nothing is still tested: the start may have skipped the tests, or its seat committed onto the branch.
  // So is a branch that was moved by hand, or it would count as tested from here on.
  if (addsNothing && !isTask && tip === run.tip) return { commit: tip };
  const refusal = isTask && (await refusalOf(git, run, source));
  if (refusal) return { problem: refusal };

  const folder = mergeFolder(root);
  await checkOutAfresh(git, root, folder, tip);
  const conflict = await merge(git, folder, incoming, source.message);
  if (conflict) return { problem: conflict };
  const commit = await commitOf(git, folder, "HEAD");
  // From the last tested commit, since a seat may have committed straight onto the run's branch.
  const tested = run.tip ?? tip;
  const diff = await diffOf(git, root, tested, commit);

  const unfit = await setUpWorktree(git, root, folder, settings.setup);
  // Detected again, since the merge may bring a module that the command so far leaves out.
  const command = (settings.detectsTests && commandFor("test", folder)) || settings.walk.testCommand;
  const failure = unfit ?? (await runTests(folder, command));
  if (failure)
    return { problem: `On the merged code: ${failure}`, isShared: isTask && (await fails(git, run, tested)) };
  const stale = await staleLocks(git, folder, diff);
  if (stale) return { problem: `On the merged code: ${stale}` };
  if (!isTask) return { commit, tests: { command, earlier: earlierTests, dropped: [] } };

  const isAccepted = source.accepted === incoming;
  const comparison = isAccepted ? { earlier: null } : await runEarlierTests(git, run, tested, { commit, command });
  if (comparison.failure) return { objection: comparison.failure, incoming };
  return { commit, tests: { command, earlier: comparison.earlier, dropped: await droppedTests(diff) } };
}

/** Why a task's branch must not be merged as it is, by what only the machine that has its worktree can see. */
export async function refusalOf(git: Git, run: Run, source: Pick<MergeSource, "revision" | "folder">) {
  const tip = await commitOf(git, run.root, run.branch ?? run.base);
  return (await strayWork(git, source, tip)) ?? (await committedCopies(git, run, tip, source.revision));
}

/** A commit that once passed can fail today, by the date, a registry or a service. */
async function fails(git: Git, { root, settings }: Run, commit: string): Promise<boolean> {
  const folder = mergeFolder(root);
  await checkOutAfresh(git, root, folder, commit);
  const unfit = await setUpWorktree(git, root, folder, settings.setup);
  return (unfit ?? (await runTests(folder, settings.walk.testCommand))) !== undefined;
}

/** Work that a merge of the task's branch would leave behind, while the task counted as finished. */
async function strayWork(git: Git, { folder, revision }: Pick<MergeSource, "revision" | "folder">, tip: string) {
  if (!folder || !fs.existsSync(folder)) return undefined;
  const strayCommit = (await git.runIn(folder, "rev-list", "-1", "HEAD", "--not", revision, tip, "--")).trim();
  if (strayCommit)
    return `Its worktree has commits that ${revision} lacks. Bring them there: git switch ${revision} && git merge ${strayCommit}`;
  const addsNothing = await succeeds(git.runIn(folder, "merge-base", "--is-ancestor", revision, tip));
  if (addsNothing && (await changedFiles(git, folder)).length > 0)
    return "Its branch has no new commit, and its worktree has changes. Commit them, or remove them.";
  return undefined;
}

/** Every commit counts, since a secret that a later one deletes is still in the history. */
async function committedCopies(git: Git, { root, branch }: Run, tip: string, incoming: string) {
  const included = new Set(await includedFiles(git, root));
  if (included.size === 0) return undefined;
  const flags = ["-z", "--format=", "--name-only", "--no-renames", "--diff-filter=A", "-c"];
  const added = await listedBy(git, root, "log", ...flags, `${tip}..${incoming}`, "--");
  const files = [...new Set(added)].filter((file) => included.has(file)).join(", ");
  if (!files) return undefined;
  return `Its commits hold ${files}, which the user keeps out of git. Take that out of the history: git reset --soft $(git merge-base HEAD ${branch}), then git rm --cached, and commit again.`;
}

/** Returns why it failed, if it did. */
async function merge(git: Git, folder: string, commit: string, message: string): Promise<string | undefined> {
  try {
    await git.runIn(folder, "merge", "--no-ff", "--no-verify", "-m", message, commit);
  } catch (error) {
    const conflicts = await listedBy(git, folder, "diff", "--name-only", "-z", "--diff-filter=U");
    return conflicts.length > 0 ? `There is a conflict in: ${conflicts.join(", ")}` : messageOf(error);
  }
  // A checkout hook may have built the code from before the merge.
  await git.runIn(folder, "clean", "-ffdx");
  return undefined;
}

/** Cargo, Bundler and others mend a stale lock file in silence, so the tests pass on what was never committed. */
async function staleLocks(git: Git, folder: string, { files }: Diff): Promise<string | undefined> {
  const isNamed = (globs: string[]) => (file: string) => picomatch.isMatch(path.posix.basename(file), globs);
  if (!files.some(isNamed([...MANIFESTS, ...LOCK_FILES]))) return undefined;
  const stale = (await listedBy(git, folder, "diff", "--name-only", "-z")).filter(isNamed(LOCK_FILES));
  if (stale.length === 0) return undefined;
  return `installing or testing rewrote ${stale.join(", ")}, so what is committed there is out of date.`;
}
