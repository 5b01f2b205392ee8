// Checks a config, and works out which plugins it asks for.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import type { Catalog, Preset } from "../api/config.ts";
import type { Plugin, PluginFactory } from "../api/plugin.ts";
import { isUserError, UserError } from "../errors.ts";
import { attempt } from "../files.ts";
import { digest } from "../hash.ts";
import { Host, type LoadedPlugin } from "../host.ts";
import { buildId } from "../package.ts";
import { checkRegistries } from "../pipeline/registries.ts";
import type { CommentSyntaxes } from "../pipeline/write/stamp.ts";
import { validate } from "../validate.ts";
import type { RawConfig } from "./read.ts";
import { isPlainData, type PluginRecord, type Settings, stringifyPlain } from "./saved.ts";

const text = v.pipe(v.string(), v.nonEmpty("Expected a string that is not empty"));
const names = v.optional(v.array(text));
const ownPreset = v.strictObject(
  {
    name: text,
    plugins: v.optional(v.array(text), []),
    detect: v.optional(
      v.custom<Preset["detect"]>((given) => typeof given === "function", "Expected a function"),
      () => () => true,
    ),
    hints: v.optional(v.record(v.string(), v.unknown())),
  },
  "Expected a preset's name, or a preset: { name, plugins?, detect?, hints? }",
);
const plugin = v.custom<Plugin | false | null | undefined>(
  (given) => !given || (typeof given === "object" && "name" in given && "apply" in given),
  ({ input }) =>
    typeof input === "function"
      ? "Expected a plugin but received a function: call it, as in guard()"
      : "Expected a plugin, such as guard() or defineLanguage({ … }). To set a built-in plugin by name, use `options`",
);
const schema = v.object({
  presets: v.optional(v.array(v.lazy((given) => (typeof given === "string" ? text : ownPreset))), []),
  include: names,
  exclude: names,
  generated: names,
  tests: names,
  plugins: v.optional(v.array(plugin)),
  disable: names,
  options: v.optional(v.record(v.string(), v.record(v.string(), v.unknown()))),
});

export interface ResolvedConfig {
  settings: Settings;
  plugins: Plugin[];
  /** The built-in ones and the user's. */
  presets: Preset[];
  /** Files that plugins depend on besides their code. */
  assets: string[];
  /** The files that the config was made from. */
  sources: string[];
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
  const config = await validate(schema, raw.value, "");
  const { include, exclude = [], generated, tests, disable = [], options = {} } = config;
  const listed = (config.plugins ?? []).flatMap((entry) => (entry ? [entry] : []));
  const twice = listed.find(({ name }, at) => listed.findIndex((other) => other.name === name) !== at);
  if (twice) throw new UserError(`plugins: "${twice.name}" is listed twice.`, "Remove one, or rename it.");

  const known = [...new Set([...Object.keys(catalog.plugins), ...listed.map(({ name }) => name)])];
  const presets = choosePresets(await catalog.presets(), config.presets);
  expectKnown("presets", presets.plugins, known);
  expectKnown("disable", disable, known);
  expectKnown("options", Object.keys(options), known);

  const wanted = [...presets.plugins, ...Object.keys(options), ...listed.map(({ name }) => name)];
  const enabled = known.filter((name) => wanted.includes(name) && !disable.includes(name));
  const entries = await Promise.all(
    enabled.map(async (name) => {
      const builtIn = Object.hasOwn(catalog.plugins, name) ? await catalog.plugins[name]?.() : undefined;
      const own = listed.find((entry) => entry.name === name);
      return instantiate(name, builtIn, own, options[name]);
    }),
  );

  // Real identities depend on the assets, which are known only once the plugins are applied. Names stand in till then.
  const loaded: LoadedPlugin[] = entries.map(({ plugin }) => ({ plugin, identity: plugin.name }));
  const host = await Host.of(loaded);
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
      threads: plugin.threads === true,
      commands: commands
        .filter(({ identity }) => identity === plugin.name)
        .map(({ item }) => item.name.split(" ")[0] ?? ""),
    }),
  );
  const plain = {
    file: raw.file,
    presets: presets.named,
    ownPresets: presets.own,
    include,
    exclude,
    generated,
    tests,
    disable,
    plugins: records,
    comments: commentsOf(host),
  };
  return {
    settings: { ...plain, hash: digest(stringifyPlain(plain)) },
    plugins: entries.map(({ plugin }) => plugin),
    presets: presets.all,
    assets,
    sources: raw.sources,
  };
}

function choosePresets(builtIn: readonly Preset[], given: readonly (string | Preset)[]) {
  const named = given.filter((entry) => typeof entry === "string");
  const own = given.filter((entry) => typeof entry !== "string");
  // The user's come first, as the more particular, and replace a built-in one of the same name.
  const all = [...own, ...builtIn.filter(({ name }) => !own.some((preset) => preset.name === name))];
  const allNames = all.map(({ name }) => name);
  expectKnown("presets", named, allNames);

  const chosen = named.length > 0 ? all.filter((preset) => named.includes(preset.name) || own.includes(preset)) : all;
  // The maps and queries come with every built-in preset, so a user's need not list them.
  const common = builtIn[0]?.plugins.filter((name) => builtIn.every(({ plugins }) => plugins.includes(name))) ?? [];
  const plugins = [...common, ...chosen.flatMap((preset) => preset.plugins)];
  return { all, named, own: own.map(({ name }) => name), plugins };
}

const mark = v.pipe(v.string(), v.regex(/^.+$/));
const commentSyntax = v.union([mark, v.strictTuple([mark, mark]), v.literal(false)]);

function commentsOf(host: Host): CommentSyntaxes {
  const comments: CommentSyntaxes = {};
  for (const { item } of host.collect("outputs")) {
    if (item.comment === undefined) continue;
    if (!v.is(commentSyntax, item.comment)) {
      throw new UserError(
        `output "${item.name}" has no usable \`comment\`.`,
        'Write it as "#", ["/*", "*/"] or false.',
      );
    }
    comments[item.file] = item.comment;
  }
  return comments;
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
