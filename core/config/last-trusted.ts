// The last config that was allowed to run, kept for the time when the one in the working tree is not.
import fs from "node:fs";
import path from "node:path";
import type { Catalog } from "../api/config.ts";
import { attempt } from "../files.ts";
import type { Location } from "../location.ts";
import { readConfig } from "./read.ts";
import { type ResolvedConfig, resolveConfig } from "./resolve.ts";
import { type Settings, stringifyPlain } from "./saved.ts";

const SETTINGS = "last-trusted.json";
/** A copy of its files, made only if its plugins or presets are code of the user's. */
const COPY = "last-trusted";

const needsCode = ({ plugins, ownPresets }: Settings): boolean =>
  ownPresets.length > 0 || plugins.some(({ options }) => !options);

export function keepAsLastTrusted({ root, records }: Location, settings: Settings, files: string[]): void {
  if (records.readJson<Settings>(SETTINGS)?.hash === settings.hash) return;
  const copy = records.child(COPY).path;
  attempt(() => fs.rmSync(copy, { recursive: true, force: true }));
  if (!records.write(SETTINGS, stringifyPlain(settings)) || !needsCode(settings)) return;
  for (const file of files) {
    const name = path.relative(root, file);
    // The copy lies inside the repo's folder, so it finds installed packages where the original did.
    if (/^\.\.|(?:^|[\\/])node_modules[\\/]/.test(name) || path.isAbsolute(name)) continue;
    attempt(() => fs.cpSync(file, path.join(copy, name), { dereference: true }));
  }
}

/** `isWhole` is false if the user's own plugins could not be loaded from the copy, and so are left out. */
export async function loadLastTrusted(location: Location, catalog: Catalog) {
  // A new worktree starts from what the main one trusted.
  const home = [location.records, location.sharedRecords].find((folder) => folder.read(SETTINGS));
  const last = home?.readJson<Settings>(SETTINGS);
  const fromCopy = home && last && needsCode(last) && (await runCopy(location, home.child(COPY).path, catalog));
  if (fromCopy) return { resolved: fromCopy, isWhole: true };

  const raw = { file: last?.file, value: last ? asData(last, catalog) : {}, sources: [], hash: "", isWhole: true };
  return { resolved: await resolveConfig(location.root, raw, catalog), isWhole: !last || !needsCode(last) };
}

async function runCopy(location: Location, copy: string, catalog: Catalog): Promise<ResolvedConfig | undefined> {
  try {
    // With no repo, only code that has run before is let through, should a package that it imports have changed.
    const raw = await readConfig({ ...location, root: copy, repo: undefined }, catalog, "trusted");
    return raw.file ? await resolveConfig(location.root, raw, catalog) : undefined;
  } catch {
    return undefined;
  }
}

/** A config that gives the same settings, as far as they are plain data. */
function asData(settings: Settings, catalog: Catalog): object {
  const { presets, ownPresets, include, exclude, generated, tests, disable = [], plugins } = settings;
  const isBuiltIn = (name: string) => Object.hasOwn(catalog.plugins, name);
  const builtIn = plugins.filter(({ name }) => isBuiltIn(name));
  return {
    presets: presets.filter((name) => !ownPresets.includes(name)),
    include,
    exclude,
    generated,
    tests,
    disable: disable.filter(isBuiltIn),
    options: Object.fromEntries(builtIn.map(({ name, options = {} }) => [name, options])),
  };
}
