// Where the store is. Hooks ask this before they load anything that could open it.
import fs from "node:fs";
import path from "node:path";
import { type Git, type Project, UserError } from "orchestration-kit";

/** Beside the cache and not in it, since the cache may be deleted at any time. */
const FOLDER = "orchestration-sessions";
export const STORE_FILE = "store.db";

export function gitOf({ git, root }: Project): Git {
  if (git) return git;
  throw new UserError(`${root} is not in a git repo, which is where sessions are recorded.`, "Run `git init` first.");
}

/** For a seat on a worker, the folder of its task's own store. Not in another repo, where its tests may be at work. */
export function taskStoreFolder({ git }: Project): string | undefined {
  const { ORCH_TASK_STORE, ORCH_REPO } = process.env;
  return ORCH_REPO === git?.commonDir ? ORCH_TASK_STORE : undefined;
}

export const storeFolder = (project: Project): string =>
  taskStoreFolder(project) ?? path.join(gitOf(project).commonDir, FOLDER);

export const storeFile = (project: Project): string => path.join(storeFolder(project), STORE_FILE);

export const hasStore = (project: Project): boolean => project.git !== undefined && fs.existsSync(storeFile(project));
