// Turns a git hook into a call on core.
import path from "node:path";
import type { Catalog } from "../../core/api/config.ts";
import { isReplaying, justCommitted, noteOwnCommit } from "../../core/config/approvals.ts";
import { takeNotice } from "../../core/config/notice.ts";
import { messageOf } from "../../core/errors.ts";
import { type Location, locate } from "../../core/location.ts";
import type { Reporter } from "../../core/pipeline/extract/extract-all.ts";
import { STAMP_SCRIPT } from "../../core/pipeline/write/run-record.ts";
import type { Announce } from "../../core/pipeline/write/stamp-script.ts";
import { Workspace } from "../../core/workspace.ts";

/** The hook scripts stop git for this exit code and for no other, so that a crash of ours cannot. */
const REFUSED = 3;

export interface GitHookOptions extends Reporter {
  catalog: Catalog;
  /** Gives the one line that a commit prints. */
  announce: Announce;
  note(line: string): void;
}

/** Returns the exit code. */
export async function runGitHook(hook: string, options: GitHookOptions): Promise<number> {
  let project: Workspace;
  try {
    const location = locate(process.cwd());
    // One that an abandoned commit left knows nothing of what this run may find.
    location.state.remove(STAMP_SCRIPT);
    const policy = isOwnCommit(hook, location) ? "run" : "trusted";
    project = await Workspace.open(location, { ...options, policy });
  } catch (error) {
    // Pre-commit stays silent, since post-commit will meet the same error and one warning per commit is enough.
    if (hook !== "pre-commit") options.warn(`the maps were not updated. ${messageOf(error)}`);
    return 0;
  }
  const notice = takeNotice(project.location, project.configuration.settings, "terminal");
  if (notice) options.warn(notice);
  if (hook === "pre-commit") return beforeCommit(project, options.announce);

  try {
    const run = await (await project.pipeline()).generate({ commit: "HEAD" });
    if (hook === "post-commit") options.note(options.announce(run));
  } catch (error) {
    options.warn(messageOf(error));
  }
  if (hook === "post-commit") await project.fire("postCommit", { project });
  return 0;
}

/** The user's own commit is consent to the config in it. All else that fires a hook may bring someone else's. */
function isOwnCommit(hook: string, location: Location): boolean {
  const { repo } = location;
  if (!repo || (hook !== "pre-commit" && hook !== "post-commit") || isReplaying(repo)) return false;
  // A team's seat is not the user, and has read no config for them. Its tests may commit in repos of their own.
  if (process.env.ORCH_SEAT && process.env.ORCH_REPO === repo.commonDir) return false;
  if (hook === "pre-commit") return true;
  const made = justCommitted(repo);
  if (made) noteOwnCommit(location, made.commit);
  return made !== undefined;
}

async function beforeCommit(project: Workspace, announce: Announce): Promise<number> {
  const { policy, settings } = project.configuration;
  const isTapped = settings.plugins.some(({ taps }) => taps.includes("write") || taps.includes("postCommit"));
  // The script notes the commit as the user's own, which one in the midst of a replay need not be.
  const needsNodeAfter = isTapped || policy !== "run";
  // Post-commit tries again, and reports a failure that lasts.
  await (await project.pipeline()).generateStaged(needsNodeAfter ? undefined : announce).catch(() => {});
  const reasons: string[] = [];
  await project.fire("preCommit", {
    project,
    refuse: (reason) => void reasons.push(reason),
    withheld: (paths) => withheldFromCommitter(project.root, paths),
  });
  for (const reason of reasons) project.warn(reason);
  return reasons.length > 0 ? REFUSED : 0;
}

/** Not by `project.obey`, since the maps that a commit publishes must be whole, and most commits need no rules. */
async function withheldFromCommitter(root: string, paths: readonly string[]): Promise<string[]> {
  const { callingClients, readRulesOf } = await import("../read-rules.ts");
  // Git runs a hook at the root, and names the folder that the command was typed in.
  return readRulesOf(callingClients(), root, [path.resolve(root, process.env.GIT_PREFIX ?? "")])(paths);
}
