// Follows routers up through the files that mount them.
import type { ExtractedFile } from "orchestration-kit";
import { Modules, nearest } from "./modules.ts";
import type { Mount, RouteFacts, RouterRef } from "./table.ts";

/** A router that is mounted in many places would otherwise multiply its routes at every level. */
const MAX_PLACES = 8;
const MAX_BARRELS = 4;

interface Router {
  prefix: string;
  mounts: (Mount & { file: ExtractedFile })[];
  /** Each way from the root to it, once known. */
  ways?: string[][];
}

export class Routers {
  readonly #tables: ReadonlyMap<ExtractedFile, RouteFacts>;
  readonly #modules: Modules;
  readonly #declared = new Map<string, Map<ExtractedFile, Router>>();

  constructor(
    files: readonly ExtractedFile[],
    tables: ReadonlyMap<ExtractedFile, RouteFacts>,
    asPath: (specifier: string) => string,
  ) {
    this.#tables = tables;
    this.#modules = new Modules(files, asPath);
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

  #find(from: ExtractedFile, { name, module, anywhere }: RouterRef, depth = 0): Found | undefined {
    if (module === undefined) {
      const own = this.#in(from, name);
      return own || !anywhere ? own : this.#in(nearest(from, [...(this.#declared.get(name)?.keys() ?? [])]), name);
    }
    const file = this.#modules.find(module, from);
    if (!file) return undefined;
    const local = this.#tables.get(file)?.aliases.find(([exported]) => exported === name)?.[1] ?? name;
    return this.#in(file, local) ?? this.#passedOn(file, local, depth) ?? this.#onlyRoot(file);
  }

  #in(file: ExtractedFile | undefined, name: string): Found | undefined {
    const router = file && this.#declared.get(name)?.get(file);
    return router && { file, router };
  }

  #passedOn(barrel: ExtractedFile, name: string, depth: number): Found | undefined {
    if (depth >= MAX_BARRELS) return undefined;
    for (const { specifier, names, aliases = {}, reexport } of barrel.specifiers) {
      const taken = Object.hasOwn(aliases, name) ? aliases[name] : undefined;
      const isStar = reexport && !names && Object.keys(aliases).length === 0;
      if (!taken && !isStar && !names?.includes(name)) continue;
      const found = this.#find(barrel, { name: taken ?? name, module: specifier }, depth + 1);
      // A star leads to every module behind it, so there only the very name will do.
      if (found && (!isStar || this.#in(found.file, name))) return found;
    }
    return undefined;
  }

  /** A module that exports a function which makes its router gives that router no name that importers know. */
  #onlyRoot(file: ExtractedFile): Found | undefined {
    const { routers = [], mounts = [] } = this.#tables.get(file) ?? {};
    const mounted = new Set(mounts.filter(({ router }) => !router.module).map(({ router }) => router.name));
    const [root, another] = routers.filter(([name]) => !mounted.has(name));
    return root && !another ? this.#in(file, root[0]) : undefined;
  }
}

interface Found {
  file: ExtractedFile;
  router: Router;
}
