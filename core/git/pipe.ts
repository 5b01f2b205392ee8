// Plain pipes to git, for the commit path: simple-git takes longer to load than these commands take to run.
import { spawnSync } from "node:child_process";
import { codeOf, UserError } from "../errors.ts";

export interface PipeOptions {
  input?: string;
  /** Reads the index that a running `git commit` has prepared, in place of the worktree's own. */
  staged?: boolean;
}

export function tryGit(root: string, args: string[], options: PipeOptions = {}) {
  // A hook inherits these from git, and they would override the folder that we chose.
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE, ...inherited } = process.env;
  const env = {
    ...inherited,
    ...(options.staged && GIT_INDEX_FILE && { GIT_INDEX_FILE }),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
  };
  const result = spawnSync("git", args, {
    cwd: root,
    env,
    input: options.input,
    maxBuffer: 2 ** 31,
    windowsHide: true,
  });
  if (codeOf(result.error) === "ENOENT") throw new UserError("git is not on PATH.", "Install git, and try again.");
  return result;
}

export function pipeGit(root: string, args: string[], options?: PipeOptions): Buffer {
  const { status, stdout, stderr, error } = tryGit(root, args, options);
  if (status === 0) return stdout;
  throw new UserError(
    `\`git ${args[0]}\` failed: ${stderr?.toString().trim() || error?.message}`,
    "Check that `git status` works here, then try again.",
  );
}
