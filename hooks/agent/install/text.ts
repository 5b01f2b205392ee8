// Adds lines to a user's text file, and takes them out again.

export const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** Puts the lines at the end, after a blank one. */
export function appendLines(text: string, lines: readonly string[]): string {
  const eol = lineEndOf(text);
  const gap = /^\uFEFF?$/.test(text) ? "" : text.endsWith("\n") ? eol : eol + eol;
  return text + gap + lines.join(eol) + eol;
}

/** Takes out whole lines, and the blank one that `appendLines` put before them. */
export function cutLines(text: string, start: number, end: number): string {
  const before = text.slice(0, start);
  const after = text.slice(end);
  const keepsGap = /^[^\r\n]/.test(after);
  return (keepsGap ? before : before.replace(/(?<=\n)\r?\n$/, "")) + after;
}

/** Lines of ours between two markers. */
export class MarkedBlock {
  readonly #first: string;
  readonly #last: string;

  constructor(first: string, last: string) {
    this.#first = first;
    this.#last = last;
  }

  isIn(text: string): boolean {
    return this.#rangeIn(text) !== undefined;
  }

  put(text: string, lines: readonly string[]): string {
    const block = [this.#first, ...lines, this.#last];
    const range = this.#rangeIn(text);
    return range
      ? text.slice(0, range[0]) + block.join(lineEndOf(text)) + text.slice(range[1])
      : appendLines(text, block);
  }

  remove(text: string): string {
    const range = this.#rangeIn(text);
    if (!range) return text;
    const lineEnd = /^\r?\n/.exec(text.slice(range[1]))?.[0] ?? "";
    return cutLines(text, range[0], range[1] + lineEnd.length);
  }

  #rangeIn(text: string): [start: number, end: number] | undefined {
    const start = text.indexOf(this.#first);
    if (start < 0) return undefined;
    const last = text.indexOf(this.#last, start);
    // To guess where the block ends could delete the user's own lines.
    if (last < 0) throw new Error(`it has the line "${this.#first}", but no "${this.#last}" after it`);
    return [start, last + this.#last.length];
  }
}
