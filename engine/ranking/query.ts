import { tally } from "../../core/collections.ts";
import { relatedWords } from "../prompt/inflection.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Frame } from "../prompt/report.ts";
import { FILLER } from "../prompt/vocabulary.ts";
import { withPlainPunctuation } from "../words/characters.ts";
import { hashesOf, nameHash } from "../words/scan.ts";
import { emphasisOf, scaleFor, titleOf } from "./emphasis.ts";

/** Bounds the work for a pasted log. */
const MAX_TERMS = 160;
/** `auth client` may mean `AuthClient`, but a sentence is no name. */
const MAX_NAME_WORDS = 4;
const IDENTIFIER = /[\w$\x80-\uffff]+/g;
const QUALIFIED = /[\w$\x80-\uffff]+(?:(?:\.#?|#|::)[\w$\x80-\uffff]+)*/g;
/** Such a word is code, and not English: after a dot or a backtick, or before a bracket or a member. */
const MARKED_AS_CODE = /(?<=[.`])[\w$]+|(?<![\w$])[\w$]+(?=\(|\.\w)/g;
export const TABLE_MASK = 2 ** 13 - 1;

export interface Term {
  /**
   * A `word` matches any word of a file. The others match a whole name: an `identifier` is written as code
   * (`parseConfig`, `MAX_AGE`), and a `name` is a plain word that a file or a symbol may happen to be called.
   */
  kind: "word" | "identifier" | "name";
  hash: number;
  emphasis: number;
}

interface Name {
  /** `AuthClient`, `refresh`. */
  parts: string[];
  /** It was given as separate words, which may as well be a topic. */
  isSpelledOut: boolean;
}

/** A prompt, as the terms that the word index is searched for. */
export class Query {
  /** Without a report's form and frames. */
  readonly text: string;
  readonly title: string;
  readonly frames: Frame[];
  readonly terms: Term[] = [];
  /** Each with its term, and the hashes of its words. */
  readonly identifiers: { text: string; term: number; words: number[] }[] = [];
  /** Where the query may be nothing but a name. `term` is that of its last part. */
  readonly lookup: (Name & { term: number }) | undefined;
  /** A hash table, since every word of the repo is looked up in it. See `matchOf`. */
  readonly hashes = new Int32Array(TABLE_MASK + 1);
  readonly matches = new Int16Array(TABLE_MASK + 1);

  /** The names that are written as code, each with its emphasis. */
  readonly codeNames = new Map<string, number>();
  /** The hashes of all words in order, and where each run of three first starts, by its `runKey`. */
  readonly sequence: number[];
  readonly starts = new Map<number, number>();
  /** The share of its evidence that counts. See `scaleFor`. */
  readonly scale: number;

  constructor({ report, ignored }: Prompt) {
    this.text = report.text;
    this.title = titleOf(this.text);
    this.frames = report.frames;
    const spaced = withPlainPunctuation(this.text);
    const kept = withoutFiller(spaced.match(IDENTIFIER) ?? [], ignored);
    const name = nameIn(spaced);
    const last = name?.parts.at(-1);
    this.lookup = name && last ? { ...name, term: this.#add(kindOf(last), nameHash(last)) } : undefined;

    const plain = new Map<string, number>();
    for (const word of new Set(kept)) {
      const words = hashesOf(word);
      if (this.terms.length + words.length >= MAX_TERMS) continue;
      const terms = words.map((hash) => this.#add("word", hash));
      if (terms.length === 0) continue;
      const term = this.#add(kindOf(word), nameHash(word));
      if (terms.length === 1) plain.set(word.toLowerCase(), terms[0] as number);
      else if (!this.identifiers.some((other) => other.term === term))
        this.identifiers.push({ text: word, term, words });
    }
    this.#emphasize(withPlainPunctuation(this.text.slice(this.title.length)));
    for (const [word, term] of plain) {
      for (const hash of hashesOf(relatedWords(word).join(" "))) this.#enter(hash, 2 * term + 1);
    }
    this.scale = scaleFor(this.terms.filter(({ kind }) => kind === "word").map(({ emphasis }) => emphasis));

    for (const name of [...(spaced.match(MARKED_AS_CODE) ?? []), ...this.identifiers.map(({ text }) => text)]) {
      const term = this.terms[this.#termOf(nameHash(name))];
      if (term) this.codeNames.set(name, term.emphasis);
    }
    this.sequence = hashesOf(this.text);
    for (let at = this.sequence.length - 3; at >= 0; at--) {
      this.starts.set(runKey(...(this.sequence.slice(at, at + 3) as [number, number, number])), at);
    }
  }

  #emphasize(body: string): void {
    const termsIn = (text: string) =>
      [...hashesOf(text), ...(text.match(IDENTIFIER) ?? []).map(nameHash)].map((hash) => this.#termOf(hash));
    const inTitle = new Set([this.lookup?.term, ...termsIn(withPlainPunctuation(this.title))]);
    const inBody = tally(termsIn(body));
    for (const [at, term] of this.terms.entries()) term.emphasis = emphasisOf(at, inTitle.has(at), inBody.get(at) ?? 0);
  }

  /** -1 for none. */
  #termOf(hash: number): number {
    return matchOf(this.hashes, this.matches, hash) >> 1;
  }

  #add(kind: Term["kind"], hash: number): number {
    const term = this.#enter(hash, 2 * this.terms.length) >> 1;
    this.terms[term] ??= { kind, hash, emphasis: 1 };
    return term;
  }

  /** The first entry for a hash stays. */
  #enter(hash: number, match: number): number {
    let slot = hash & TABLE_MASK;
    while (this.hashes[slot] !== 0 && this.hashes[slot] !== hash + 1) slot = (slot + 1) & TABLE_MASK;
    if (this.hashes[slot] === 0) this.matches[slot] = match;
    this.hashes[slot] = hash + 1;
    return this.matches[slot] as number;
  }
}

/** Twice the index of the term that a hash matches, plus one if it is only another form of the word. -1 for none. */
export function matchOf(hashes: Int32Array, matches: Int16Array, hash: number): number {
  for (let slot = hash & TABLE_MASK; hashes[slot] !== 0; slot = (slot + 1) & TABLE_MASK) {
    if (hashes[slot] === hash + 1) return matches[slot] as number;
  }
  return -1;
}

/** A small number for three words in a row. Two runs may share one, so compare the words themselves as well. */
export const runKey = (first: number, second: number, third: number): number => first ^ (second << 1) ^ (third << 2);

const kindOf = (name: string) => (hashesOf(name).length > 1 ? "identifier" : "name");

/** Unless there is nothing else: a symbol may be called `add`. */
function withoutFiller(words: string[], ignored?: ReadonlySet<string>): string[] {
  const telling = words.filter((word) => !FILLER.has(word.toLowerCase()) && !ignored?.has(word.toLowerCase()));
  return telling.length > 0 ? telling : words;
}

/** Reads `refresh`, `where is AuthClient.refresh()?` and `auth client` as names. */
function nameIn(text: string): Name | undefined {
  const all = text.match(QUALIFIED) ?? [];
  const telling = withoutFiller(all);
  if (telling.length === 1) return { parts: telling[0]?.match(IDENTIFIER) ?? [], isSpelledOut: false };
  const words = all.length <= MAX_NAME_WORDS ? all : telling;
  return words.length <= MAX_NAME_WORDS ? { parts: [words.join("_")], isSpelledOut: true } : undefined;
}
