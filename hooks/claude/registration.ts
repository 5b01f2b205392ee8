// Our entries in Claude Code's settings.

import os from "node:os";
import path from "node:path";
import { packagePath } from "../../core/package.ts";
import { shellQuote } from "../../core/text.ts";
import type { HookEntry, HookGroup } from "../agent/settings.ts";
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

/** One group per event. The paths are absolute and reach no shell, so the hooks work whatever PATH holds. */
export function ourHooks(): Record<string, HookGroup> {
  const groups = Object.entries(EVENTS).map(([event, { matcher, timeout }]) => {
    const entry = {
      type: "command",
      command: process.execPath,
      args: [packagePath("dist", "bin", SCRIPT), event],
      timeout,
    };
    return [event, { ...(matcher && { matcher }), hooks: [entry] }];
  });
  return Object.fromEntries(groups);
}

/** True of any copy of this package, wherever it was installed. */
export function isOurs(entry: HookEntry | undefined): boolean {
  return String(entry?.args?.[0]).replaceAll("\\", "/").endsWith(`/dist/bin/${SCRIPT}`);
}

/** Unlike a hook, the status line is run by a shell, so its paths are quoted. */
export function ourStatusLine(): HookEntry {
  const paths = [process.execPath, packagePath("dist", "bin", "orch.cjs")];
  const command = paths.map((file) => shellQuote(file, { always: true })).join(" ");
  return { type: "command", command: `${command} statusline` };
}

export const isOurStatusLine = (entry: HookEntry | undefined): boolean =>
  /^'[^']*' '[^']*[\\/]dist[\\/]bin[\\/]orch\.cjs' statusline$/.test(String(entry?.command).replaceAll("'\\''", ""));

export const globalSettingsFile = (): string =>
  path.join(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), ".claude"), "settings.json");

export const LOCAL_SETTINGS = ".claude/settings.local.json";
