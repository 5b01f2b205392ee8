import path from "node:path";
import type { Catalog, Preset } from "../api/config.ts";
import type { HookName } from "../api/hooks.ts";
import type { Plugin } from "../api/plugin.ts";
import { Host } from "../host.ts";
import type { Location } from "../location.ts";
import { CONFIG_PLACES } from "./places.ts";
import type { ConfigPolicy } from "./read.ts";
import { loadSettings, type PluginRecord, type Settings, saveSettings } from "./saved.ts";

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
  let evaluation: ReturnType<typeof evaluate> | undefined;
  const evaluated = () => {
    evaluation ??= evaluate(location, catalog, policy, given);
    return evaluation;
  };
  const saved = given ?? (policy === "none" ? undefined : loadSettings(location.state, location.root));
  const settings = saved ?? (await evaluated()).settings;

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

async function evaluate(location: Location, catalog: Catalog, policy: ConfigPolicy, expected?: Settings) {
  const [{ readConfig }, { resolveConfig }] = await Promise.all([import("./read.ts"), import("./resolve.ts")]);
  const { root, state } = location;
  const started = Date.now();
  const raw = await readConfig(location, catalog, policy);
  const resolved = await resolveConfig(root, raw, catalog);
  if (expected) {
    if (resolved.settings.hash !== expected.hash) throw new Error("the config changed during the run");
    return resolved;
  }
  // The first place that holds a config wins, so a file that appears at an earlier one must be noticed too.
  const places = CONFIG_PLACES.slice(0, raw.file ? CONFIG_PLACES.indexOf(raw.file) + 1 : undefined);
  const watched = [...places.map((name) => path.join(root, name)), ...raw.sources, ...resolved.assets];
  if (policy !== "none") saveSettings(state, root, resolved.settings, watched, started);
  return resolved;
}
