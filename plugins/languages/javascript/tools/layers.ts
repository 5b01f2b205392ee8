// Nuxt's layers: projects whose components and composables another project takes in as its own.
import { escapeRegExp, type RepoFiles } from "orchestration-kit";
import { folderOf, isRelative, join } from "../resolve/paths.ts";
import type { Workspaces } from "../resolve/workspaces.ts";
import type { Setup } from "./setups.ts";

export class Layers {
  readonly #repo: RepoFiles;
  readonly #workspaces: Workspaces;
  readonly #setupsFor: (folder: string) => Setup[];
  readonly #known = new Map<Setup, Setup[]>();

  constructor(repo: RepoFiles, workspaces: Workspaces, setupsFor: (folder: string) => Setup[]) {
    this.#repo = repo;
    this.#workspaces = workspaces;
    this.#setupsFor = setupsFor;
  }

  /** The project that a setup is part of, and then its layers. Where two give a name, the earlier counts. */
  around(setup: Setup): Setup[] {
    const hosts = this.#setupsFor(setup.home).filter(({ tool }) => tool === setup.tool);
    return hosts.map((host) => this.#withLayers(host)).findLast((all) => all.includes(setup)) ?? [setup];
  }

  #withLayers(setup: Setup): Setup[] {
    const known = this.#known.get(setup);
    if (known) return known;
    const all = new Set([setup]);
    for (const one of all) {
      for (const home of this.#homesOfLayers(one)) {
        const layer = this.#setupsFor(home).find((other) => other.tool === setup.tool && other.home === home);
        if (layer) all.add(layer);
      }
    }
    this.#known.set(setup, [...all]);
    return [...all];
  }

  #homesOfLayers(setup: Setup): string[] {
    const { home, tool } = setup;
    if (!tool.layers) return [];
    const inFolder = this.#repo.matching(new RegExp(`^${escapeRegExp(join(home, tool.layers.folder))}/[^/]+/[^/]+$`));
    // An entry is a name, or a name and its options.
    const named = setup
      .valuesOf([tool.layers.key])
      .flat(2)
      .filter((value) => typeof value === "string")
      .flatMap((name) =>
        isRelative(name) || name.startsWith("/") ? setup.pathOf(name) : (this.#workspaces.find(name, home) ?? []),
      );
    // Among the folder's layers, a later name overrides an earlier one.
    return [...new Set(inFolder.map(folderOf).reverse()), ...named];
  }
}
