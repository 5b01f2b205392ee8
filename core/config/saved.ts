// The config as plain data, so that hot paths need not transpile or run it.
import fs from "node:fs";
import type { HookName } from "../api/hooks.ts";
import { attempt, fingerprint } from "../files.ts";
import { buildId } from "../package.ts";
import type { CommentSyntaxes } from "../pipeline/write/stamp.ts";
import type { StateFolder } from "../state.ts";

export interface PluginRecord {
  name: string;
  identity: string;
  /** Set for a built-in plugin whose options are plain data. Any other plugin comes from running the config. */
  options?: object;
  taps: HookName[];
  threads: boolean;
  /** The first word of each of its commands. */
  commands: string[];
}

export interface Settings {
  file?: string;
  /** The presets that the config names. */
  presets: string[];
  /** The names of those that the config defines. The presets themselves are code, and come from running it. */
  ownPresets: string[];
  include?: string[];
  exclude: string[];
  generated?: string[];
  tests?: string[];
  disable: string[];
  plugins: PluginRecord[];
  comments: CommentSyntaxes;
  /** Changes whenever any of the above, or any plugin's code, does. */
  hash: string;
  /** Set when these are the last trusted settings, and not those of the working tree: what to tell the user. */
  heldBack?: string;
}

interface Saved {
  build: string;
  root: string;
  watched: [file: string, fingerprint: string][];
  settings: Settings;
}

const NAME = "config.json";

const statOf = (file: string) => attempt(() => fs.statSync(file, { throwIfNoEntry: false }));
const isCurrent = (watched: Saved["watched"]) => watched.every(([file, print]) => fingerprint(statOf(file)) === print);

export function loadSettings(state: StateFolder, root: string): Settings | undefined {
  const saved = state.readJson<Saved>(NAME);
  if (saved?.build !== buildId() || saved.root !== root) return undefined;
  return isCurrent(saved.watched) ? saved.settings : undefined;
}

/** The files that the saved settings were made from, or would be if they existed. */
export function watchedFiles(state: StateFolder): { file: string; exists: boolean }[] | undefined {
  const watched = state.readJson<Saved>(NAME)?.watched;
  return watched && isCurrent(watched) ? watched.map(([file, print]) => ({ file, exists: print !== "" })) : undefined;
}

/** @param since When reading began. If a file has changed since, the settings may be behind it, and are not saved. */
export function saveSettings(state: StateFolder, root: string, settings: Settings, files: string[], since: number) {
  const stats = [...new Set(files)].map((file) => [file, statOf(file)] as const);
  // A time in the future comes from a wrong clock. Taken for an edit, it would keep the settings from ever being saved.
  const hasChanged = stats.some(([, stat]) => stat && stat.ctimeMs >= since && stat.ctimeMs <= Date.now());
  if (hasChanged) return;
  const watched = stats.map(([file, stat]): [string, string] => [file, fingerprint(stat)]);
  state.write(NAME, stringifyPlain({ build: buildId(), root, watched, settings } satisfies Saved));
}

/** Whether `stringifyPlain` keeps a value as it is. */
export function isPlainData(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value) || value === Infinity;
  if (typeof value !== "object" || value === null) return !["function", "symbol", "bigint"].includes(typeof value);
  const isContainer = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isContainer && Object.values(value).every(isPlainData);
}

/** JSON would turn `Infinity`, a natural value for a limit, into null. This writes 1e999, which parses back to it. */
export function stringifyPlain(value: unknown): string {
  const json = JSON.stringify(value, (_, item) => (item === Infinity ? "\0Infinity" : item));
  return json.replaceAll('"\\u0000Infinity"', "1e999");
}
