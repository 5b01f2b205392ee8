// Which of the repo's declarations a file can see, and which it means where several have one full name.
import type { Using } from "../facts.ts";
import { cached } from "./cached.ts";
import type { Catalog, File, FileScope } from "./catalog.ts";
import type { Compilation, Projects } from "./projects.ts";

/** Its parts: one, unless it is partial. */
export type Type = readonly FileScope[];

export class Visibility {
  readonly #catalog: Catalog;
  readonly #projects: Projects;

  constructor(catalog: Catalog, projects: Projects) {
    this.#catalog = catalog;
    this.#projects = projects;
  }

  readonly #compilationOf = cached((file: File) => this.#projects.compilationOf(file.path));

  readonly #namespaces = cached((compilation: Compilation) =>
    cached((name: string) => this.#catalog.filesIn(name).some(({ path }) => compilation.sees(path))),
  );

  readonly #globalUsings = cached((compilation: Compilation): Using[] => [
    ...compilation.usings,
    ...this.#catalog.withGlobalUsings
      .filter(({ path }) => compilation.compiles(path))
      .flatMap(({ data }) => data.flatMap(({ usings = [] }) => usings.filter(({ isGlobal }) => isGlobal))),
  ]);

  globalUsings(file: File): readonly Using[] {
    return this.#globalUsings(this.#compilationOf(file));
  }

  seesNamespace(from: File, name: string): boolean {
    return this.#catalog.filesIn(name).length > 0 && this.#namespaces(this.#compilationOf(from))(name);
  }

  sees(from: File, { file, type }: FileScope): boolean {
    return file.path === from.path || (type?.access !== "file" && this.#compilationOf(from).sees(file.path));
  }

  /** Whatever `InternalsVisibleTo` may say. */
  isReachable(from: File, { file, type }: FileScope): boolean {
    return type?.access === "public" || this.#compilationOf(from).compiles(file.path);
  }

  /** The type of this name in a namespace or in another type, given by its full name. */
  typeIn(container: string, name: string, from: File): Type | undefined {
    const all = this.#catalog.typesNamed(name).get(container);
    if (!all) return undefined;
    let found = all.filter((place) => this.sees(from, place));
    if (found.length < 2) return found.length > 0 ? found : undefined;
    const prefer = (isBetter: (place: FileScope) => boolean) => {
      if (found.some(isBetter)) found = found.filter(isBetter);
    };
    const compilation = this.#compilationOf(from);
    prefer(({ type }) => type?.access === "file");
    prefer(({ file }) => compilation.compiles(file.path));
    if (found.some(({ type }) => type?.isPartial)) return found;
    prefer(({ file, type }) => type?.access === "public" || file.path === from.path);
    // Alternatives that only a build tells apart, such as two samples in a repo without projects.
    const nearest = found.reduce((most, { file }) => Math.max(most, sharedFolders(file.path, from.path)), 0);
    prefer(({ file }) => sharedFolders(file.path, from.path) === nearest);
    return found;
  }

  /** The whole type that a place is part of. */
  readonly typeOf = cached((place: FileScope): Type => {
    const isSplit = place.type?.isPartial && place.type.access !== "file";
    const parts = isSplit ? this.typeIn(place.outer?.fullName ?? "", place.name, place.file) : undefined;
    return parts?.includes(place) ? parts : [place];
  });
}

/** Infinite for a file and itself. */
function sharedFolders(a: string, b: string): number {
  if (a === b) return Number.POSITIVE_INFINITY;
  let count = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") count++;
  return count;
}
