// A cache with one file for each entry, for results that a query needs few of and a commit none.
import path from "node:path";
import { lstat } from "../files.ts";
import type { StateFolder } from "../state.ts";

/** Has a byte for each block that the entries take up. Runs append to it without a lock, and its size is their total. */
const LEDGER = "ledger";
const BLOCK = 4096;

const blocksOf = (bytes: number): number => Math.max(1, Math.ceil(bytes / BLOCK));
/** `append` adds the last byte, which is a line end. */
const marksFor = (blocks: number): string => " ".repeat(Math.max(0, blocks - 1));

export class FileCache {
  readonly #folder: StateFolder;
  readonly #maxBlocks: number;

  constructor(folder: StateFolder, maxBytes: number) {
    this.#folder = folder;
    this.#maxBlocks = blocksOf(maxBytes);
  }

  get(name: string): Buffer | undefined {
    return this.#folder.read(name);
  }

  set(name: string, pieces: Uint8Array[]): void {
    const blocks = blocksOf(pieces.reduce((sum, { length }) => sum + length, 0));
    const taken = this.#statsOf(LEDGER)?.size ?? Infinity;
    if (taken + blocks > this.#maxBlocks) this.#prune();
    if (this.#folder.write(name, pieces)) this.#folder.append(LEDGER, marksFor(blocks));
  }

  /** Keeps the newest entries, up to half the room, so that it is long before the next count. */
  #prune(): void {
    const entries = this.#folder.list().flatMap((name) => {
      const stats = name === LEDGER ? undefined : this.#statsOf(name);
      return stats ? { name, blocks: blocksOf(stats.size), written: stats.mtimeMs } : [];
    });
    let kept = 0;
    for (const { name, blocks } of entries.sort((a, b) => b.written - a.written)) {
      if (kept + blocks > this.#maxBlocks / 2) this.#folder.remove(name);
      else kept += blocks;
    }
    this.#folder.write(LEDGER, " ".repeat(kept));
  }

  #statsOf(name: string) {
    return lstat(path.join(this.#folder.path, name));
  }
}
