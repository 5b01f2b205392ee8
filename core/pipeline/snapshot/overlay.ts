import { Listing } from "./listing.ts";

/** New ids by path, and `null` for a path that is gone. */
export type PathChanges = Iterable<readonly [path: string, id: string | null]>;

/**
 * A listing, as the changes to one that many runs share. So it is named, compared and saved at the cost of the changes,
 * however large the repo is.
 */
export class Overlay {
  /** The commit that `base` lists, or "" if that is empty. */
  readonly baseName: string;
  readonly base: Listing;
  /** Only what does differ from the base. */
  readonly changes = new Map<string, string | null>();

  constructor(baseName = "", base = new Listing(), changes: PathChanges = []) {
    this.baseName = baseName;
    this.base = base;
    for (const [path, id] of changes) {
      if (id === (base.idOf(path) ?? null)) this.changes.delete(path);
      else this.changes.set(path, id);
    }
  }

  with(changes: PathChanges): Overlay {
    return new Overlay(this.baseName, this.base, [...this.changes, ...changes]);
  }

  idOf(path: string): string | undefined {
    return this.changes.has(path) ? (this.changes.get(path) ?? undefined) : this.base.idOf(path);
  }

  flattened(): Listing {
    return this.base.with(this.changes);
  }

  /** The same for two overlays only if they list the same. */
  describe(): string {
    return JSON.stringify([
      this.baseName,
      [...this.changes.keys()].sort().map((path) => [path, this.changes.get(path)]),
    ]);
  }
}
