// Blanked code as tokens, with the small pieces of grammar that declarations and uses share.
import { nesting, tokenizer } from "orchestration-kit/kits";
import type { Reference } from "../facts.ts";

/** The compiler allows no longer a name. */
export const MAX_NAME = 1024;
const MAX_GENERIC_DEPTH = 24;

export const setOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const BUILT_IN = setOf("bool byte char decimal double float int long object sbyte short string uint ulong ushort void");
const RESERVED = setOf(`abstract as base break case catch checked class const continue default delegate do else enum
  event explicit extern false finally fixed for foreach goto if implicit in interface internal is lock namespace new
  null operator out override params private protected public readonly ref return sealed sizeof stackalloc static struct
  switch this throw true try typeof unchecked unsafe using virtual volatile while`);
const WITHIN_TYPE_ARGUMENTS = setOf(", . ? * :: in out ref readonly delegate");

const KIND = { other: 0, name: 1, builtIn: 2, reserved: 3 } as const;
const KEYWORDS = new Map<string, number>([
  ...[...BUILT_IN].map((word) => [word, KIND.builtIn] as const),
  ...[...RESERVED].map((word) => [word, KIND.reserved] as const),
]);

function kindOf(token: string): number {
  const first = token.charCodeAt(0);
  if (first >= 97 && first <= 122) return KEYWORDS.get(token) ?? KIND.name;
  if (first === 64) return /^@[^@\d]/.test(token) ? KIND.name : KIND.other;
  return (first >= 65 && first <= 90) || first === 95 || first > 160 ? KIND.name : KIND.other;
}

/** Beyond ASCII, C# has no punctuation. */
const tokenize = tokenizer({
  word: /[\w@\u00a1-\uffff]/,
  operators: ["=>", "==", "!=", "<=", ">=", "::", "??", "..", "->"],
  kindOf,
});

/** What is known of a token before its uses are looked for. */
export const ROLE = { none: 0, ignored: 1, type: 2, attribute: 3 } as const;

/** Methods take a token's index. One that finds the end of something returns the index after it, or -1. */
export class Tokens {
  readonly texts: readonly string[];
  readonly starts: Int32Array;
  readonly length: number;
  readonly unmatched: readonly number[];
  readonly roles: Uint8Array;
  readonly #kinds: Uint8Array;
  readonly #partner: Int32Array;
  readonly #enclosing: Int32Array;

  constructor(code: string) {
    const { texts, starts, kinds } = tokenize(code);
    const { partner, enclosing, unmatched } = nesting(texts);
    this.texts = texts;
    this.starts = starts;
    this.length = texts.length;
    this.unmatched = unmatched;
    this.roles = new Uint8Array(texts.length);
    this.#kinds = kinds;
    this.#partner = partner;
    this.#enclosing = enclosing;
  }

  text(at: number): string {
    return at >= 0 && at < this.length ? (this.texts[at] ?? "") : "";
  }

  /** Without the `@` that lets a keyword be a name. */
  name(at: number): string {
    const text = this.text(at);
    return text.charCodeAt(0) === 64 ? text.slice(1) : text;
  }

  offset(at: number): number {
    return this.starts[Math.min(at, this.length - 1)] ?? 0;
  }

  isName(at: number): boolean {
    return this.#kinds[at] === KIND.name;
  }

  isBuiltIn(at: number): boolean {
    return this.#kinds[at] === KIND.builtIn;
  }

  partner(at: number): number {
    return this.#partner[at] ?? -1;
  }

  enclosing(at: number): number {
    return this.#enclosing[at] ?? -1;
  }

  /** The next token at the same depth. */
  next(at: number): number {
    return Math.max(at, this.partner(at)) + 1;
  }

  /** The end of `<…>`, if what stands there can be type arguments rather than a comparison. */
  argumentsEnd(open: number): number {
    return this.text(open) === "<" ? this.#angleEnd(open) : -1;
  }

  #angleEnd(open: number): number {
    let depth = 0;
    let brackets = 0;
    for (let at = open; at < this.length && depth <= MAX_GENERIC_DEPTH; at++) {
      if (this.isName(at) || this.isBuiltIn(at)) continue;
      const text = this.text(at);
      if (text === "<") depth++;
      else if (text === ">") {
        if (--depth === 0) return brackets === 0 ? at + 1 : -1;
      } else if (text === "[" && (this.text(at - 1) === "<" || this.text(at - 1) === ",")) at = this.next(at) - 1;
      else if (text === "(" || text === "[") brackets++;
      else if (text === ")" || text === "]") {
        if (--brackets < 0) return -1;
      } else if (!WITHIN_TYPE_ARGUMENTS.has(text)) return -1;
    }
    return -1;
  }

  /** Where each item of a list starts, given its first token and the one that closes it. */
  items(from: number, to: number): number[] {
    const starts = from < to ? [from] : [];
    for (let at = from; at < to; at = Math.max(this.next(at), this.argumentsEnd(at))) {
      if (this.text(at) === ",") starts.push(at + 1);
    }
    return starts;
  }

  /** The end of a dotted name with its type arguments. It stops short of a name that is being declared. */
  nameEnd(from: number): number {
    if (!this.isName(from)) return -1;
    for (let at = from; ; ) {
      const end = Math.max(at + 1, this.argumentsEnd(at + 1));
      const text = this.text(end);
      if ((text !== "." && text !== "::") || !this.isName(end + 1) || this.roles[end + 1] === ROLE.ignored) return end;
      at = end + 1;
    }
  }

  /** The end of any `?`, `*` and `[]` after a type. */
  suffixEnd(from: number): number {
    for (let at = from; ; at = this.next(at)) {
      const text = this.text(at);
      const isRank = text === "[" && (this.text(at + 1) === "]" || this.text(at + 1) === ",");
      if (!isRank && text !== "?" && text !== "*") return at;
    }
  }

  typeEnd(from: number): number {
    let end = this.isBuiltIn(from) ? from + 1 : this.nameEnd(from);
    if (this.text(from) === "(" && this.partner(from) > from) end = this.next(from);
    else if (this.text(from) === "delegate" && this.text(from + 1) === "*") {
      const convention = this.isName(from + 2) ? from + 3 : from + 2;
      end = this.argumentsEnd(this.text(convention) === "[" ? this.next(convention) : convention);
    }
    return end < 0 ? end : this.suffixEnd(end);
  }

  /** The dotted name that runs from `from` to its `nameEnd`. */
  reference(from: number, to: number): Reference {
    let reference = this.text(from + 1) === "::" && this.text(from) === "global" ? "" : this.name(from);
    for (let at = from + 1; at < to; ) {
      const end = this.argumentsEnd(at);
      reference += end < 0 ? `.${this.name(at + 1)}` : `\`${Math.max(1, this.items(at + 1, end - 1).length)}`;
      at = end < 0 ? at + 2 : end;
    }
    return reference;
  }

  /** A type as far as it tells extension methods apart: see `Extension.receiver`. */
  typeName(from: number, to: number): string {
    if (this.text(to - 1) === "]" || (this.text(to - 1) === "?" && this.text(to - 2) === "]")) return "[]";
    if (this.isBuiltIn(from)) return this.text(from);
    const text = this.text(from);
    if (!this.isName(from) || text === "var" || text === "dynamic") return "";
    const reference = this.reference(from, Math.min(to, this.nameEnd(from)));
    return reference.length > MAX_NAME ? "" : reference;
  }
}
