// Plain pipes to git, for the snapshot that every commit and query takes, and for the trust check, which a hook waits for.
// simple-git takes longer to load than these commands take to run, and waits 50 ms after one that prints nothing. All
// other calls go through `client.ts`.
import { spawn, spawnSync } from "node:child_process";
import { UserError } from "../errors.ts";
import { programPath } from "../programs.ts";

export interface PipeOptions {
  input?: string;
  /** Reads the index that a running `git commit` has prepared, in place of the worktree's own. */
  staged?: boolean;
  /** Milliseconds after which git is ended, and the call fails. */
  timeout?: number;
}

function settings(root: string, { staged, timeout }: PipeOptions) {
  // A hook inherits these from git, and they would override the folder that we chose.
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE, ...inherited } = process.env;
  const env = {
    ...inherited,
    ...(staged && GIT_INDEX_FILE && { GIT_INDEX_FILE }),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
  };
  return { cwd: root, env, timeout, windowsHide: true };
}

function failure(args: string[], stderr: Buffer | undefined, error?: Error): UserError {
  const problem = `\`git ${args[0]}\` failed: ${stderr?.toString().trim() || error?.message}`;
  return new UserError(problem, "Check that `git status` works here, then try again.");
}

export function tryGit(root: string, args: string[], options: PipeOptions = {}) {
  return spawnSync(programPath("git"), args, { ...settings(root, options), input: options.input, maxBuffer: 2 ** 31 });
}

export function pipeGit(root: string, args: string[], options?: PipeOptions): Buffer {
  const { status, stdout, stderr, error } = tryGit(root, args, options);
  if (status !== 0) throw failure(args, stderr, error);
  return stdout;
}

/** For a command that takes long enough to do something else meanwhile. */
export function startGit(root: string, args: string[], options: Omit<PipeOptions, "input"> = {}): Promise<Buffer> {
  const child = spawn(programPath("git"), args, { ...settings(root, options), stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk) => stdout.push(chunk));
  child.stderr.on("data", (chunk) => stderr.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(failure(args, undefined, error)));
    child.on("close", (status) =>
      // For `git grep`, 1 means that nothing matches.
      status === 0 || (status === 1 && args[0] === "grep")
        ? resolve(Buffer.concat(stdout))
        : reject(failure(args, Buffer.concat(stderr))),
    );
  });
}
