// lefthook looks for its local config in each worktree, and git copies no ignored file into a new one.
import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { ensureFile, isPresent, listFolder, readText } from "./disk.ts";
import { LOCAL_FOLDER } from "./local.ts";

export const LOCAL_CONFIG = "lefthook-local.yml";
const MASTER_COPY = `${LOCAL_FOLDER}/${LOCAL_CONFIG}`;
/** Fires when a worktree is made, and before any commit. Unlike post-checkout, it is never lefthook's to run. */
const HOOK = "post-index-change";
const SCRIPT = `#!/bin/sh
# Written by \`orch init\`, removed by \`orch uninstall git\`. Gives each worktree our entries for lefthook.
for file in lefthook-local.* .lefthook-local.* .config/lefthook-local.*; do [ ! -e "$file" ] || exit 0; done
[ -e .git ] && cp "$(git rev-parse --git-common-dir)/${MASTER_COPY}" . 2>/dev/null
exit 0
`;

/** The main worktree and every linked one that is still there. */
export function worktreeRoots({ root, commonDir }: Repo): string[] {
  const registry = path.join(commonDir, "worktrees");
  const dotGits = listFolder(registry).map((name) => {
    const entry = path.join(registry, name);
    return path.resolve(entry, readText(path.join(entry, "gitdir")).trim());
  });
  const present = [commonDir, ...dotGits].filter((file) => path.basename(file) === ".git" && fs.existsSync(file));
  return [...new Set([root, ...present.map((file) => path.dirname(file))])];
}

/** Returns false where the user has a hook of that name, which is left alone. */
export function supplyNewWorktrees(repo: Repo, folder: string, config: string): boolean {
  const file = path.join(folder, HOOK);
  if (isPresent(file) && !isOurScript(file)) return false;
  ensureFile(path.join(repo.commonDir, MASTER_COPY), config);
  ensureFile(file, SCRIPT, 0o755);
  return true;
}

export function stopSupplying(folder: string): void {
  if (isOurScript(path.join(folder, HOOK))) fs.unlinkSync(path.join(folder, HOOK));
}

const isOurScript = (file: string): boolean => readText(file).includes(MASTER_COPY);
