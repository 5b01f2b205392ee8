/** Once this share of the paths has been looked up, a table of them all costs less than searching for each. */
const MANY_LOOKUPS = 1 / 4;
const SLICE = 8192;

/**
 * Paths, sorted, each with an id. A path's index is its place, by which later stages know it. Arrays are used because
 * a run that handles one edit would spend longer filling a `Map` of a large repo than on the edit.
 */
export class Listing {
  readonly paths: readonly string[];
  readonly ids: readonly string[];
  #places: Map<string, number> | undefined;
  #lookups = 0;

  constructor(paths: readonly string[] = [], ids: readonly string[] = []) {
    this.paths = paths;
    this.ids = ids;
  }

  /** -1 if it is not listed. */
  placeOf(path: string): number {
    if (++this.#lookups > this.paths.length * MANY_LOOKUPS)
      this.#places ??= new Map(this.paths.map((one, place) => [one, place]));
    if (this.#places) return this.#places.get(path) ?? -1;
    const place = this.#firstFrom(path);
    return this.paths[place] === path ? place : -1;
  }

  idOf(path: string): string | undefined {
    return this.ids[this.placeOf(path)];
  }

  /** @param folder Ends in a slash, or is empty for the root. */
  hasFolder(folder: string): boolean {
    return this.paths[this.#firstFrom(folder)]?.startsWith(folder) === true;
  }

  /** @param changes New ids by path, and `null` for a path that is gone. */
  with(changes: ReadonlyMap<string, string | null>): Listing {
    if (changes.size === 0) return this;
    const sorted = [...changes.keys()].sort();
    const [paths, ids]: [string[], string[]] = [[], []];
    let next = 0;
    const keepUpTo = (end: number) => {
      // In slices, since spreading a long list overflows the stack.
      for (; next < end; next = Math.min(end, next + SLICE)) {
        paths.push(...this.paths.slice(next, Math.min(end, next + SLICE)));
        ids.push(...this.ids.slice(next, Math.min(end, next + SLICE)));
      }
    };
    for (const path of sorted) {
      keepUpTo(this.#firstFrom(path));
      if (this.paths[next] === path) next++;
      const id = changes.get(path);
      if (!id) continue;
      paths.push(path);
      ids.push(id);
    }
    keepUpTo(this.paths.length);
    return new Listing(paths, ids);
  }

  withoutFolder(folder: string): Listing {
    const start = this.#firstFrom(folder);
    let count = 0;
    while (this.paths[start + count]?.startsWith(folder)) count++;
    return count === 0 ? this : new Listing(this.paths.toSpliced(start, count), this.ids.toSpliced(start, count));
  }

  /** The place of the first path that does not sort before this text. */
  #firstFrom(text: string): number {
    let low = 0;
    for (let high = this.paths.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((this.paths[middle] as string) < text) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
