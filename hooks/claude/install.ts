import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../../core/errors.ts";
import { locateRepo, type Repo } from "../../core/git/locate.ts";
import {
  expectNoSymlink,
  type HookGroup,
  keepOutOfGit,
  readSettings,
  type Settings,
  saveSettings,
  withHooks,
} from "../agent/settings.ts";
import {
  globalSettingsFile,
  isOurStatusLine,
  isOurs,
  LOCAL_SETTINGS,
  localSettingsRoot,
  ourHooks,
  ourStatusLine,
} from "./registration.ts";

export interface Change {
  file: string;
  changed: boolean;
  /** Holds the file as it was before, if it was there and has changed. */
  backup?: string;
}

/** @param worktree Absent for the global settings. */
export async function installClaudeHooks(
  worktree: Repo | undefined,
  { statusLine = false } = {},
): Promise<Change & { verified: string[] }> {
  const repo = worktree && holderOfSettings(worktree);
  const hooks = ourHooks();
  const change = edit(repo, (settings, displaced) => {
    const isThere = isOurStatusLine(settings.statusLine);
    if (statusLine && !isThere) keepStatusLine(displaced, settings.statusLine);
    return { ...withHooks(settings, hooks, isOurs), ...((statusLine || isThere) && { statusLine: ourStatusLine() }) };
  });
  removeLeftover(worktree, repo);
  if (repo) await keepOutOfGit(repo, LOCAL_SETTINGS);
  for (const [event, group] of Object.entries(hooks)) verify(event, group);
  return { ...change, verified: Object.keys(hooks) };
}

export function uninstallClaudeHooks(worktree: Repo | undefined): Change {
  const repo = worktree && holderOfSettings(worktree);
  const change = removeFrom(repo);
  const leftover = removeLeftover(worktree, repo);
  return !change.changed && leftover?.changed ? leftover : change;
}

const holderOfSettings = (worktree: Repo): Repo => locateRepo(localSettingsRoot(worktree.root)) ?? worktree;

/** Version 0.1.0 wrote to a linked worktree's own settings, which only other clients read. */
function removeLeftover(worktree: Repo | undefined, holder: Repo | undefined): Change | undefined {
  return worktree?.root === holder?.root ? undefined : removeFrom(worktree);
}

function removeFrom(repo: Repo | undefined): Change {
  return edit(repo, (settings, displaced) => ({
    ...withHooks(settings, {}, isOurs),
    ...(isOurStatusLine(settings.statusLine) && { statusLine: readSettings(displaced).settings.statusLine }),
  }));
}

/** The user's own status line waits in a file of its own, to come back when ours is uninstalled. */
function keepStatusLine(file: string, statusLine: Settings["statusLine"]): void {
  fs.rmSync(file, { force: true });
  if (!statusLine) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify({ statusLine }));
}

function edit(repo: Repo | undefined, change: (settings: Settings, displaced: string) => Settings): Change {
  const file = repo ? path.join(repo.root, LOCAL_SETTINGS) : globalSettingsFile();
  if (repo) expectNoSymlink(file);
  const backup = repo ? path.join(repo.gitDir, "orchestration", "settings.local.json.backup") : `${file}.orch-backup`;
  const current = readSettings(file);
  const changed = saveSettings(current, change(current.settings, `${backup}-statusline`), backup);
  return { file, changed, ...(changed && current.text !== undefined && { backup }) };
}

/** Runs a hook as the client would. It has no session, so it starts no task and uses up no handoff. */
function verify(event: string, { hooks }: HookGroup): void {
  const shell = process.platform === "win32" ? "powershell.exe" : true;
  for (const { command = "" } of hooks) {
    const input = JSON.stringify({ hook_event_name: event, cwd: os.tmpdir() });
    const { status, stderr, error } = spawnSync(command, { shell, input, encoding: "utf8", timeout: 20_000 });
    if (status === 0) continue;
    throw new UserError(
      `the ${event} hook is registered, but does not run: ${error?.message ?? stderr.trim()}`,
      "Reinstall orchestration-kit, then run `orch install claude` again.",
    );
  }
}
