// The maps as an agent's grep sees them. They are read only when a decision turns on them, since they can be megabytes.

import path from "node:path";
import { readPlainFile } from "orchestration-kit";
import { quoted } from "orchestration-kit/kits";
import { hasHit } from "../../engine/index.ts";

export class MapText {
  readonly #files: string[];
  #original: string | undefined;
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

  /** A source file's lines of the compaction. */
  outlineOf(file: string): string[] {
    return linesStarting(this.#read(), `${quoted(file)}:`);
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
  #read(): string {
    this.#original ??= this.#files
      .map((file) => `\n${readPlainFile(file)?.replace(/^(?:<!--.*\n)+/, "") ?? ""}`)
      .join("");
    return this.#original;
  }
}

function linesStarting(text: string, start: string): string[] {
  const lines: string[] = [];
  for (let at = text.indexOf(`\n${start}`); at >= 0; at = text.indexOf(`\n${start}`, at + 1)) {
    lines.push(text.slice(at + 1, text.indexOf("\n", at + 1) >>> 0));
  }
  return lines;
}
