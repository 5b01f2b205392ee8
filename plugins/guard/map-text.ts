// The maps as an agent's grep sees them. They can be megabytes, so they are read only when a decision turns on them,
// and searched as bytes where that will do.

import fs from "node:fs";
import path from "node:path";
import { remembered } from "orchestration-kit";
import { quoted } from "orchestration-kit/kits";
import { attempt, lstat } from "../../core/files.ts";
import { hasHit } from "../../engine/index.ts";

/** In bytes. */
const MAX_HEADER = 4096;

export class MapText {
  readonly #files: string[];
  readonly #bytes = new Map<string, Buffer>();
  #text: string | undefined;

  constructor(root: string, files: string[]) {
    this.#files = files.map((file) => path.join(root, file));
  }

  /** @param within Count only the lines about these source files. */
  hasHit(literals: string[][], within?: readonly string[]): boolean {
    if (within)
      return hasHit(
        literals,
        within
          .flatMap((file) => this.#linesAbout(file))
          .join("\n")
          .toLowerCase(),
      );
    this.#text ??= this.#files.map((file) => this.#read(file).toString().toLowerCase()).join("");
    return hasHit(literals, this.#text);
  }

  /** Whether the first map, which a refusal suggests for a search, holds a lower-case word as it is or with a capital. */
  holds(word: string): boolean {
    const spellings = [word, word.charAt(0).toUpperCase() + word.slice(1)];
    return this.#files.slice(0, 1).some((file) => spellings.some((spelling) => this.#read(file).includes(spelling)));
  }

  /** A source file's lines of the compaction, which is the first map. */
  outlineOf(file: string): string[] {
    return this.#linesStarting(`${quoted(file)}:`, this.#files.slice(0, 1));
  }

  imports(importer: string, file: string): boolean {
    return this.#linesStarting(`${quoted(importer)} imports `).some((line) => line.includes(` ${quoted(file)}`));
  }

  /** The path is cut off, or a search for `src` would be a hit in every file. */
  #linesAbout(file: string): string[] {
    return this.#linesStarting(`${file}:`).map((line) => line.slice(file.lastIndexOf("/") + 1));
  }

  #linesStarting(start: string, files = this.#files): string[] {
    const lines: string[] = [];
    for (const bytes of files.map((file) => this.#read(file))) {
      for (let at = bytes.indexOf(`\n${start}`); at >= 0; at = bytes.indexOf(`\n${start}`, at + 1))
        lines.push(bytes.toString("utf8", at + 1, bytes.indexOf("\n", at + 1) >>> 0));
    }
    return lines;
  }

  /** From the line end after the header, which would be a hit for "line" or "path". A symlink counts as missing. */
  #read(file: string): Buffer {
    return remembered(this.#bytes, file, () => {
      const bytes = (lstat(file)?.isFile() && attempt(() => fs.readFileSync(file))) || Buffer.alloc(0);
      const header = /^(?:<!--.*\n)+/.exec(bytes.toString("latin1", 0, MAX_HEADER))?.[0];
      return header ? bytes.subarray(header.length - 1) : Buffer.concat([Buffer.from("\n"), bytes]);
    });
  }
}
