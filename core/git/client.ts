// Runs git through simple-git. Only the calls that every commit and query waits for use `pipe.ts` instead.
import type { Git } from "../api/project.ts";
import { messageOf, UserError } from "../errors.ts";
import { programPath } from "../programs.ts";
import type { Repo } from "./locate.ts";

interface RunOptions {
  /** Exit codes besides 0 that are an answer and no failure, as 1 is from `git config --get`. */
  answers?: number[];
  /** Uses the index that a running `git commit` has prepared. Otherwise `git add` in `commit -a` misses the commit. */
  staged?: boolean;
}

export async function runGit(folder: string, args: string[], { answers = [], staged }: RunOptions = {}) {
  const { simpleGit } = await import("simple-git");
  // A hook inherits these from git, and they would override the folder that we chose.
  const withheld = ["GIT_DIR", "GIT_WORK_TREE", ...(staged ? [] : ["GIT_INDEX_FILE"])];
  try {
    const git = simpleGit({
      baseDir: folder,
      binary: programPath("git"),
      // simple-git guards servers against their callers, so it hides git's variables and refuses many settings. Ours
      // are the user's own, and without them git would read another config than it does in the user's shell.
      allowEnvironment: Object.keys(process.env).filter((name) => name.startsWith("GIT_") && !withheld.includes(name)),
      allowConfig: ["*"],
      unsafe: { allowUnsafeConfigEnvCount: true, allowAbbreviatedOptions: true, allowUnsafeCustomBinary: true },
      // By default it gives up on the output 50 ms after git's exit, and in a busy process returns none.
      completion: { onClose: true, onExit: 5000 },
      // By default, a command that fails without a word counts as a success.
      errors(error, { exitCode, stdErr, stdOut }) {
        if (exitCode === 0 || answers.includes(exitCode)) return undefined;
        return error ?? Buffer.concat([...stdErr, ...stdOut, Buffer.from(` (exit ${exitCode})`)]);
      },
    });
    return await git.raw(args);
  } catch (cause) {
    const problem = `\`git ${args.join(" ")}\` failed: ${messageOf(cause)}`;
    throw new UserError(problem, "Put that right, and try again.", { cause });
  }
}

export const isIgnored = async (root: string, file: string): Promise<boolean> =>
  (await runGit(root, ["check-ignore", "--", file], { answers: [1] })) !== "";

/** The git that plugins get. */
export function gitClient(repo: Repo): Git {
  return {
    dir: repo.gitDir,
    commonDir: repo.commonDir,
    run: (...args) => runGit(repo.root, args, { staged: true }),
    runIn: (folder, ...args) => runGit(folder, args),
  };
}
