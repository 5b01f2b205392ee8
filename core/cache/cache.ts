import path from "node:path";
import { removeLeftovers } from "../files.ts";
import type { StateFolder } from "../state.ts";
import type { Entry } from "./entry.ts";
import { encodeSegment, type Segment } from "./segment.ts";
import { openSegment, SMALL_BYTES, seal } from "./segment-file.ts";

/** Names the layout of a segment. Files with another ending are deleted unread. */
const ENDING = ".v2";
const MAX_SEGMENTS = 16;
/** The cache may hold twice the entries in use and twice this many, so that switching branches parses little again. */
const SPARE_ENTRIES = 500;

/** Extraction results by key. Each run adds one immutable segment, so worktrees share the cache without a lock. */
export class Cache<Head> {
  readonly #folder: StateFolder;
  /** By file name, oldest first. */
  readonly #segments = new Map<string, Segment<Head>>();
  /** The same, largest first, which is where most keys are. */
  readonly #bySize: Segment<Head>[];
  readonly #added = new Map<string, Entry<Head>>();
  /** For each segment, 1 at each row that this run has used. */
  readonly #used = new Map<Segment<Head>, Uint8Array>();
  #asked = 0;

  constructor(folder: StateFolder) {
    this.#folder = folder;
    for (const name of folder.list().sort()) {
      if (name.startsWith(".")) continue;
      const segment = name.endsWith(ENDING) ? openSegment<Head>(path.join(folder.path, name)) : undefined;
      if (!segment) {
        folder.remove(name);
        continue;
      }
      this.#segments.set(name, segment);
      this.#used.set(segment, new Uint8Array(segment.rows));
    }
    this.#bySize = [...this.#segments.values()].sort((a, b) => b.rows - a.rows);
  }

  /** Quickest when keys are asked for in their order. Several segments may have one key, with different heads. */
  get(key: string, isUsable: (head: Head) => boolean): Entry<Head> | undefined {
    this.#asked++;
    for (const segment of this.#bySize) {
      const row = segment.rowOf(key);
      const entry = row < 0 ? undefined : segment.entry(row);
      if (!entry || !isUsable(entry.head)) continue;
      (this.#used.get(segment) as Uint8Array)[row] = 1;
      return entry;
    }
    return undefined;
  }

  set(key: string, entry: Entry<Head>): void {
    this.#added.set(key, entry);
  }

  save(): void {
    if (this.#added.size === 0) return;
    const { replaced, kept } = this.#plan();
    const name = `${Date.now().toString(36)}-${process.pid}${ENDING}`;
    if (this.#folder.write(name, encodeSegment(new Map([...kept, ...this.#added])))) {
      seal(path.join(this.#folder.path, name));
      for (const old of replaced) if (old !== name) this.#folder.remove(old);
    }
    removeLeftovers(this.#folder.path);
  }

  /** Which segments the new one replaces, and which of their entries it takes over. */
  #plan(): { replaced: string[]; kept: Map<string, Entry<Head>> } {
    const all = [...this.#segments];
    const small = all.filter(([, { size }]) => size <= SMALL_BYTES);
    const rows = all.reduce((sum, [, segment]) => sum + segment.rows, this.#added.size);
    const isTooLarge = rows > 2 * (this.#asked + SPARE_ENTRIES);
    const hasTooManyLarge = all.length - small.length >= MAX_SEGMENTS;
    if (isTooLarge || hasTooManyLarge) return { replaced: all.map(([name]) => name), kept: this.#worthKeeping() };

    // Each commit adds a small segment, and each costs every later run a read. Merging only those is cheap.
    const merged = small.length >= MAX_SEGMENTS ? small : [];
    const kept = new Map(merged.flatMap(([, segment]) => entriesOf(segment, () => true)));
    return { replaced: merged.map(([name]) => name), kept };
  }

  /** The entries in use, and the newest of the others. */
  #worthKeeping(): Map<string, Entry<Head>> {
    const having = (mark: number) =>
      [...this.#used].flatMap(([segment, marks]) => entriesOf(segment, (row) => marks[row] === mark));
    const used = having(1);
    return new Map([...having(0).slice(-Math.floor(used.length / 2 + SPARE_ENTRIES)), ...used]);
  }
}

function entriesOf<Head>(segment: Segment<Head>, isWanted: (row: number) => boolean): [string, Entry<Head>][] {
  const rows = Array.from({ length: segment.rows }, (_, row) => row).filter(isWanted);
  return rows.map((row) => [segment.keyAt(row), segment.entry(row)]);
}
