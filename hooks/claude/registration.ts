// Our entries in Claude Code's settings.

import os from "node:os";
import path from "node:path";
import { packagePath } from "../../core/package.ts";
import { hookCommand, nodeCommand, wordsOf } from "../agent/command-line.ts";
import { mainCheckoutOr } from "../agent/main-checkout.ts";
import { mentions } from "../agent/scope.ts";
import type { HookEntry, HookGroup } from "../agent/settings.ts";
import { installedPath } from "../installed-path.ts";
import { WATCHED_TOOLS } from "./tools.ts";

const SCRIPT = "claude-hook.cjs";

/** Timeouts are in seconds. A call that searches a map waits for it to be brought up to date. */
const EVENTS: Record<string, { matcher?: string; timeout: number }> = {
  SessionStart: { timeout: 15 },
  SubagentStart: { timeout: 10 },
  UserPromptSubmit: { timeout: 20 },
  PreToolUse: { matcher: WATCHED_TOOLS, timeout: 20 },
  PostToolUse: { matcher: "*", timeout: 10 },
  Stop: { timeout: 10 },
};

/**
 * One group per event. Each command is a whole line: Copilot and Cursor load these settings too and ignore `args`, so
 * they would run a bare `node`, and Copilot denies a tool call whose hook fails.
 *
 * @param options.withArgs The form that version 0.1.0 registered.
 */
export function ourHooks({ withArgs = false } = {}): Record<string, HookGroup> {
  const script = packagePath("dist", "bin", SCRIPT);
  const groups = Object.entries(EVENTS).map(([event, { matcher, timeout }]) => {
    const call = withArgs
      ? { command: process.execPath, args: [script, event] }
      : { command: hookCommand(installedPath("dist", "bin", SCRIPT), event) };
    return [event, { ...(matcher && { matcher }), hooks: [{ type: "command", ...call, timeout }] }];
  });
  return Object.fromEntries(groups);
}

/** Node, the script and its arguments, from an entry of either form. */
export function callOf(entry: HookEntry | undefined): string[] {
  const command = String(entry?.command);
  return Array.isArray(entry?.args) ? [command, ...entry.args.map(String)] : wordsOf(command);
}

function runs(entry: HookEntry | undefined, name: string): boolean {
  const [, script = "", ...rest] = callOf(entry);
  // With more words it is a line of the user's own, such as one that pipes our output on.
  return rest.length <= 1 && script.replaceAll("\\", "/").endsWith(`/dist/bin/${name}`);
}

/** True of any copy of this package, wherever it was installed. */
export const isOurs = (entry: HookEntry | undefined): boolean => runs(entry, SCRIPT);

export function ourStatusLine(): HookEntry {
  return { type: "command", command: nodeCommand(installedPath("dist", "bin", "orch.cjs"), "statusline") };
}

export const isOurStatusLine = (entry: HookEntry | undefined): boolean =>
  runs(entry, "orch.cjs") && callOf(entry)[2] === "statusline";

export const globalSettingsFile = (): string =>
  path.join(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), ".claude"), "settings.json");

export const LOCAL_SETTINGS = ".claude/settings.local.json";

/** The settings of a session that starts in this folder, in the client's order of precedence, lowest first. */
export function settingsFiles(folder: string): string[] {
  // In a linked worktree, the client reads the main checkout's local settings, and not the worktree's own.
  const local = path.join(mainCheckoutOr(folder), LOCAL_SETTINGS);
  return [...new Set([globalSettingsFile(), path.join(folder, ".claude/settings.json"), local])];
}

/** Whether a session runs our hooks from its settings. Those of a team's seat come on its command line. */
export function isInSettings(cwd = "."): boolean {
  const files = settingsFiles(process.env.CLAUDE_PROJECT_DIR || cwd);
  return process.env.ORCH_REPO !== undefined || files.some((file) => mentions(file, /claude-hook\.cjs/));
}
