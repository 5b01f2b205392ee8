import type { RepoFiles } from "./map.ts";
import type { Plugin, PluginFactory } from "./plugin.ts";

export interface Config {
  /** Detected by default. Naming some also narrows the languages to theirs. */
  presets?: string[];
  /** Globs. When given, only files that match are mapped. */
  include?: string[];
  /** Globs to leave out, besides git-ignored files, dependency folders and minified files. */
  exclude?: string[];
  /** Your own plugins, and built-in ones with options. Falsy entries are passed over. */
  plugins?: (Plugin | false | null | undefined)[];
  /** Names of plugins to switch off. */
  disable?: string[];
  /** Options by plugin name, as plain data. */
  options?: Record<string, object>;
}

export const defineConfig = (config: Config): Config => config;

/** What a kind of repo gets. */
export interface Preset {
  name: string;
  plugins: readonly string[];
  /** Absent on the preset that applies where no other does. */
  detect?(repo: RepoFiles): boolean;
  /** What plugins should know about such a repo, by plugin name. */
  hints?: Record<string, unknown>;
}

/** What ships with the package. Core names none of it, so it is handed down. */
export interface Catalog {
  /** Loaded one by one, so that a hot path pays only for those that it uses. */
  plugins: Record<string, () => Promise<PluginFactory<never>>>;
  presets(): Promise<readonly Preset[]>;
  /** What a config gets when it imports this package, so that it works where the package is not installed. */
  modules(): Promise<Record<string, unknown>>;
}
