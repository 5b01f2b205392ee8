// Where the store is. Hooks ask this before they load anything that could open it.
import fs from "node:fs";
import path from "node:path";
import { type Git, type Project, UserError } from "orchestration-kit";

/** Beside the cache and not in it, since the cache may be deleted at any time. */
const FOLDER = "orchestration-sessions";
const FILE = "store.db";

export function gitOf({ git, root }: Project): Git {
  if (git) return git;
  throw new UserError(`${root} is not in a git repo, which is where sessions are recorded.`, "Run `git init` first.");
}

export const storeFolder = (project: Project): string => path.join(gitOf(project).commonDir, FOLDER);

export const storeFile = (project: Project): string => path.join(storeFolder(project), FILE);

export const hasStore = (project: Project): boolean => project.git !== undefined && fs.existsSync(storeFile(project));
