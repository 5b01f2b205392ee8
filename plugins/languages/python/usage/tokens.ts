// One statement as tokens, with its brackets paired.
import { nesting } from "orchestration-kit/kits";
import { stringEnd } from "../strings.ts";

const TOKEN =
  /#[^\n]*|([bBfFrRtTuU]{0,2})["']|[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*|\d[\w.]*|\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%&|^@<>=!:])=|\*\*|[^\s\\]/g;
const KEYWORDS = new Set(
  "and as assert async await del elif else except for from if import in is lambda not or raise return while with yield".split(
    " ",
  ),
);

/** A run of tokens, from `from` up to `to`. */
export type Span = readonly [from: number, to: number];

export class Tokens {
  readonly texts: string[] = [];
  readonly #starts: number[] = [];
  readonly #partners: Int32Array;
  readonly #source: string;
  readonly #lineAt: (offset: number) => number;

  constructor(source: string, start: number, end: number, lineAt: (offset: number) => number) {
    this.#source = source;
    this.#lineAt = lineAt;
    TOKEN.lastIndex = start;
    for (let match = TOKEN.exec(source); match && match.index < end; match = TOKEN.exec(source)) {
      if (match[0][0] === "#") continue;
      if (match[1] !== undefined) {
        const close = stringEnd(source, TOKEN.lastIndex - 1);
        TOKEN.lastIndex = close < 0 ? end : close;
      }
      this.texts.push(source.slice(match.index, TOKEN.lastIndex));
      this.#starts.push(match.index);
    }
    this.#partners = nesting(this.texts).partner;
  }

  get all(): Span {
    return [0, this.texts.length];
  }

  text(at: number): string {
    return this.texts[at] ?? "";
  }

  line(at: number): number {
    return this.#lineAt(this.#starts[at] ?? 0);
  }

  isString(at: number): boolean {
    const last = this.text(at).at(-1);
    return last === '"' || last === "'";
  }

  isName(at: number): boolean {
    return /^[A-Za-z_$\x80-\uffff]/.test(this.text(at)) && !this.isString(at) && !KEYWORDS.has(this.text(at));
  }

  /** The next token at the same depth. */
  next(at: number): number {
    return Math.max(at, this.#partners[at] ?? -1) + 1;
  }

  /** What stands between a bracket and its partner. */
  inside(open: number): Span {
    return [open + 1, Math.max(open + 1, this.next(open) - 1)];
  }

  /** Where a token first stands outside any bracket, or -1. */
  find(text: string, [from, to]: Span): number {
    for (let at = from; at < to; at = this.next(at)) if (this.texts[at] === text) return at;
    return -1;
  }

  /** The parts between separators. A lambda's parameters are not split. */
  split(separator: string, [from, to]: Span): Span[] {
    const parts: Span[] = [];
    let start = from;
    for (let at = from; at < to; at = this.next(at)) {
      if (this.texts[at] === "lambda") at = Math.max(at, this.find(":", [at, to]));
      else if (this.texts[at] === separator) {
        parts.push([start, at]);
        start = at + 1;
      }
    }
    return start < to ? [...parts, [start, to]] : parts;
  }

  /** What a string holds, if that is one name. */
  quotedName(at: number): string | undefined {
    return /^["']([\w\x80-\uffff]+)["']$/.exec(this.text(at))?.[1];
  }

  /** A string's text as code, for an annotation in quotes. */
  unquoted(at: number): Tokens {
    const text = this.text(at);
    const quote = /^\w*("""|'''|["'])/.exec(text);
    const start = this.#starts[at] ?? 0;
    return this.#part(start + (quote?.[0].length ?? 0), start + text.length - (quote?.[1]?.length ?? 0));
  }

  /** The code between the braces of an f-string. */
  fields(at: number): Tokens[] {
    const text = this.text(at);
    if (!/^r?[ft]/i.test(text)) return [];
    const start = this.#starts[at] ?? 0;
    // It stops at a format or a conversion, whose letters are no names.
    const fields = text.matchAll(/\{\{|\{((?:[^{}()[\]:!]|!=|[([](?:[^()[\]]|[([][^()[\]]*[)\]])*[)\]])*)/g);
    return [...fields].flatMap(({ 1: code, index }) =>
      code ? this.#part(start + index + 1, start + index + 1 + code.length) : [],
    );
  }

  #part(start: number, end: number): Tokens {
    return new Tokens(this.#source.slice(start, end), 0, end - start, (offset) => this.#lineAt(start + offset));
  }
}
