// Finds the config and runs it. This is the slow path: `saved.ts` keeps its result.
import fs from "node:fs";
import path from "node:path";
import type { Loader, Options } from "cosmiconfig";
import type { Catalog } from "../api/config.ts";
import { isUserError, messageOf, UserError } from "../errors.ts";
import { attempt } from "../files.ts";
import { digest } from "../hash.ts";
import type { Location } from "../location.ts";
import { packagePath } from "../package.ts";
import type { Closure } from "./closure.ts";
import { CONFIG_PLACES } from "./places.ts";
import { prepareCode } from "./run-code.ts";

/** `trusted` runs only code that has already run on this clone. `none` takes the defaults. */
export type ConfigPolicy = "run" | "trusted" | "none";

export interface RawConfig {
  /** Relative to the root. */
  file?: string;
  value: unknown;
  /** Every file that it was made from. */
  sources: string[];
  hash: string;
}

const TRUSTED = "trusted-configs";
const MANIFEST = "package.json";

/** The file that holds the config, relative to the root. It runs no code and parses no config, so a broken one is found. */
export async function findConfig(root: string): Promise<string | undefined> {
  // An empty stand-in for each config, since the search would follow a real one's `$import` and hide any failure.
  const peek: Loader = (file, text) => {
    if (path.basename(file) !== MANIFEST) return {};
    const hasConfig = attempt(() => JSON.parse(text).orchestration) !== undefined;
    return hasConfig ? { orchestration: {} } : {};
  };
  const loaders = Object.fromEntries(CONFIG_PLACES.map((place) => [path.extname(place) || "noExt", peek]));
  const explorer = await createExplorer({ searchPlaces: CONFIG_PLACES, ignoreEmptySearchPlaces: false, loaders });
  const result = await explorer.search(root);
  const found = result ? path.basename(result.filepath) : MANIFEST;
  // The search passes over a file that it may not read. Using the defaults in its place would hide that from the user.
  const unreadable = CONFIG_PLACES.slice(0, CONFIG_PLACES.indexOf(found)).find((place) =>
    fs.existsSync(path.join(root, place)),
  );
  return unreadable ?? (found === MANIFEST && !result?.config ? undefined : found);
}

export async function readConfig(location: Location, catalog: Catalog, policy: ConfigPolicy): Promise<RawConfig> {
  const file = policy === "none" ? undefined : await findConfig(location.root);
  if (!file) return { value: {}, sources: [], hash: "" };

  const { defaultLoaders } = await import("cosmiconfig");
  const sources: string[] = [];
  const hashes: string[] = [];
  const data =
    (extension: ".json" | ".yaml"): Loader =>
    (source, text) => {
      sources.push(source);
      hashes.push(digest(text));
      return defaultLoaders[extension](source, text.replace(/^\uFEFF/, ""));
    };
  // Trust is checked here, and not by the file's name, because a JSON config can `$import` code.
  const code: Loader = async (source, text) => {
    const { closure, run } = await prepareCode(source, text, location, await catalog.modules());
    sources.push(...closure.files);
    hashes.push(closure.hash);
    admit(location, closure, policy, file);
    const exported = await run();
    return (exported as { default?: unknown } | undefined)?.default ?? exported;
  };
  const loaders = {
    ...Object.fromEntries([".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"].map((extension) => [extension, code])),
    ...{ ".json": data(".json"), ".yaml": data(".yaml"), ".yml": data(".yaml"), noExt: data(".yaml") },
  };

  try {
    const explorer = await createExplorer({ loaders });
    const result = await explorer.load(path.join(location.root, file));
    return { file, value: result?.config ?? {}, sources, hash: digest(...hashes) };
  } catch (cause) {
    if (isUserError(cause)) throw cause;
    throw new UserError(`${file} could not be loaded: ${messageOf(cause)}`, "Mend it, and try again.", { cause });
  }
}

/** Notes that this code has run on this clone, or refuses to be the first to run it. */
function admit(location: Location, { hash, isWhole }: Closure, policy: ConfigPolicy, file: string): void {
  const hasRun = location.shared.read(TRUSTED)?.includes(hash);
  if (policy === "trusted" && !(hasRun && isWhole)) {
    const problem = hasRun
      ? "computes what it imports, so it may have changed"
      : "has changed, and has not run on this clone yet";
    throw new UserError(`${file} ${problem}.`, "Read it, then run `orch generate` to update the maps.");
  }
  if (!hasRun) location.shared.append(TRUSTED, hash);
}

/**
 * While cosmiconfig makes an explorer, it looks in the current folder for a config of its own, and runs it. That folder
 * may be a stranger's repo, and no option turns this off, so for that moment it is told that it is in our package.
 * `process.chdir` would not do, since a worker thread cannot call it.
 */
async function createExplorer(options: Partial<Options>) {
  const { cosmiconfig } = await import("cosmiconfig");
  const ours = packagePath();
  const { cwd } = process;
  process.cwd = () => ours;
  try {
    return cosmiconfig("orchestration", { ...options, cache: false });
  } finally {
    process.cwd = cwd;
  }
}
