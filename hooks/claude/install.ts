import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../../core/errors.ts";
import { locateRepo, type Repo } from "../../core/git/locate.ts";
import { readExactly } from "../agent/install/files.ts";
import { install, uninstall } from "../agent/install/install.ts";
import { keepPrivately, stateFolder } from "../agent/install/receipt.ts";
import { mainCheckoutOr } from "../agent/main-checkout.ts";
import type { HookGroup } from "../agent/settings.ts";
import { ourHooks } from "./registration.ts";
import { claudeHooks, displacedFileOf, settingsFileOf } from "./setup.ts";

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
  const change = await withBackup(repo, () => install(claudeHooks({ statusLine }), repo));
  await removeLeftover(worktree, repo);
  const hooks = ourHooks();
  for (const [event, group] of Object.entries(hooks)) verify(event, group);
  return { ...change, verified: Object.keys(hooks) };
}

export async function uninstallClaudeHooks(worktree: Repo | undefined): Promise<Change> {
  const repo = worktree && holderOfSettings(worktree);
  const change = await removeFrom(repo);
  const leftover = await removeLeftover(worktree, repo);
  return !change.changed && leftover?.changed ? leftover : change;
}

export const holderOfSettings = (worktree: Repo): Repo => locateRepo(mainCheckoutOr(worktree.root)) ?? worktree;

/** Version 0.1.0 wrote to a linked worktree's own settings, which only other clients read. */
async function removeLeftover(worktree: Repo | undefined, holder: Repo | undefined): Promise<Change | undefined> {
  return worktree?.root === holder?.root ? undefined : removeFrom(worktree);
}

async function removeFrom(repo: Repo | undefined): Promise<Change> {
  const change = await withBackup(repo, () => uninstall(claudeHooks(), repo));
  fs.rmSync(displacedFileOf(repo), { force: true });
  return change;
}

async function withBackup(repo: Repo | undefined, edit: () => unknown): Promise<Change> {
  const file = settingsFileOf(repo);
  const before = readExactly(file);
  await edit();
  const changed = readExactly(file) !== before;
  if (!changed || before === undefined) return { file, changed };
  const backup = path.join(stateFolder(repo), `${path.basename(file)}.backup`);
  keepPrivately(backup, before);
  return { file, changed, backup };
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
