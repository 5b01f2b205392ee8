// Finds a module by its path alone. Linking afresh would be exact, but would cost every query that shows a route, and
// knows nothing of a module that is named in a string.
import { posix } from "node:path";
import type { ExtractedFile } from "orchestration-kit";

const stemOf = (path: string) => path.replace(/\.(?:[cm]?[jt]sx?|py)$/, "").replace(/(?:^|\/)(?:index|__init__)$/, "");

export class Modules {
  readonly #files: readonly ExtractedFile[];
  readonly #asPath: (specifier: string) => string;
  #byName: Map<string, ExtractedFile[]> | undefined;

  constructor(files: readonly ExtractedFile[], asPath: (specifier: string) => string) {
    this.#files = files;
    this.#asPath = asPath;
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
    if (!this.#byName) {
      this.#byName = new Map();
      for (const file of this.#files) {
        const stem = stemOf(file.path);
        const name = stem.slice(stem.lastIndexOf("/") + 1);
        const namesakes = this.#byName.get(name);
        if (namesakes) namesakes.push(file);
        else this.#byName.set(name, [file]);
      }
    }
    const candidates = this.#byName.get(ending.slice(ending.lastIndexOf("/") + 1)) ?? [];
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
