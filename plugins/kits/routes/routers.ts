// Follows routers up through the files that mount them.

import type { ExtractedFile } from "orchestration-kit";
import { ExportedNames } from "../../../engine/map/barrels.ts";
import { ModuleFinder, nearest } from "./modules.ts";
import type { Mount, RouteFacts, RouterRef } from "./table.ts";

/** A router that is mounted in many places would otherwise multiply its routes at every level. */
const MAX_PLACES = 8;

interface Router {
  prefix: string;
  mounts: (Mount & { file: ExtractedFile })[];
  /** Each way from the root to it, once known. */
  ways?: string[][];
}

export class Routers {
  readonly #tables: ReadonlyMap<ExtractedFile, RouteFacts>;
  readonly #modules: ModuleFinder;
  readonly #names: ExportedNames;
  readonly #declared = new Map<string, Map<ExtractedFile, Router>>();

  constructor(
    files: readonly ExtractedFile[],
    tables: ReadonlyMap<ExtractedFile, RouteFacts>,
    asPath: (specifier: string) => string,
  ) {
    this.#tables = tables;
    this.#modules = new ModuleFinder(files, asPath);
    this.#names = new ExportedNames(this.#modules);
    for (const [file, { routers }] of tables) {
      for (const [name, prefix] of routers) {
        this.#declared.set(name, (this.#declared.get(name) ?? new Map()).set(file, { prefix, mounts: [] }));
      }
    }
    for (const [file, { mounts }] of tables) {
      for (const mount of mounts) {
        const found = this.#find(file, mount.router);
        // Where a test mounts one of the program's routers is not where users reach it.
        if (found && (found.file.test || !file.test)) found.router.mounts.push({ ...mount, file });
      }
    }
  }

  /** The prefixes on each way from the root to a router. */
  prefixesOf(file: ExtractedFile, ref: RouterRef | undefined): string[][] {
    const router = ref && this.#find(file, ref)?.router;
    if (!router) return [[]];
    if (router.ways) return router.ways;
    // Set first, so that routers that are mounted on each other end the search.
    router.ways = [[router.prefix]];
    const ways = router.mounts.flatMap(({ file: mounter, on, prefix, replaces }) =>
      this.prefixesOf(mounter, on).map((outer) => [...outer, prefix, replaces ? "" : router.prefix].filter(Boolean)),
    );
    if (ways.length > 0) router.ways = ways.slice(0, MAX_PLACES);
    return router.ways;
  }

  #find(from: ExtractedFile, { name, module, anywhere }: RouterRef): Found | undefined {
    if (module === undefined) {
      const own = this.#in(from, name);
      return own || !anywhere ? own : this.#in(nearest(from, [...(this.#declared.get(name)?.keys() ?? [])]), name);
    }
    const file = this.#modules.find(module, from);
    if (!file) return undefined;
    const { origins } = this.#names.follow(file.path, name);
    // The file itself comes first, since it may set a router that it imported under the same name.
    const declarers = [{ path: file.path, name, certain: true }, ...origins];
    const found = declarers.map(({ path, name: exported }) => this.#exported(path, exported));
    const roots = declarers
      .filter(({ certain }) => certain)
      .map(({ path }) => this.#onlyRoot(this.#modules.file(path)));
    return [...found, ...roots.reverse()].find(Boolean);
  }

  #exported(path: string, name: string): Found | undefined {
    const file = this.#modules.file(path);
    const aliases = (file && this.#tables.get(file)?.aliases) ?? [];
    return this.#in(file, aliases.find(([exported]) => exported === name)?.[1] ?? name);
  }

  #in(file: ExtractedFile | undefined, name: string): Found | undefined {
    const router = file && this.#declared.get(name)?.get(file);
    return router && { file, router };
  }

  /** A module that exports a function which makes its router gives that router no name that importers know. */
  #onlyRoot(file: ExtractedFile | undefined): Found | undefined {
    const { routers = [], mounts = [] } = (file && this.#tables.get(file)) ?? {};
    const mounted = new Set(mounts.filter(({ router }) => !router.module).map(({ router }) => router.name));
    const [root, another] = routers.filter(([name]) => !mounted.has(name));
    return root && !another ? this.#in(file, root[0]) : undefined;
  }
}

interface Found {
  file: ExtractedFile;
  router: Router;
}
