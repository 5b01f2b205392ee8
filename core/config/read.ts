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
import { decodeText } from "../text.ts";
import { CONFIG_PLACES } from "./places.ts";
import { prepareCode } from "./run-code.ts";
import { HeldBack, objectionTo, trust } from "./trust.ts";

/**
 * `run` is the user's consent to whatever the config holds. `trusted` runs only code that has run on this clone before
 * or that the user has edited here, and otherwise uses the last such config. `none` takes the defaults.
 */
export type ConfigPolicy = "run" | "trusted" | "none";

export interface RawConfig {
  /** Relative to the root. */
  file?: string;
  value: unknown;
  /** Every file that it was made from. */
  sources: string[];
  hash: string;
  /** False if it loads files that `sources` may lack. */
  isWhole: boolean;
}

const MANIFEST = "package.json";

/** The file that holds the config, relative to the root. It runs no code and parses no config, so a broken one is found. */
export async function findConfig(root: string): Promise<string | undefined> {
  // An empty stand-in for each config, since the search would follow a real one's `$import` and hide any failure.
  const peek: Loader = (file, text) => {
    if (path.basename(file) !== MANIFEST) return {};
    // A manifest in another encoding must be found too, so that it is refused by name and not passed over.
    const json = text.replace(/[\0\uFEFF\uFFFD]/g, "");
    const manifest = attempt(() => JSON.parse(json));
    // So must one that does not parse: under the defaults, files that its config excludes would be mapped.
    const hasConfig = manifest ? manifest.orchestration !== undefined : /"orchestration"\s*:\s*\{/.test(json);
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
  if (!file) return { value: {}, sources: [], hash: "", isWhole: true };

  const { defaultLoaders } = await import("cosmiconfig");
  const sources: string[] = [];
  const hashes: string[] = [];
  let isWhole = true;
  const textOf = (source: string) => decodeText(fs.readFileSync(source), path.relative(location.root, source));
  const data =
    (extension: ".json" | ".yaml"): Loader =>
    (source) => {
      const text = textOf(source);
      sources.push(source);
      hashes.push(digest(text));
      return defaultLoaders[extension](source, text);
    };
  // Trust is checked here, and not by the file's name, because a JSON config can `$import` code.
  const code: Loader = async (source) => {
    const { closure, run } = await prepareCode(source, textOf(source), location, await catalog.modules());
    sources.push(...closure.files);
    hashes.push(closure.hash);
    isWhole &&= closure.isWhole;
    // The files that led here count too: they could pick any script of the repo's to run as the config.
    const chain = { ...closure, files: sources };
    const objection = policy === "trusted" && objectionTo(location, chain, file);
    if (objection) throw new HeldBack(objection, chain);
    trust(location, chain);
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
    return { file, value: result?.config ?? {}, sources, hash: digest(...hashes), isWhole };
  } catch (cause) {
    if (isUserError(cause) || cause instanceof HeldBack) throw cause;
    throw new UserError(`${file} could not be loaded: ${messageOf(cause)}`, "Mend it, and try again.", { cause });
  }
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
