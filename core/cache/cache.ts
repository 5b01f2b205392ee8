import { removeLeftovers } from "../files.ts";
import type { StateFolder } from "../state.ts";
import { decodeSegment, type Entry, encodeSegment, sizeOf } from "./segment.ts";

/** Names the layout of a segment. Files with another ending are deleted unread. */
const ENDING = ".v1";
const MAX_SEGMENTS = 32;
/** Room for other branches' files, on top of as much again as is in use. */
const SPARE_BYTES = 4 * 2 ** 20;

/** Extraction results by key. Each run adds one immutable segment, so worktrees share the cache without a lock. */
export class Cache<Head> {
  readonly #folder: StateFolder;
  readonly #segments: string[] = [];
  /** Oldest first. */
  readonly #stored = new Map<string, Entry<Head>>();
  readonly #added = new Map<string, Entry<Head>>();
  readonly #used = new Map<string, Entry<Head>>();
  #storedBytes = 0;

  constructor(folder: StateFolder) {
    this.#folder = folder;
    for (const name of folder.list().sort()) {
      if (name.startsWith(".")) continue;
      const bytes = name.endsWith(ENDING) ? folder.read(name) : undefined;
      if (bytes && decodeSegment(bytes, this.#stored)) {
        this.#segments.push(name);
        this.#storedBytes += bytes.length;
      } else folder.remove(name);
    }
  }

  get(key: string): Entry<Head> | undefined {
    const entry = this.#stored.get(key);
    if (entry) this.#used.set(key, entry);
    return entry;
  }

  set(key: string, entry: Entry<Head>): void {
    this.#added.set(key, entry);
    this.#used.set(key, entry);
  }

  save(): void {
    if (this.#added.size === 0) return;
    let usedBytes = 0;
    for (const [key, entry] of this.#used) usedBytes += key.length + sizeOf(entry);
    const isOvergrown = this.#segments.length >= MAX_SEGMENTS || this.#storedBytes > 2 * usedBytes + 2 * SPARE_BYTES;
    const entries = isOvergrown
      ? new Map([...this.#newestUnused(usedBytes / 2 + SPARE_BYTES), ...this.#used])
      : this.#added;
    const isWritten = this.#folder.write(`${Date.now().toString(36)}-${process.pid}${ENDING}`, encodeSegment(entries));
    if (isWritten && isOvergrown) for (const name of this.#segments) this.#folder.remove(name);
    removeLeftovers(this.#folder.path);
  }

  #newestUnused(budget: number): [string, Entry<Head>][] {
    const unused = [...this.#stored].filter(([key]) => !this.#used.has(key));
    let bytes = 0;
    return unused.slice(
      unused.findLastIndex(([key, entry]) => {
        bytes += key.length + sizeOf(entry);
        return bytes > budget;
      }) + 1,
    );
  }
}
