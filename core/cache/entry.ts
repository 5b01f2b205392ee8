/** JSON text, or raw bytes. */
export type Part = string | Uint8Array;

/** What was extracted from one file. Only the head is decoded up front, since most runs need little else. */
export interface Entry<Head> {
  readonly head: Head;
  /** The names of the parts that it may have. A stored entry gives those of its whole segment. */
  names(): Iterable<string>;
  text(name: string): string | undefined;
  bytes(name: string): Uint8Array | undefined;
}

/** An entry that was made in this run. */
export class FreshEntry<Head> implements Entry<Head> {
  readonly head: Head;
  readonly #parts = new Map<string, Buffer>();

  constructor(head: Head, parts: Iterable<[string, Part]> = []) {
    this.head = head;
    // Copied, so that a plugin that reuses its buffer cannot change them. As bytes they also lie outside the heap, where
    // thousands of long strings would slow every garbage collection.
    for (const [name, part] of parts) this.#parts.set(name, Buffer.from(part));
  }

  names(): Iterable<string> {
    return this.#parts.keys();
  }

  text(name: string): string | undefined {
    return this.#parts.get(name)?.toString();
  }

  bytes(name: string): Uint8Array | undefined {
    return this.#parts.get(name);
  }
}
