import type { Git } from "../api/project.ts";
import { messageOf, UserError } from "../errors.ts";
import type { Repo } from "./locate.ts";

// simple-git drops git's variables unless told. Without the first, `git add` in `commit -a` misses the commit.
const PASSED_ON = [
  "GIT_INDEX_FILE",
  ...["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"],
];

/** The git that plugins get. */
export function gitClient(repo: Repo): Git {
  return {
    dir: repo.gitDir,
    commonDir: repo.commonDir,
    async run(...args) {
      const { simpleGit } = await import("simple-git");
      const git = simpleGit({
        baseDir: repo.root,
        allowEnvironment: PASSED_ON,
        // By default, a command that fails without a word counts as a success.
        errors: (error, { exitCode, stdErr, stdOut }) =>
          error ??
          (exitCode === 0 ? undefined : Buffer.concat([...stdErr, ...stdOut, Buffer.from(` (exit ${exitCode})`)])),
      });
      return git.raw(args).catch((cause: unknown) => {
        const problem = `\`git ${args.join(" ")}\` failed: ${messageOf(cause)}`;
        throw new UserError(problem, "Put that right, and try again.", { cause });
      });
    },
  };
}
