import path from "node:path";
import { attempt } from "../../core/files.ts";
import { locateRepo } from "../../core/git/locate.ts";

/** The repo's main checkout if the folder is in a linked worktree, and otherwise the folder itself. */
export function mainCheckoutOr(folder: string): string {
  const repo = attempt(() => locateRepo(folder));
  const isLinked = repo && repo.gitDir !== repo.commonDir && path.basename(repo.commonDir) === ".git";
  return isLinked ? path.dirname(repo.commonDir) : folder;
}
