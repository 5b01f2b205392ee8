// Finds a module by its path alone. Linking afresh would be exact, but would cost every query that shows a route, and
// knows nothing of a module that is named in a string.

import { posix } from "node:path";
import type { ExtractedFile } from "orchestration-kit";
import { groupBy, type ResolvedImport } from "orchestration-kit";
import type { Modules } from "../../../engine/map/barrels.ts";

const stemOf = (path: string) => path.replace(/\.(?:[cm]?[jt]sx?|py)$/, "").replace(/(?:^|\/)(?:index|__init__)$/, "");

export class ModuleFinder implements Modules {
  readonly #files: readonly ExtractedFile[];
  readonly #asPath: (specifier: string) => string;
  #byName: Map<string, ExtractedFile[]> | undefined;

  constructor(files: readonly ExtractedFile[], asPath: (specifier: string) => string) {
    this.#files = files;
    this.#asPath = asPath;
  }

  file(path: string): ExtractedFile | undefined {
    return this.#endingIn(stemOf(path)).find((file) => file.path === path);
  }

  importsOf(path: string): ResolvedImport[] {
    const from = this.file(path);
    return (from?.specifiers ?? []).flatMap((entry): ResolvedImport[] => {
      const target = from && this.find(entry.specifier, from);
      return target ? [{ ...entry, to: "file", path: target.path }] : [];
    });
  }

  find(specifier: string, from: ExtractedFile): ExtractedFile | undefined {
    const path = this.#asPath(specifier);
    if (path.startsWith(".")) {
      const stem = stemOf(posix.join(posix.dirname(from.path), path).replace(/\/$/, "").replace(/^\.$/, ""));
      return this.#endingIn(stem).find((file) => stemOf(file.path) === stem);
    }
    // An alias such as `@/` or `@routes/` stands for a folder, whose name it may or may not have.
    const stem = stemOf(path);
    const endings = [stem.replace(/^[@~#$]\/?/, ""), stem.replace(/^[@~#$][^/]*\//, "")];
    return endings.map((ending) => nearest(from, this.#endingIn(ending))).find(Boolean);
  }

  #endingIn(ending: string): ExtractedFile[] {
    this.#byName ??= groupBy(this.#files, ({ path }) => posix.basename(stemOf(path)));
    const candidates = this.#byName.get(posix.basename(ending)) ?? [];
    return candidates.filter(({ path }) => `/${stemOf(path)}`.endsWith(`/${ending}`));
  }
}

/** The file whose path starts most like that of `from`. */
export function nearest(from: ExtractedFile, files: readonly ExtractedFile[]): ExtractedFile | undefined {
  const shared = ({ path }: ExtractedFile) => {
    let length = 0;
    while (length < path.length && path[length] === from.path[length]) length++;
    return length;
  };
  return files.toSorted((a, b) => shared(b) - shared(a))[0];
}
