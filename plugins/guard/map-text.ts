// The maps as an agent's grep sees them. They are read only when a decision turns on them, since they can be megabytes.
import path from "node:path";
import { readPlainFile } from "orchestration-kit";
import { hasHit } from "./pattern.ts";

export class MapText {
  readonly #files: string[];
  #text: string | undefined;

  constructor(root: string, files: string[]) {
    this.#files = files.map((file) => path.join(root, file));
  }

  /** @param within Count only the lines about these source files. */
  hasHit(literals: string[][], within?: readonly string[]): boolean {
    // Without the headers, which would be a hit for "line" or "path".
    this.#text ??= this.#files
      .map((file) => readPlainFile(file)?.replace(/^(?:<!--.*\n)+/, ""))
      .join("\n")
      .toLowerCase();
    return hasHit(
      literals,
      within ? within.flatMap((file) => this.#linesAbout(file.toLowerCase())).join("\n") : this.#text,
    );
  }

  /** Its symbols' lines. The path is cut off, or a search for `src` would be a hit in every file. */
  #linesAbout(file: string): string[] {
    const text = `\n${this.#text}`;
    const lines: string[] = [];
    for (let at = text.indexOf(`\n${file}:`); at >= 0; at = text.indexOf(`\n${file}:`, at + 1)) {
      lines.push(text.slice(at + file.lastIndexOf("/") + 2, text.indexOf("\n", at + 1) >>> 0));
    }
    return lines;
  }
}
