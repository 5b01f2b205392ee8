// Reads and edits a client's JSON settings, keeping everything in them that is not ours.
import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf, UserError } from "../../core/errors.ts";
import { lstat, writeAtomic } from "../../core/files.ts";
import { isIgnored } from "../../core/git/client.ts";
import type { Repo } from "../../core/git/locate.ts";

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

/** Tells our entries from the user's. Each client has its own way to write a command. */
type IsOurs = (entry: HookEntry) => boolean;

export interface Settings {
  hooks?: Record<string, HookGroup[]>;
  statusLine?: HookEntry;
  disableAllHooks?: boolean;
  [key: string]: unknown;
}

export interface SettingsFile {
  file: string;
  /** `undefined` where there is no such file. */
  text: string | undefined;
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
    return { file, text, settings };
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return { file, text: undefined, settings: {} };
    const remedy = "Mend it, and try again. It must be plain JSON, with no comments.";
    throw new UserError(`${file} cannot be read as settings: ${messageOf(cause)}.`, remedy, { cause });
  }
}

/** The settings with our hooks, of any version, replaced by these. */
export function withHooks(settings: Settings, ours: Record<string, HookGroup>, isOurs: IsOurs): Settings {
  const hooks: Record<string, HookGroup[]> = {};
  for (const event of new Set([...Object.keys(settings.hooks ?? {}), ...Object.keys(ours)])) {
    const before = settings.hooks?.[event] ?? [];
    const groups = before.flatMap((group) => withoutOurs(group, isOurs));
    const place = before.findIndex((group) => entriesIn(group).some(isOurs));
    if (ours[event]) groups.splice(place < 0 ? groups.length : place, 0, ours[event]);
    if (groups.length > 0 || place < 0) hooks[event] = groups;
  }
  const { hooks: before, ...rest } = settings;
  const isEmptied = Object.keys(hooks).length === 0 && (!before || Object.keys(before).length > 0);
  return isEmptied ? rest : { ...settings, hooks };
}

/** The user may have written a group in any shape. */
export const entriesIn = (group: HookGroup): HookEntry[] => (Array.isArray(group?.hooks) ? group.hooks : []);

function withoutOurs(group: HookGroup, isOurs: IsOurs): HookGroup[] {
  if (!entriesIn(group).some(isOurs)) return [group];
  const hooks = group.hooks.filter((entry) => !isOurs(entry));
  return hooks.length > 0 ? [{ ...group, hooks }] : [];
}

/** Writes only if something differs. What was there goes to `backup` first. Returns whether it wrote. */
export function saveSettings({ file, text, settings: before }: SettingsFile, after: Settings, backup: string): boolean {
  if (JSON.stringify(before) === JSON.stringify(after)) return false;
  try {
    // People link their global settings into a dotfiles repo, and the link should survive.
    const target = text === undefined ? file : fs.realpathSync(file);
    const mode = text === undefined ? undefined : fs.statSync(target).mode & 0o777;
    for (const folder of [target, backup].map(path.dirname)) fs.mkdirSync(folder, { recursive: true });
    if (text !== undefined) writeAtomic(backup, text, { mode });
    const json = `${JSON.stringify(after, null, /^[ \t]+/m.exec(text ?? "")?.[0] ?? 2)}\n`;
    writeAtomic(target, text?.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json, { mode });
    return true;
  } catch (cause) {
    throw new UserError(`${file} could not be written: ${messageOf(cause)}.`, "Make it writable, and try again.", {
      cause,
    });
  }
}

/** A repo can supply a symlink in place of its settings, which would have us write anywhere on the machine. */
export function expectNoSymlink(file: string): void {
  const link = [path.dirname(file), file].find((part) => lstat(part)?.isSymbolicLink());
  if (!link) return;
  throw new UserError(`${link} is a symlink, and orch writes through none in a repo.`, "Replace it, or use --global.");
}

/** Installed hooks hold this machine's paths, which must not be committed. */
export async function keepOutOfGit(repo: Repo, file: string): Promise<void> {
  if (await isIgnored(repo.root, file)) return;
  fs.mkdirSync(path.join(repo.commonDir, "info"), { recursive: true });
  fs.appendFileSync(path.join(repo.commonDir, "info", "exclude"), `\n/${file}\n`);
}
