import { type Git, messageOf } from "orchestration-kit";

const MAX_FILES = 25;
/** An agent may be committing in that worktree, and would fail if our `git status` held the index's lock. */
export const STATUS = ["--no-optional-locks", "-c", "core.quotePath=false", "status", "--porcelain"];

/** As lines of `git status --short`. */
export async function changedFiles(git: Git, folder: string): Promise<string[]> {
  const status = await git.runIn(folder, ...STATUS, "--untracked-files=normal");
  return status.split("\n").filter(Boolean);
}

/** Empty on a detached commit. */
export const currentBranch = async (git: Git, folder: string): Promise<string> =>
  (await git.runIn(folder, "branch", "--show-current")).trim();

/** Where the work stands, for a session that has not seen it. */
export async function describeWorktree(git: Git, folder: string): Promise<string> {
  try {
    const [branch, files] = await Promise.all([currentBranch(git, folder), changedFiles(git, folder)]);
    return [
      `Branch: ${branch || "none (detached)"}`,
      files.length > 0 ? "Changed files, not yet committed:" : "Changed files: none, all is committed.",
      ...files.slice(0, MAX_FILES),
      ...(files.length > MAX_FILES ? [`and ${files.length - MAX_FILES} more`] : []),
    ].join("\n");
  } catch (error) {
    // This text goes with a handoff note, which must be delivered even when git fails.
    return `The branch and the changed files are unknown: ${messageOf(error)}`;
  }
}

/** The entries that a git command prints with `-z`. */
export const listedBy = async (git: Git, folder: string, ...args: string[]): Promise<string[]> =>
  (await git.runIn(folder, ...args)).split("\0").filter(Boolean);

export const commitOf = async (git: Git, folder: string, revision: string): Promise<string> =>
  (await git.runIn(folder, "rev-parse", "--verify", revision)).trim();

export const succeeds = (call: Promise<unknown>): Promise<boolean> =>
  call.then(
    () => true,
    () => false,
  );
