// The compiler options that govern a file, from the snapshot's tsconfig.json and jsconfig.json files.
import { globMatcher, type RepoFiles } from "orchestration-kit";
import { asObject, asStrings, type Json, readJson } from "./json.ts";
import { firstAnswer, folderOf, isRelative, join, memoised, upwards, within } from "./paths.ts";

/** Every path is from the repo's root. */
export interface Config {
  baseUrl?: string;
  /** Longest prefix first. */
  paths: { prefix: string; suffix?: string; targets: string[] }[];
  rootDirs: string[];
  rootDir?: string;
  outDirs: string[];
  suffixes: string[];
  conditions: string[];
  /** An import stays in the output even if only types are taken from it. */
  keepsImports: boolean;
  emitsMetadata: boolean;
  references: string[];
  /** Paths that it extends, and that the snapshot lacks. */
  missingBases: string[];
  holds(file: string): boolean;
}

/** Each setting, with the folder of the config that made it, which its paths start from. */
type Settings = Map<string, { value: unknown; folder: string }>;

// biome-ignore lint/suspicious/noTemplateCurlyInString: TypeScript's own placeholder
const CONFIG_DIR = "${configDir}";
const KEEPING_IMPORTS = ["verbatimModuleSyntax", "preserveValueImports", "importsNotUsedAsValues"];
const MAX_EXTENDS = 100;

export class Configs {
  readonly #repo: RepoFiles;
  readonly #findShared: (specifier: string, from: string) => string[];
  readonly #json = memoised((path): Json => readJson(this.#repo, path));
  readonly at = memoised((path) => this.#load(path));

  /** `findShared` gives the paths that a config in a package might have. */
  constructor(repo: RepoFiles, findShared: (specifier: string, from: string) => string[]) {
    this.#repo = repo;
    this.#findShared = findShared;
  }

  /** The nearest config or, where that leaves the file to one that it refers to, that one. */
  governing(file: string): Config | undefined {
    const projects = this.#projects(folderOf(file));
    return projects.length > 1 ? (projects.find((config) => config.holds(file)) ?? projects[0]) : projects[0];
  }

  readonly #projects = memoised((folder) => {
    const candidates = upwards(folder).flatMap((at) => [join(at, "tsconfig.json"), join(at, "jsconfig.json")]);
    const paths = new Set(candidates.filter((path) => this.#repo.has(path)).slice(0, 1));
    for (const path of paths) for (const reference of this.at(path).references) paths.add(reference);
    return [...paths].map(this.at);
  });

  #load(path: string): Config {
    const home = folderOf(path);
    const settings = this.#settings(path);
    const locate = (text: string, folder: string) =>
      text.startsWith(CONFIG_DIR)
        ? join(home, text.slice(CONFIG_DIR.length))
        : join(folder, text.replaceAll("\\", "/"));
    const located = (name: string) => {
      const setting = settings.get(name);
      return setting && asStrings(setting.value).map((text) => locate(text, setting.folder));
    };
    const baseUrl = located("baseUrl")?.[0];
    const aliases = settings.get("paths");
    const paths = Object.entries(asObject(aliases?.value)).map(([pattern, targets]) => {
      const [prefix = "", suffix] = pattern.split("*");
      return {
        prefix,
        suffix,
        targets: asStrings(targets).map((text) => locate(text, baseUrl ?? aliases?.folder ?? "")),
      };
    });
    const rank = ({ prefix, suffix }: Config["paths"][number]) => prefix.length + (suffix === undefined ? 0.5 : 0);
    const outDirs = [...(located("outDir") ?? []), ...(located("declarationDir") ?? [])];
    const allowsJs = settings.get("allowJs")?.value ?? settings.get("checkJs")?.value ?? path.endsWith("jsconfig.json");
    const files = located("files");
    const isIncluded = matcher(located("include") ?? (files ? [] : [home]));
    const isExcluded = matcher(located("exclude") ?? outDirs);
    const suffixes = asStrings(settings.get("moduleSuffixes")?.value);
    return {
      baseUrl,
      paths: paths.sort((a, b) => rank(b) - rank(a)),
      rootDirs: located("rootDirs") ?? [],
      rootDir: located("rootDir")?.[0],
      outDirs,
      suffixes: suffixes.length > 0 ? suffixes : [""],
      conditions: asStrings(settings.get("customConditions")?.value),
      keepsImports: KEEPING_IMPORTS.some(
        (name) => ![undefined, false, "remove"].includes(settings.get(name)?.value as string),
      ),
      emitsMetadata: settings.get("emitDecoratorMetadata")?.value === true,
      references: asStrings([this.#json(path).references].flat().map((reference) => asObject(reference).path))
        .map((text) => locate(text, home))
        .map((target) => (target.endsWith(".json") ? target : join(target, "tsconfig.json"))),
      missingBases: asStrings(this.#json(path).extends)
        .filter(isRelative)
        .map((base) => join(home, base))
        .filter((base) => !this.#repo.has(base) && !this.#repo.has(`${base}.json`)),
      holds: (file) =>
        files?.includes(file) || ((allowsJs === true || /tsx?$/.test(file)) && isIncluded(file) && !isExcluded(file)),
    };
  }

  /** Goes from the config to its bases, last first, so that the first value met is the one that counts. */
  #settings(path: string): Settings {
    const settings: Settings = new Map();
    const pending = [path];
    const seen = new Set<string>();
    for (let at = pending.pop(); at !== undefined && seen.size < MAX_EXTENDS; at = pending.pop()) {
      if (seen.has(at)) continue;
      seen.add(at);
      const { compilerOptions, files, include, exclude, extends: bases } = this.#json(at);
      for (const [name, value] of Object.entries({ ...asObject(compilerOptions), files, include, exclude })) {
        if (value !== undefined && !settings.has(name)) settings.set(name, { value, folder: folderOf(at) });
      }
      for (const base of asStrings(bases)) {
        const places = isRelative(base) ? [join(folderOf(at), base)] : this.#findShared(base, at);
        const names = places.flatMap((place) => [place, `${place}.json`, join(place, "tsconfig.json")]);
        const found = names.find((name) => name.endsWith(".json") && this.#repo.has(name));
        if (found) pending.push(found);
      }
    }
    return settings;
  }
}

/** In these patterns only `*` and `?` are special, and a folder stands for all that is in it. */
function matcher(patterns: readonly string[]): (file: string) => boolean {
  const isGlob = (pattern: string) => /[*?]/.test(pattern);
  const globs = patterns.filter(isGlob).map((glob) => glob.replace(/[()[\]{}!+@|]/g, "\\$&"));
  let matches: ((file: string) => boolean) | undefined;
  return (file) => {
    if (patterns.some((pattern) => within(pattern, file) !== undefined)) return true;
    if (globs.length === 0) return false;
    matches ??= globMatcher(globs.flatMap((glob) => [glob, `${glob}/**`]));
    return matches(file);
  };
}

/** The paths that `paths` gives for a specifier. Only the best pattern counts. */
export function aliased(config: Pick<Config, "paths"> | undefined, specifier: string) {
  return firstAnswer(config?.paths ?? [], ({ prefix, suffix, targets }) => {
    if (suffix === undefined) return specifier === prefix ? { prefix, targets } : undefined;
    const rest = specifier.slice(prefix.length);
    if (!specifier.startsWith(prefix) || !rest.endsWith(suffix)) return undefined;
    const middle = rest.slice(0, rest.length - suffix.length);
    return { prefix, targets: targets.map((target) => join(target.replace("*", () => middle))) };
  });
}
