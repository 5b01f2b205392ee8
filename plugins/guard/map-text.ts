// The maps as an agent's grep sees them. They are read only when a decision turns on them, since they can be megabytes.

import path from "node:path";
import { escapeRegExp, readPlainFile, remembered } from "orchestration-kit";
import { quoted } from "orchestration-kit/kits";
import { hasHit } from "../../engine/index.ts";

export class MapText {
  readonly #files: string[];
  readonly #originals = new Map<string, string>();
  #text: string | undefined;

  constructor(root: string, files: string[]) {
    this.#files = files.map((file) => path.join(root, file));
  }

  /** @param within Count only the lines about these source files. */
  hasHit(literals: string[][], within?: readonly string[]): boolean {
    this.#text ??= this.#read().toLowerCase();
    return hasHit(
      literals,
      within ? within.flatMap((file) => this.#linesAbout(file.toLowerCase())).join("\n") : this.#text,
    );
  }

  /** Whether the first map, which a refusal suggests for a search, holds a word in any case. */
  holds(word: string): boolean {
    return new RegExp(escapeRegExp(word), "i").test(this.#read(1));
  }

  /** A source file's lines of the compaction, which is the first map. */
  outlineOf(file: string): string[] {
    return linesStarting(this.#read(1), `${quoted(file)}:`);
  }

  imports(importer: string, file: string): boolean {
    return linesStarting(this.#read(), `${quoted(importer)} imports `).some((line) =>
      line.includes(` ${quoted(file)}`),
    );
  }

  /** The path is cut off, or a search for `src` would be a hit in every file. */
  #linesAbout(file: string): string[] {
    return linesStarting(this.#text ?? "", `${file}:`).map((line) => line.slice(file.lastIndexOf("/") + 1));
  }

  /** Without the headers, which would be a hit for "line" or "path". */
  #read(count = this.#files.length): string {
    const read = (file: string) => `\n${readPlainFile(file)?.replace(/^(?:<!--.*\n)+/, "") ?? ""}`;
    return this.#files
      .slice(0, count)
      .map((file) => remembered(this.#originals, file, () => read(file)))
      .join("");
  }
}

function linesStarting(text: string, start: string): string[] {
  const lines: string[] = [];
  for (let at = text.indexOf(`\n${start}`); at >= 0; at = text.indexOf(`\n${start}`, at + 1)) {
    lines.push(text.slice(at + 1, text.indexOf("\n", at + 1) >>> 0));
  }
  return lines;
}
