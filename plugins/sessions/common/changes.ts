import { execFileSync } from "node:child_process";
import { messageOf } from "orchestration-kit";

const MAX_FILES = 25;

/** Runs git in any worktree, where `project.git` keeps to its own. Any exit code but 0 throws. */
export function git(folder: string, ...args: string[]): string {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 } as const;
  return execFileSync("git", ["--no-optional-locks", "-c", "core.quotePath=false", ...args], options).trimEnd();
}

/** As lines of `git status --short`. */
export const changedFiles = (folder: string): string[] =>
  git(folder, "status", "--porcelain", "--untracked-files=normal").split("\n").filter(Boolean);

/** Where the work stands, for a session that has not seen it. */
export function describeWorktree(folder: string): string {
  try {
    return describe(folder, changedFiles(folder));
  } catch (error) {
    // The note that goes with this matters more.
    return `The branch and the changed files are unknown: ${messageOf(error)}`;
  }
}

function describe(folder: string, files: string[]): string {
  return [
    `Branch: ${git(folder, "branch", "--show-current") || "none (detached)"}`,
    files.length > 0 ? "Changed files, not yet committed:" : "Changed files: none, all is committed.",
    ...files.slice(0, MAX_FILES),
    ...(files.length > MAX_FILES ? [`and ${files.length - MAX_FILES} more`] : []),
  ].join("\n");
}
