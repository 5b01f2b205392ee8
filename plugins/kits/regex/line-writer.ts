import { lineFinder } from "../../../engine/text/line-finder.ts";

/** Writes code that stands for a file of another language, each piece on the line that it came from. For `embed`. */
export class LineWriter {
  text = "";
  #line = 1;
  readonly #lineAt: (offset: number) => number;

  constructor(source: string) {
    this.#lineAt = lineFinder(source);
  }

  /** @param offset Where the piece stands in the source. Without it, the piece follows the one before. */
  write(code: string, offset = 0): void {
    const gap = Math.max(0, this.#lineAt(offset) - this.#line);
    this.text += "\n".repeat(gap) + code;
    this.#line += gap + code.split("\n").length - 1;
  }
}

/** The offset after the next `mark`, or the text's end. */
export function offsetAfter(mark: string, text: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at + mark.length;
}
