// Tells from a file's bytes on disk that it lacks a word. Hashing and decoding it would cost several times as much.
import fs from "node:fs";
import path from "node:path";
import { remembered } from "../../collections.ts";
import { attempt } from "../../files.ts";
import { escapeRegExp } from "../../text.ts";
import { markedEncoding } from "./decode.ts";

const MAX_BYTES = 2 ** 20;
/** Every encoding that is read, but for UTF-16, writes these characters as ASCII does. */
const PLAIN = /^[ -~]+$/;

export class Sieve {
  readonly #root: string;
  /** A query may ask about one name after another. `undefined` for a file whose bytes tell nothing. */
  readonly #bytes = new Map<string, Buffer | undefined>();
  /** Files are read one after another into a shared block, which spares asking for each one's size. */
  #room = Buffer.alloc(0);

  constructor(root: string) {
    this.#root = root;
  }

  /** The files that may have one of the words, in any case. */
  mayHold(files: readonly string[], words: readonly string[]): readonly string[] {
    if (words.length === 0) return [];
    if (!words.every((word) => PLAIN.test(word))) return files;
    const sought = new RegExp(words.map(escapeRegExp).join("|"), "i");
    return files.filter((file) => {
      const bytes = remembered(this.#bytes, file, () => attempt(() => this.#read(file)));
      return !bytes || sought.test(bytes.toString("latin1"));
    });
  }

  #read(file: string): Buffer | undefined {
    if (this.#room.length < MAX_BYTES) this.#room = Buffer.allocUnsafe(8 * MAX_BYTES);
    const descriptor = fs.openSync(this.#root + path.sep + file, "r");
    try {
      const bytes = this.#room.subarray(0, fs.readSync(descriptor, this.#room, 0, MAX_BYTES, 0));
      if (bytes.length === MAX_BYTES || markedEncoding(bytes)?.startsWith("utf-16")) return undefined;
      this.#room = this.#room.subarray(bytes.length);
      return bytes;
    } finally {
      fs.closeSync(descriptor);
    }
  }
}
