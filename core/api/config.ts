import type { RepoFiles } from "./map.ts";
import type { Plugin, PluginFactory } from "./plugin.ts";

export interface Config {
  /** A name puts that preset in force, and narrows the languages to those named. A preset of your own is added to ours. */
  presets?: (string | Preset)[];
  /** Globs. When given, only files that match are mapped. */
  include?: string[];
  /** Globs to leave out, besides git-ignored files, dependency folders and minified files. */
  exclude?: string[];
  /** Globs of files that a tool wrote, besides those that say so. One that starts with `!` takes files out. */
  generated?: string[];
  /** Globs of tests, besides those that the languages know. One that starts with `!` takes files out. */
  tests?: string[];
  /** Your own plugins, and built-in ones with options. Falsy entries are passed over. */
  plugins?: (Plugin | false | null | undefined)[];
  /** Names of plugins to switch off. */
  disable?: string[];
  /** Options by plugin name, as plain data. */
  options?: PluginOptions;
}

/**
 * The options of each plugin, by its name. The package's types add the built-in ones, and you can add yours:
 * `declare module "orchestration-kit" { interface PluginOptions { mine?: { depth?: number } } }`.
 */
export interface PluginOptions {
  [plugin: string]: object | undefined;
}

export const defineConfig = (config: Config): Config => config;

/** What a kind of repo gets. */
export interface Preset {
  name: string;
  /** The names of the built-in plugins that it switches on. */
  plugins: readonly string[];
  /** Without it, a preset of your own always applies, and a built-in one applies where no other does. */
  detect?(repo: RepoFiles): boolean;
  /** What plugins should know about such a repo, by plugin name. */
  hints?: PresetHints;
}

/** Open to additions, as `PluginOptions` is. */
export interface PresetHints {
  [plugin: string]: unknown;
}

export function definePreset(preset: Omit<Preset, "plugins"> & Partial<Preset>): Preset {
  return { plugins: [], ...preset };
}

/** What ships with the package. Core may import no plugin, so the command line and the hooks pass this in. */
export interface Catalog {
  /** Loaded one by one, so that a hot path pays only for those that it uses. */
  plugins: Record<string, () => Promise<PluginFactory<never>>>;
  presets(): Promise<readonly Preset[]>;
  /** What a config gets when it imports this package, so that it works where the package is not installed. */
  modules(): Promise<Record<string, unknown>>;
}
