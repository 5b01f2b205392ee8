// Links the components and functions that a framework lets a file use with no import.

import { posix } from "node:path";
import { type ExtractedFile, type LinkContext, pathMatcher, type ResolvedImport, remembered } from "orchestration-kit";
import { componentName, pascalCase } from "../components/names.ts";
import { join, within } from "../resolve/paths.ts";
import type { Workspaces } from "../resolve/workspaces.ts";
import { AUTO_IMPORTS, FREE_NAMES, freeNamesIn } from "./free-names.ts";
import type { Layers } from "./layers.ts";
import type { Setup } from "./setups.ts";
import type { Value } from "./values.ts";

interface ComponentFolder {
  path: string;
  prefix: string;
  pathPrefix: boolean;
}

interface Providers {
  isProvider(path: string): boolean;
  names: Map<string, string[]>;
}

export class AutoImports {
  readonly #context: LinkContext;
  readonly #workspaces: Workspaces;
  readonly #layers: Layers;
  readonly #components = new Map<Setup, Map<string, string[]>>();
  readonly #providers = new Map<Setup, Providers>();

  constructor(context: LinkContext, workspaces: Workspaces, layers: Layers) {
    this.#context = context;
    this.#workspaces = workspaces;
    this.#layers = layers;
  }

  /** The files of the component that a tag names: one, or one each for the client and the server. */
  component(name: string, setups: readonly Setup[]): string[] {
    for (const setup of this.#inForce(setups, "components")) {
      const byName = remembered(this.#components, setup, () => this.#findComponents(setup));
      const paths = byName.get(name) ?? byName.get(name.replace(/^Lazy/, ""));
      if (paths) return paths;
    }
    return [];
  }

  /** Whether other files' links depend on what this one exports. */
  isProvider(path: string, setups: readonly Setup[]): boolean {
    return this.#inForce(setups, "autoImports").some((setup) => this.#providersOf(setup).isProvider(path));
  }

  importsOf(file: ExtractedFile, setups: readonly Setup[]): ResolvedImport[] {
    const inForce = this.#inForce(setups, "autoImports");
    const provided = inForce.map((setup) => this.#providersOf(setup).names).filter((names) => names.size > 0);
    if (provided.length === 0) return [];
    // Extraction cannot know that a script is in such a project, and noting every file's names would slow all others.
    const free = file.kept<string[]>(FREE_NAMES) ?? freeNamesIn(this.#context.read(file.path) ?? "");
    const named = file.specifiers.flatMap(({ specifier, names = [] }) => (specifier === AUTO_IMPORTS ? names : []));
    const isServer = (path: string) => inForce.some(({ home }) => within(join(home, "server"), path) !== undefined);
    const canSee = (path: string) => /(?:^|\/)shared\//.test(path) || isServer(path) === isServer(file.path);
    const pathsOf = (name: string) =>
      provided.map((names) => names.get(name)?.filter(canSee)).find((paths) => paths?.length) ?? [];
    const types = new Set(["interface", "type"]);
    return [...free, ...named].flatMap((name) =>
      pathsOf(name).map((path): ResolvedImport => {
        const symbols = this.#context.files.find((one) => one.path === path)?.symbols ?? [];
        const isType = symbols.some((symbol) => symbol.name === name && types.has(symbol.kind));
        return {
          specifier: AUTO_IMPORTS,
          kind: isType ? "type" : "static",
          names: [name],
          inferred: true,
          to: "file",
          path,
        };
      }),
    );
  }

  /** The nearest setup of each tool that has a feature, with its layers. An app within another takes nothing from it. */
  #inForce(setups: readonly Setup[], feature: "components" | "autoImports"): Setup[] {
    return setups
      .filter((setup) => setup.tool[feature] && setups.find(({ tool }) => tool === setup.tool) === setup)
      .flatMap((setup) => this.#layers.around(setup));
  }

  #providersOf(setup: Setup): Providers {
    return remembered(this.#providers, setup, () => this.#findProviders(setup));
  }

  #findProviders(setup: Setup): Providers {
    const { key = "", folders = [], fromMajor = 0 } = setup.tool.autoImports ?? {};
    const range = this.#workspaces.dependency(setup.tool.packages?.[0] ?? "", setup.home)?.range ?? "";
    const isTooOld = Number(/^[~^]?(\d+)/.exec(range)?.[1] ?? fromMajor) < fromMajor;
    const added = setup
      .valuesOf([key])
      .flat()
      .filter((value) => typeof value === "string");
    const places = isTooOld
      ? []
      : [...folders.map((one) => setup.pathOf(one)), ...added.map((one) => inSource(one, setup))];
    const isGlobbed = pathMatcher(places.filter((place) => place.includes("*")));
    // Only the top of a folder is searched, unless a glob says otherwise.
    const isProvider = (path: string) =>
      /\.[cm]?[jt]sx?$/.test(path) &&
      (places.includes(posix.dirname(path)) || places.includes(path) || isGlobbed(path));
    const names = new Map<string, string[]>();
    for (const { path, symbols, specifiers } of this.#context.files.filter((file) => isProvider(file.path))) {
      const own = symbols.filter((symbol) => !symbol.parent && symbol.export !== "internal");
      const byFile = pascalCase(posix.parse(path).name).replace(/^./, (first) => first.toLowerCase());
      const passed = specifiers.flatMap(({ reexport, names = [], aliases = {} }) =>
        reexport ? [...names, ...Object.keys(aliases)] : [],
      );
      const all = [...own.map((symbol) => (symbol.export === "default" ? byFile : symbol.name)), ...passed];
      for (const name of new Set(all)) remembered(names, name, () => []).push(path);
    }
    return { isProvider, names };
  }

  #findComponents(setup: Setup): Map<string, string[]> {
    const { key = "", folders = [], pathPrefix = false } = setup.tool.components ?? {};
    const listed = setup.valuesOf([key]).flatMap((value) => (value instanceof Map && value.get("dirs")) || value);
    const places = [
      ...listed.flatMap((value) => folderFrom(value, setup, pathPrefix)),
      ...folders.map((folder) => ({ path: setup.pathOf(folder), prefix: "", pathPrefix })),
    ];
    const byName = new Map<string, string[]>();
    for (const path of this.#context.matching(/\.(?:vue|[jt]sx)$/)) {
      const place = places.find((one) => within(one.path, path));
      if (!place) continue;
      const inner = posix.dirname(within(place.path, path) ?? "").split("/");
      const name = prefixed([place.prefix, ...(place.pathPrefix ? inner : [])], componentName(path));
      remembered(byName, name, () => []).push(path);
    }
    return byName;
  }
}

function inSource(path: string, setup: Setup): string {
  if (!setup.tool.places?.["<src>"]) return setup.pathOf(path);
  return setup.pathOf(/^(?:~~|@@)\//.test(path) ? path.slice(3) : path.replace(/^(?:[~@]\/|(?!\/))/, "<src>/"));
}

function folderFrom(value: Value, setup: Setup, byDefault: boolean): ComponentFolder[] {
  const settings = value instanceof Map ? value : new Map([["path", value]]);
  const [path, prefix, pathPrefix = byDefault] = ["path", "prefix", "pathPrefix"].map((key) => settings.get(key));
  if (typeof path !== "string") return [];
  return [
    { path: inSource(path, setup), prefix: typeof prefix === "string" ? prefix : "", pathPrefix: pathPrefix === true },
  ];
}

/** Nuxt leaves out the folders that a name repeats: `base/BaseButton.vue` is `BaseButton`. */
function prefixed(folders: readonly string[], name: string): string {
  const words = (text: string) => pascalCase(text).match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[^\p{Lu}]+/gu) ?? [];
  const lead = folders.flatMap(words);
  const own = words(name);
  const repeatedFrom = lead.findIndex((_, from) => lead.slice(from).every((word, at) => word === own[at]));
  return [...(repeatedFrom < 0 ? lead : lead.slice(0, repeatedFrom)), name].join("");
}
