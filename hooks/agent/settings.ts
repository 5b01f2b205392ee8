// The shape of hooks in Claude Code's settings, which Codex and Gemini CLI share.
import fs from "node:fs";
import { codeOf, messageOf, UserError } from "../../core/errors.ts";

export interface HookEntry {
  type: string;
  command?: string;
  args?: string[];
  timeout?: number;
}

export interface HookGroup {
  matcher?: string;
  hooks: HookEntry[];
}

export interface Settings {
  hooks?: Record<string, HookGroup[]>;
  statusLine?: HookEntry;
  disableAllHooks?: boolean;
  [key: string]: unknown;
}

export interface SettingsFile {
  file: string;
  settings: Settings;
}

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function readSettings(file: string): SettingsFile {
  try {
    const text = fs.readFileSync(file, "utf8");
    const settings: Settings = JSON.parse(text.replace(/^\uFEFF/, "").trim() || "{}");
    if (!isObject(settings)) throw new Error("it is not a JSON object");
    const { hooks = {} } = settings;
    if (!isObject(hooks) || !Object.values(hooks).every(Array.isArray))
      throw new Error('"hooks" must map events to lists');
    return { file, settings };
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return { file, settings: {} };
    const remedy = "Mend it, and try again. It must be plain JSON, with no comments.";
    throw new UserError(`${file} cannot be read as settings: ${messageOf(cause)}.`, remedy, { cause });
  }
}

/** The user may have written a group in any shape. */
export const entriesIn = (group: HookGroup): HookEntry[] => (Array.isArray(group?.hooks) ? group.hooks : []);
