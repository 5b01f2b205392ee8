import type { Catalog, Preset } from "../api/config.ts";
import type { HookName } from "../api/hooks.ts";
import type { Plugin } from "../api/plugin.ts";
import { Host } from "../host.ts";
import { isInitialised, type Location } from "../location.ts";
import type { ConfigPolicy } from "./read.ts";
import type { ResolvedConfig } from "./resolve.ts";
import { loadSettings, type PluginRecord, type Settings } from "./saved.ts";

export interface Configuration {
  settings: Settings;
  policy: ConfigPolicy;
  /** All that are on offer, detected or not. */
  presets(): Promise<readonly Preset[]>;
  /** The one host, with the plugins that tap any of these hooks applied to it. No other plugin is loaded. */
  host(hooks: readonly HookName[], isWanted?: (plugin: PluginRecord) => boolean): Promise<Host>;
}

/** @param given For a helper thread: the main thread's settings. If the config now gives others, loading it fails. */
export async function configure(
  location: Location,
  catalog: Catalog,
  policy: ConfigPolicy,
  given?: Settings,
): Promise<Configuration> {
  let evaluation: Promise<ResolvedConfig> | undefined;
  const evaluated = () => {
    evaluation ??= import("./evaluate.ts").then(({ evaluate }) => evaluate(location, catalog, policy, given));
    return evaluation;
  };
  const saved = given ?? (policy === "none" ? undefined : loadSettings(location.state, location.root));
  const isOverruled = policy === "run" && saved?.heldBack;
  const settings = saved && !isOverruled ? saved : (await evaluated()).settings;

  async function load({ name, options }: PluginRecord): Promise<Plugin | undefined> {
    if (options) return (await catalog.plugins[name]?.())?.(options as never);
    return (await evaluated()).plugins.find((plugin) => plugin.name === name);
  }

  const host = new Host();
  const applied = new Map<PluginRecord, Promise<void>>();
  async function apply(record: PluginRecord): Promise<void> {
    const plugin = await load(record);
    if (plugin) await host.add({ plugin, identity: record.identity }, settings.plugins.indexOf(record));
  }

  return {
    settings,
    policy,
    presets: async () => (settings.ownPresets.length > 0 ? (await evaluated()).presets : catalog.presets()),
    async host(hooks, isWanted = () => true) {
      const records = settings.plugins.filter(
        (record) => record.taps.some((name) => hooks.includes(name)) && isWanted(record),
      );
      for (const record of records) if (!applied.has(record)) applied.set(record, apply(record));
      await Promise.all(records.map((record) => applied.get(record)));
      return host;
    },
  };
}

/**
 * The policy for queries and hooks, as against `orch generate` and `orch init`, which approve the config. Before
 * `orch init` our hooks do nothing outside a team, so the user has typed whatever runs, and that is consent enough.
 */
export const usualPolicy = (location: Location): ConfigPolicy => (isInitialised(location) ? "trusted" : "run");
