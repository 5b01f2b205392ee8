// Checks a config, and works out which plugins it asks for.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import type { Catalog } from "../api/config.ts";
import type { Plugin, PluginFactory } from "../api/plugin.ts";
import { isUserError, UserError } from "../errors.ts";
import { attempt } from "../files.ts";
import { digest } from "../hash.ts";
import { Host, type LoadedPlugin } from "../host.ts";
import { buildId } from "../package.ts";
import { checkRegistries } from "../pipeline/registries.ts";
import { validate } from "../validate.ts";
import type { RawConfig } from "./read.ts";
import { isPlainData, type PluginRecord, type Settings, stringifyPlain } from "./saved.ts";

const names = v.optional(v.array(v.pipe(v.string(), v.nonEmpty("Expected a string that is not empty"))));
const plugin = v.custom<Plugin | false | null | undefined>(
  (given) => !given || (typeof given === "object" && "name" in given && "apply" in given),
  ({ input }) =>
    typeof input === "function"
      ? "Expected a plugin but received a function: call it, as in guard()"
      : "Expected a plugin, such as guard() or defineLanguage({ … }). To set a built-in plugin by name, use `options`",
);
const schema = v.object({
  presets: names,
  include: names,
  exclude: names,
  plugins: v.optional(v.array(plugin)),
  disable: names,
  options: v.optional(v.record(v.string(), v.record(v.string(), v.unknown()))),
});

export interface ResolvedConfig {
  settings: Settings;
  plugins: Plugin[];
  /** Files that plugins depend on besides their code. */
  assets: string[];
}

export async function resolveConfig(root: string, raw: RawConfig, catalog: Catalog): Promise<ResolvedConfig> {
  try {
    return await resolve(root, raw, catalog);
  } catch (cause) {
    throw isUserError(cause) && raw.file
      ? new UserError(`${raw.file}: ${cause.problem}`, cause.remedy, { cause })
      : cause;
  }
}

async function resolve(root: string, raw: RawConfig, catalog: Catalog): Promise<ResolvedConfig> {
  const config = validate(schema, raw.value, "");
  const { include, exclude = [], disable = [], options = {} } = config;
  const listed = (config.plugins ?? []).flatMap((entry) => (entry ? [entry] : []));
  const twice = listed.find(({ name }, at) => listed.findIndex((other) => other.name === name) !== at);
  if (twice) throw new UserError(`plugins: "${twice.name}" is listed twice.`, "Remove one, or rename it.");

  const presets = await catalog.presets();
  const known = [...new Set([...Object.keys(catalog.plugins), ...listed.map(({ name }) => name)])];
  expectKnown(
    "presets",
    config.presets ?? [],
    presets.map(({ name }) => name),
  );
  expectKnown("disable", disable, known);
  expectKnown("options", Object.keys(options), known);

  const chosen = config.presets?.length ? presets.filter(({ name }) => config.presets?.includes(name)) : presets;
  const wanted = [...chosen.flatMap((preset) => preset.plugins), ...Object.keys(options), ...listed.map((p) => p.name)];
  const entries = await Promise.all(
    known
      .filter((name) => wanted.includes(name) && !disable.includes(name))
      .map(async (name) => {
        const builtIn = Object.hasOwn(catalog.plugins, name) ? await catalog.plugins[name]?.() : undefined;
        return instantiate(
          name,
          builtIn,
          listed.find((entry) => entry.name === name),
          options[name],
        );
      }),
  );

  const loaded: LoadedPlugin[] = entries.map(({ plugin }) => ({ plugin, identity: plugin.name }));
  const host = new Host(loaded);
  checkRegistries(host, known);
  const assets = host
    .collect("languages")
    .flatMap(({ item }) => item.assets ?? [])
    .map((asset) => (String(asset).startsWith("file:") ? fileURLToPath(asset) : path.resolve(root, String(asset))));
  const codeHash = digest(raw.hash, ...assets.map((asset) => attempt(() => fs.readFileSync(asset)) ?? ""));

  const commands = host.collect("commands");
  const records = entries.map(
    ({ plugin, plainOptions }, at): PluginRecord => ({
      name: plugin.name,
      identity: digest(buildId(), plugin.name, plainOptions ? stringifyPlain(plainOptions) : codeHash),
      options: plainOptions,
      taps: host.tapsOf(loaded[at] as LoadedPlugin),
      commands: commands
        .filter(({ identity }) => identity === plugin.name)
        .map(({ item }) => item.name.split(" ")[0] ?? ""),
    }),
  );
  const plain = { file: raw.file, presets: config.presets, include, exclude, plugins: records };
  return {
    settings: { ...plain, hash: digest(stringifyPlain(plain)) },
    plugins: entries.map(({ plugin }) => plugin),
    assets,
  };
}

/** `plainOptions` is set where the plugin can be made again without running the config. */
function instantiate(
  name: string,
  builtIn: PluginFactory<never> | undefined,
  listed: Plugin | undefined,
  data: object | undefined,
): { plugin: Plugin; plainOptions?: object } {
  const factory = listed ? listed.madeBy?.factory : builtIn;
  if (!factory) {
    validate(undefined, data ?? {}, name);
    return { plugin: listed as Plugin };
  }
  const given = listed?.madeBy?.options ?? {};
  const options = typeof given === "object" && !Array.isArray(given) ? { ...data, ...given } : given;
  const isPlain = factory === builtIn && isPlainData(options);
  return { plugin: factory(options as never), plainOptions: isPlain ? options : undefined };
}

function expectKnown(key: string, given: readonly string[], known: readonly string[]): void {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`${key}: unknown name "${unknown}".`, `Use one of: ${known.join(", ")}.`);
}
