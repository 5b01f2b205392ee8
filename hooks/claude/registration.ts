// Where Claude Code keeps the settings that register our hooks.
import os from "node:os";
import path from "node:path";
import { mainCheckoutOr } from "../agent/main-checkout.ts";
import { mentions } from "../agent/scope.ts";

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
