// Where the client compacts. It tells hooks the model's window, but works within a smaller one.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../core/files.ts";
import { asObject, asText, type JsonObject, parseObject } from "../agent/json.ts";
import { globalSettingsFile, settingsFiles } from "./registration.ts";

/** The client compacts this far short of its working window. */
export const RESERVE = 33_000;
/** As observed with a model of 1,000,000. An account with a larger one only hands over sooner than it had to. */
const WORKING_WINDOW = 400_000;
/** Hooks cannot see the client's flags, so a session that we launch is told its window here too. */
export const WINDOW_VARIABLE = "ORCH_COMPACT_WINDOW";

/** The client's own variables, which beat its flags and settings. Hooks inherit them. */
export const CLIENT_WINDOW = "CLAUDE_CODE_AUTO_COMPACT_WINDOW";
export const CLIENT_PERCENTAGE = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE";

export function compactsAt(payload: JsonObject): number {
  const model = positive(asObject(payload.context_window).context_window_size) ?? Infinity;
  const given = positive(process.env[CLIENT_WINDOW]) ?? positive(process.env[WINDOW_VARIABLE]);
  const trigger = Math.min(model, given ?? configuredWindow(payload)) - RESERVE;
  // The client's docs do not say what this is a percentage of. The smallest candidate cannot make a handoff late.
  const percentage = Math.min(positive(process.env[CLIENT_PERCENTAGE]) ?? 100, 100);
  return Math.floor((trigger * percentage) / 100);
}

const positive = (value: unknown): number | undefined => (Number(value) > 0 ? Number(value) : undefined);

function configuredWindow(payload: JsonObject): number {
  const settings = effectiveSettings(process.env.CLAUDE_PROJECT_DIR || asText(payload.cwd) || ".");
  return settings.autoCompactEnabled === false ? 1_000_000 : (positive(settings.autoCompactWindow) ?? WORKING_WINDOW);
}

/** The top-level keys of the user's and the project's settings, the later winning. */
export function effectiveSettings(root: string): JsonObject {
  return Object.assign({}, ...eachSettings(root));
}

/** Where an administrator's settings are, which win over all others. */
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

function managedFiles(): string[] {
  const folder = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code";
  const dropIns = path.join(folder, "managed-settings.d");
  const names = (fs.existsSync(dropIns) && attempt(() => fs.readdirSync(dropIns))) || [];
  return [
    path.join(folder, "managed-settings.json"),
    ...names
      .filter((name) => name.endsWith(".json"))
      .sort()
      .map((name) => path.join(dropIns, name)),
    // The client's copy of the settings that an organisation's server gave it.
    path.join(path.dirname(globalSettingsFile()), "remote-settings.json"),
  ];
}

/** What each settings file holds. One that cannot be read holds nothing. */
export function eachSettings(root: string): JsonObject[] {
  const files = [...settingsFiles(root), ...managedFiles()].filter((file) => fs.existsSync(file));
  // Trimming takes a byte order mark off too.
  return files.map((file) => parseObject(attempt(() => fs.readFileSync(file, "utf8").trim()) ?? ""));
}
