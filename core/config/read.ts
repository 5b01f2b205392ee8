// Finds the config and runs it. This is the slow path: `saved.ts` keeps its result.
import fs from "node:fs";
import path from "node:path";
import type { Loader } from "cosmiconfig";
import type { Catalog } from "../api/config.ts";
import { isUserError, messageOf, UserError } from "../errors.ts";
import { attempt } from "../files.ts";
import { digest } from "../hash.ts";
import type { Location } from "../location.ts";
import { packagePath } from "../package.ts";
import type { Closure } from "./closure.ts";
import { CONFIG_PLACES } from "./places.ts";
import { prepare } from "./run-code.ts";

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

/** The file that holds the config, relative to the root. */
export function findConfig(root: string): string | undefined {
  const hasKey = (file: string) => attempt(() => JSON.parse(fs.readFileSync(file, "utf8")).orchestration) !== undefined;
  return CONFIG_PLACES.find((name) => (name === "package.json" ? hasKey : fs.existsSync)(path.join(root, name)));
}

export async function readConfig(location: Location, catalog: Catalog, policy: ConfigPolicy): Promise<RawConfig> {
  const file = policy === "none" ? undefined : findConfig(location.root);
  if (!file) return { value: {}, sources: [], hash: "" };

  const { cosmiconfig, defaultLoaders } = await import("cosmiconfig");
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
    const { closure, run } = await prepare(source, text, location, await catalog.modules());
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
    // cosmiconfig runs a config of its own if it finds one in the current folder, which may be a stranger's.
    const explorer = inFolder(packagePath(), () => cosmiconfig("orchestration", { loaders, cache: false }));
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

/** Stands in for `process.cwd`, because `chdir` fails on a helper thread, which loads the config too. */
function inFolder<Value>(folder: string, work: () => Value): Value {
  const { cwd } = process;
  process.cwd = () => folder;
  try {
    return work();
  } finally {
    process.cwd = cwd;
  }
}
