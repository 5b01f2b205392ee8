import fs from "node:fs";
import path from "node:path";
import { attempt } from "../files.ts";

export interface Repo {
  root: string;
  gitDir: string;
  commonDir: string;
}

/** The worktree that holds a folder. It reads git's own files, since the gate cannot afford to start a process. */
export function locateRepo(folder: string): Repo | undefined {
  for (const root of ancestors(fs.realpathSync.native(folder))) {
    const gitDir = gitDirOf(root);
    if (gitDir)
      return { root, gitDir, commonDir: path.resolve(gitDir, firstLine(path.join(gitDir, "commondir")) ?? ".") };
  }
  return undefined;
}

/** HEAD's commit, where plain files name it. If not, as after `git pack-refs` or with reftable, git must be asked. */
export function plainHead({ gitDir, commonDir }: Repo): string | undefined {
  const head = firstLine(path.join(gitDir, "HEAD"));
  const branch = head && /^ref: (refs\/heads\/.+)/.exec(head)?.[1];
  const commit = branch ? firstLine(path.join(commonDir, branch)) : head;
  return commit && /^[\da-f]{40,}$/.test(commit) ? commit : undefined;
}

/** The folder itself, then each one above it. */
export function* ancestors(folder: string): Generator<string> {
  yield folder;
  if (path.dirname(folder) !== folder) yield* ancestors(path.dirname(folder));
}

function gitDirOf(root: string): string | undefined {
  const dotGit = path.join(root, ".git");
  const stats = attempt(() => fs.statSync(dotGit, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  const target = stats.isDirectory() ? dotGit : firstLine(dotGit)?.replace(/^gitdir: /, "");
  const gitDir = target && path.resolve(root, target);
  return gitDir && fs.existsSync(path.join(gitDir, "HEAD")) ? fs.realpathSync.native(gitDir) : undefined;
}

function firstLine(file: string): string | undefined {
  return fs.existsSync(file) ? attempt(() => fs.readFileSync(file, "utf8").split(/\r?\n/)[0]) : undefined;
}
