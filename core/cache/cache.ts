import path from "node:path";
import { removeLeftovers } from "../files.ts";
import type { StateFolder } from "../state.ts";
import type { Entry } from "./entry.ts";
import { encodeSegment, type Segment } from "./segment.ts";
import { openSegment, SMALL_BYTES, seal } from "./segment-file.ts";

/** Names the layout of a segment. Files with another ending are deleted unread. */
const ENDING = ".v1";
const MAX_SEGMENTS = 16;
/** The cache may hold twice the entries in use and twice this many, so that switching branches parses little again. */
const SPARE_ENTRIES = 500;

/** Extraction results by key. Each run adds one immutable segment, so worktrees share the cache without a lock. */
export class Cache<Head> {
  readonly #folder: StateFolder;
  /** By file name, oldest first. */
  readonly #segments = new Map<string, Segment<Head>>();
  readonly #stored = new Map<string, Entry<Head>>();
  readonly #added = new Map<string, Entry<Head>>();
  /** The keys that this run has asked for. */
  readonly #used: string[] = [];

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
      addEntries(segment, this.#stored);
    }
  }

  get(key: string): Entry<Head> | undefined {
    this.#used.push(key);
    return this.#stored.get(key);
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
    const rows = all.reduce((sum, [, { keys }]) => sum + keys.length, this.#added.size);
    const isTooLarge = rows > 2 * (this.#used.length + SPARE_ENTRIES);
    const hasTooManyLarge = all.length - small.length >= MAX_SEGMENTS;
    if (isTooLarge || hasTooManyLarge) return { replaced: all.map(([name]) => name), kept: this.#worthKeeping() };

    // Each commit adds a small segment, and each costs every later run a read. Merging only those is cheap.
    const merged = small.length >= MAX_SEGMENTS ? small : [];
    const kept = new Map<string, Entry<Head>>();
    for (const [, segment] of merged) addEntries(segment, kept);
    return { replaced: merged.map(([name]) => name), kept };
  }

  /** The entries in use, and the newest of the others. */
  #worthKeeping(): Map<string, Entry<Head>> {
    const used = new Set(this.#used);
    const others = [...this.#stored.keys()].filter((key) => !used.has(key));
    const newest = others.slice(-Math.floor(used.size / 2 + SPARE_ENTRIES));
    const kept = new Map<string, Entry<Head>>();
    for (const key of [...newest, ...used]) {
      const entry = this.#stored.get(key);
      if (entry) kept.set(key, entry);
    }
    return kept;
  }
}

function addEntries<Head>(segment: Segment<Head>, entries: Map<string, Entry<Head>>): void {
  const { keys } = segment;
  for (let row = 0; row < keys.length; row++) entries.set(keys[row] ?? "", segment.entry(row));
}
