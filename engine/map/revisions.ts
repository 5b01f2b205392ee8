// The git side of comparing two maps.
import { type Git, type Project, UserError } from "orchestration-kit";

export function gitOf({ git, root }: Project): Git {
  if (!git) throw new UserError(`${root} is not in a git repo.`, "Run this inside one.");
  return git;
}

export const commitOf = (git: Git, revision: string): Promise<string | undefined> =>
  git.run("rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`).then(
    (sha) => sha.trim(),
    // If git cannot work here at all, this throws the real cause, and the revision is not blamed.
    () => git.run("rev-parse", "--git-dir").then(() => undefined),
  );

/** Where HEAD left a revision, so that what has happened on that branch since is not taken for HEAD's doing. */
export async function forkPoint(git: Git, revision: string): Promise<string> {
  const commit = await commitOf(git, revision);
  if (!commit) {
    throw new UserError(
      `git knows no commit ${JSON.stringify(revision)}.`,
      "Name a branch, a tag or a sha that this clone has. A shallow clone may need `git fetch --unshallow`.",
    );
  }
  return (await git.run("merge-base", commit, "HEAD").catch(() => commit)).trim();
}
