import type { Edge, ImportKind, ResolvedImport } from "../../api/map.ts";
import type { Neighbours } from "../extract/file-record.ts";
import { findCycles } from "./cycles.ts";

/** Strongest first: of two imports of one file, the edge takes the stronger kind. */
const KINDS: readonly ImportKind[] = ["static", "lazy", "type"];

/** Each kind, as written and as inferred. */
const FORMS = KINDS.length * 2;

/** An edge is the target's place among the source files times `FORMS`, plus twice its kind's place, plus 1 if inferred. */
export type Links = [edges: number[], packages: string[], unresolved: string[]];

const NO_LINKS: Links = [[], [], []];
const placeOf = (edge: number): number => Math.floor(edge / FORMS);
const kindOf = (edge: number): ImportKind => KINDS[(edge % FORMS) >> 1] ?? "static";
const isInferred = (edge: number): boolean => edge % 2 === 1;

/** Sorted, with each name once, and only the strongest edge to each file. */
function tidied([edges, packages, unresolved]: Links): Links {
  edges.sort((a, b) => a - b);
  const strongest: number[] = [];
  for (const edge of edges) {
    const last = strongest.at(-1);
    if (last === undefined || placeOf(last) !== placeOf(edge)) strongest.push(edge);
    else if (isInferred(last) && !isInferred(edge)) strongest[strongest.length - 1] = last - 1;
  }
  return [strongest, [...new Set(packages)].sort(), [...new Set(unresolved)].sort()];
}

const joined = (a: Links, b: Links): Links => tidied([a[0].concat(b[0]), a[1].concat(b[1]), a[2].concat(b[2])]);

/** The files that a language took, mapped or skipped, and the edges between them. Each view is made on first use. */
export class Graph implements Neighbours {
  readonly #paths: readonly string[];
  /** Gives each mapped file's links, once for each language in it. Until linking is done, there are none. */
  #load: () => Iterable<[string, Links]> = () => [];
  #links: Map<string, Links> | undefined;
  #places: Map<string, number> | undefined;
  #edges: { imports: Map<string, Edge[]>; importedBy: Map<string, Edge[]> } | undefined;

  constructor(paths: readonly string[]) {
    this.#paths = paths;
  }

  setLinks(load: () => Iterable<[string, Links]>): void {
    this.#load = load;
    this.#links = this.#edges = undefined;
  }

  add(from: string, resolved: ResolvedImport): void {
    const links = this.#linksOf(from);
    if (this.#links?.has(from)) this.#links.set(from, joined(links, this.encode(from, [resolved])));
    this.#edges = undefined;
  }

  /** An edge to anything but another source file is dropped. */
  encode(from: string, imports: readonly ResolvedImport[]): Links {
    this.#places ??= new Map(this.#paths.map((path, at) => [path, at]));
    const [edges, packages, unresolved]: Links = [[], [], []];
    for (const entry of imports) {
      if (entry.to === "package") packages.push(entry.name);
      else if (entry.to === "unresolved") unresolved.push(entry.specifier);
      else if (entry.to === "file" && entry.path !== from) {
        const place = this.#places.get(entry.path);
        const kind = Math.max(0, KINDS.indexOf(entry.kind ?? "static"));
        if (place !== undefined) edges.push(place * FORMS + kind * 2 + (entry.inferred ? 1 : 0));
      }
    }
    return tidied([edges, packages, unresolved]);
  }

  imports(path: string): readonly Edge[] {
    return this.#connect().imports.get(path) ?? [];
  }

  importedBy(path: string): readonly Edge[] {
    return this.#connect().importedBy.get(path) ?? [];
  }

  packages(path: string): readonly string[] {
    return this.#linksOf(path)[1];
  }

  unresolved(path: string): readonly string[] {
    return this.#linksOf(path)[2];
  }

  cycles(canCycle: (path: string) => boolean): string[][] {
    const successors = this.#paths.map((path) =>
      canCycle(path)
        ? this.#linksOf(path)[0]
            .filter((edge) => kindOf(edge) === "static")
            .map(placeOf)
        : undefined,
    );
    return findCycles(successors).map((group) => group.map((place) => this.#paths[place] ?? ""));
  }

  #linksOf(path: string): Links {
    if (!this.#links) {
      this.#links = new Map();
      for (const [file, links] of this.#load()) {
        const earlier = this.#links.get(file);
        this.#links.set(file, earlier ? joined(earlier, links) : links);
      }
    }
    return this.#links.get(path) ?? NO_LINKS;
  }

  #connect() {
    if (this.#edges) return this.#edges;
    const paths = this.#paths;
    // All edges to one file, of one kind, are the same object, which spares a large repo most of its allocations.
    const shared: Edge[] = new Array(paths.length * FORMS);
    const edgeFor = (code: number): Edge => {
      shared[code] ??= {
        path: paths[placeOf(code)] ?? "",
        kind: kindOf(code),
        ...(isInferred(code) && { inferred: true }),
      };
      return shared[code];
    };
    const importers = paths.map((): Edge[] => []);
    const imports = new Map<string, Edge[]>();
    const importedBy = new Map<string, Edge[]>();
    paths.forEach((path, place) => {
      const codes = this.#linksOf(path)[0];
      for (let at = 0; at < codes.length; at++) {
        const code = codes[at] ?? 0;
        importers[placeOf(code)]?.push(edgeFor(place * FORMS + (code % FORMS)));
      }
      imports.set(path, codes.map(edgeFor));
      importedBy.set(path, importers[place] ?? []);
    });
    this.#edges = { imports, importedBy };
    return this.#edges;
  }
}
