import path from "node:path";
import type { Catalog } from "../api/config.ts";
import type { HookName } from "../api/hooks.ts";
import type { Plugin } from "../api/plugin.ts";
import { Host } from "../host.ts";
import type { Location } from "../location.ts";
import { CONFIG_PLACES } from "./places.ts";
import type { ConfigPolicy } from "./read.ts";
import { loadSettings, type PluginRecord, type Settings, saveSettings } from "./saved.ts";

export interface Configuration {
  settings: Settings;
  /** The one host, with the plugins that tap any of these hooks applied to it. No other plugin is loaded. */
  host(hooks: readonly HookName[], isWanted?: (plugin: PluginRecord) => boolean): Promise<Host>;
}

export async function configure(location: Location, catalog: Catalog, policy: ConfigPolicy): Promise<Configuration> {
  let evaluation: ReturnType<typeof evaluate> | undefined;
  const evaluated = () => {
    evaluation ??= evaluate(location, catalog, policy);
    return evaluation;
  };
  const saved = policy === "none" ? undefined : loadSettings(location.state, location.root);
  const settings = saved ?? (await evaluated()).settings;

  async function load({ name, options }: PluginRecord): Promise<Plugin | undefined> {
    if (options) return (await catalog.plugins[name]?.())?.(options as never);
    return (await evaluated()).plugins.find((plugin) => plugin.name === name);
  }

  const host = new Host();
  const applied = new Map<PluginRecord, Promise<void>>();
  async function apply(record: PluginRecord): Promise<void> {
    const plugin = await load(record);
    if (plugin) host.add({ plugin, identity: record.identity }, settings.plugins.indexOf(record));
  }

  return {
    settings,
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

async function evaluate(location: Location, catalog: Catalog, policy: ConfigPolicy) {
  const [{ readConfig }, { resolveConfig }] = await Promise.all([import("./read.ts"), import("./resolve.ts")]);
  const { root, state } = location;
  const started = Date.now();
  const raw = await readConfig(location, catalog, policy);
  const resolved = await resolveConfig(root, raw, catalog);
  // A place that comes after the one in use cannot matter.
  const places = CONFIG_PLACES.slice(0, raw.file ? CONFIG_PLACES.indexOf(raw.file) + 1 : undefined);
  const watched = [...places.map((name) => path.join(root, name)), ...raw.sources, ...resolved.assets];
  if (policy !== "none") saveSettings(state, root, resolved.settings, watched, started);
  return resolved;
}
