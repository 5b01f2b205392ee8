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
  readonly #exceptions = new Map<string, string[]>();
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
        if (mount.except) this.#exceptions.set(mount.prefix, mount.except);
        const found = this.#find(file, mount.router);
        // Where a test mounts one of the program's routers is not where users reach it.
        if (found && (found.file.test || !file.test)) found.router.mounts.push({ ...mount, file });
      }
    }
  }

  /** The prefixes of one way, without the first if its mount makes an exception of this path. */
  withExceptions(way: string[], path: string): string[] {
    const [first = "", ...rest] = way;
    const below = [...rest.filter((part) => !part.startsWith("[")), path]
      .join("/")
      .split("/")
      .filter(Boolean)
      .join("/");
    const covers = (one: string) => (one.endsWith("*") ? `${below}/`.startsWith(one.slice(0, -1)) : one === below);
    return this.#exceptions.get(first)?.some(covers) ? rest : way;
  }

  /** The prefixes on each way from the root to a router. */
  prefixesOf(file: ExtractedFile, ref: RouterRef | undefined): string[][] {
    const router = ref && this.#find(file, ref)?.router;
    if (!router) return [[]];
    if (router.ways) return router.ways;
    // Set first, so that routers that are mounted on each other end the search.
    router.ways = [[router.prefix]];
    const firm = router.mounts.filter(({ isFallback }) => !isFallback);
    const ways = (firm.length > 0 ? firm : router.mounts).flatMap(({ file: mounter, on, prefix, replaces }) =>
      this.prefixesOf(mounter, on).map((outer) => [...outer, prefix, replaces ? "" : router.prefix].filter(Boolean)),
    );
    if (ways.length > 0) router.ways = ways.slice(0, MAX_PLACES);
    return router.ways;
  }

  #find(from: ExtractedFile, { name, module, anywhere, hint }: RouterRef): Found | undefined {
    if (hint) return this.#in(nearest(from, hinted([...(this.#declared.get(name)?.keys() ?? [])], hint)), name);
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

/** The files whose paths have the most of a hint's words. A guess among several would give routes a false prefix. */
function hinted(files: ExtractedFile[], hint: string): ExtractedFile[] {
  if (files.length < 2) return files;
  const words = (hint.match(/[A-Z]?[a-z\d]{2,}/g) ?? []).map((word) => word.toLowerCase().replace(/s$/, ""));
  const scores = files.map(({ path }) => words.filter((word) => path.toLowerCase().includes(word)).length);
  const most = Math.max(...scores);
  return most > 0 ? files.filter((_, at) => scores[at] === most) : [];
}

interface Found {
  file: ExtractedFile;
  router: Router;
}
