// Turns a git hook into a call on core.
import type { Catalog } from "../../core/api/config.ts";
import { messageOf } from "../../core/errors.ts";
import { locate } from "../../core/location.ts";
import type { Reporter } from "../../core/pipeline/extract/extract-all.ts";
import type { RunRecord } from "../../core/pipeline/write/run-record.ts";
import { Workspace } from "../../core/workspace.ts";

/** The hook scripts stop git for this exit code and for no other, so that a crash of ours cannot. */
const REFUSED = 3;

export interface GitHookOptions extends Reporter {
  catalog: Catalog;
  /** Called once per commit, with the maps that it got. */
  stamped(run: RunRecord): void;
}

/** Returns the exit code. */
export async function runGitHook(hook: string, options: GitHookOptions): Promise<number> {
  // The other hooks fire for commits that someone else wrote.
  const policy = hook === "pre-commit" || hook === "post-commit" ? "run" : "trusted";
  let project: Workspace;
  try {
    project = await Workspace.open(locate(process.cwd()), { ...options, policy });
  } catch (error) {
    // Post-commit follows, and one warning per commit is enough.
    if (hook !== "pre-commit") options.warn(`the maps were not updated. ${messageOf(error)}`);
    return 0;
  }
  if (hook === "pre-commit") return beforeCommit(project);

  try {
    const run = await (await project.pipeline()).generate({ commit: "HEAD" });
    if (hook === "post-commit") options.stamped(run);
  } catch (error) {
    options.warn(messageOf(error));
  }
  if (hook === "post-commit") await project.fire("postCommit", { project });
  return 0;
}

async function beforeCommit(project: Workspace): Promise<number> {
  // Post-commit tries again, and reports a failure that lasts.
  await (await project.pipeline()).generate("staged").catch(() => {});
  const reasons: string[] = [];
  await project.fire("preCommit", { project, refuse: (reason) => void reasons.push(reason) });
  for (const reason of reasons) project.warn(reason);
  return reasons.length > 0 ? REFUSED : 0;
}
