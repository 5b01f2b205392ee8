// The script that stands for a component: its own scripts in place, and its markup as statements on the same lines.
import { LineWriter } from "orchestration-kit/kits";
import { tryParse } from "../syntax/oxc.ts";
import { scan } from "../syntax/scan.ts";

export function isSound(code: string, dialect: "ts" | "tsx" = "ts"): boolean {
  const { isTooDeep, mayOverflow } = scan(code, dialect === "tsx");
  return !isTooDeep && !mayOverflow && !tryParse(code, dialect).isFatal;
}

export class Output {
  /** The lines of markup that had to be left out, by offset. */
  readonly unread: number[] = [];
  readonly #writer: LineWriter;
  readonly #isCareful: boolean;
  /** Markup goes in a function, so that it declares no symbol and its `require` makes no cycle. */
  #isInMarkup = false;
  #depth = 0;

  /** @param isCareful Parses each piece first, so that one mistake in the markup does not cost all of it. */
  constructor(source: string, isCareful: boolean) {
    this.#writer = new LineWriter(source);
    this.#isCareful = isCareful;
  }

  script(code: string, offset: number): void {
    this.#leaveMarkup();
    // A comment on the last line would swallow any markup that follows on that line.
    this.#writer.write(code.replace(/(?<=^|\s)\/\/[^\n"'`]*$/, ""), offset);
  }

  statement(code: string, offset: number): void {
    if (this.#isCareful && !isSound(`async () => {${code};}`)) this.unread.push(offset);
    else this.raw(`${code};`, offset);
  }

  /** A part of a statement, which cannot be checked alone. */
  raw(code: string, offset = 0): void {
    if (!this.#isInMarkup) this.#writer.write(`;async () => {${"{".repeat(this.#depth)}`, offset);
    this.#isInMarkup = true;
    this.#writer.write(code, offset);
  }

  open(offset: number): void {
    this.raw("{", offset);
    this.#depth++;
  }

  close(): void {
    if (this.#depth === 0) return;
    if (this.#isInMarkup) this.#writer.write("}");
    this.#depth--;
  }

  finish(): string {
    this.#leaveMarkup();
    return this.#writer.text;
  }

  #leaveMarkup(): void {
    if (this.#isInMarkup) this.#writer.write(`${"}".repeat(this.#depth)}};`);
    this.#isInMarkup = false;
  }
}
