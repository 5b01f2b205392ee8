export interface Vocabulary {
  /** Matches one character of a word or a number. */
  word: RegExp;
  /** Of two characters each. Any other character is a token of its own. */
  operators?: readonly string[];
  /** Sorts tokens into kinds, from 0 to 255. It is asked about once for each spelling. */
  kindOf?(token: string): number;
}

export interface TokenList {
  texts: string[];
  /** The offset of each. */
  starts: Int32Array;
  kinds: Uint8Array;
}

const SPACE = 1;
const WORD = 2;
const OTHER = 3;
const SLOTS = 2 ** 16;

/** Returns a function that cuts blanked code into words and punctuation. */
export function tokenizer(vocabulary: Vocabulary): (code: string) => TokenList {
  const cutter = new Cutter(vocabulary);
  return (code) => cutter.cut(code);
}

/** Code repeats its words, so most tokens are found again by their hashes, and no string is made for them. */
class Cutter {
  readonly #vocabulary: Vocabulary;
  /** By UTF-16 unit, and 0 until it is first met. */
  readonly #classes = new Uint8Array(2 ** 16);
  readonly #operators: Set<number>;
  readonly #spellings = new Array<string>(SLOTS).fill("");
  readonly #spellingKinds = new Uint8Array(SLOTS);
  #units = new Uint16Array(0);
  #starts = new Int32Array(0);
  #kinds = new Uint8Array(0);

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#operators = new Set(vocabulary.operators?.map((pair) => pair.charCodeAt(0) * 257 + pair.charCodeAt(1)));
    for (let unit = 0; unit < 128; unit++) this.#classify(unit);
  }

  cut(code: string): TokenList {
    if (this.#units.length <= code.length) {
      const size = Math.max(2 ** 16, code.length * 2);
      [this.#units, this.#starts, this.#kinds] = [new Uint16Array(size), new Int32Array(size), new Uint8Array(size)];
    }
    // An array is read several times faster than a string that was pieced together. A space ends the last word.
    Buffer.from(this.#units.buffer).write(code, "utf16le");
    this.#units[code.length] = 32;
    if (Buffer.byteLength(code) > code.length) {
      for (const [unit] of code.matchAll(/[^\0-\x7f]/g)) this.#classify(unit.charCodeAt(0));
    }
    const texts = this.#scan(code);
    return { texts, starts: this.#starts.slice(0, texts.length), kinds: this.#kinds.slice(0, texts.length) };
  }

  #scan(code: string): string[] {
    const units = this.#units;
    const classes = this.#classes;
    const spellings = this.#spellings;
    const { length } = code;
    const texts: string[] = [];
    for (let at = 0; at < length; ) {
      let hash = units[at++] ?? 0;
      if (hash === 32) continue;
      const first = classes[hash];
      if (first === SPACE) continue;
      const start = at - 1;
      let unit = units[at] ?? 0;
      if (first === WORD) {
        for (; classes[unit] === WORD; unit = units[++at] ?? 0) hash = (Math.imul(hash, 31) + unit) | 0;
      } else if (classes[unit] === OTHER && unit < 257 && this.#operators.has(hash * 257 + unit)) {
        hash = hash * 257 + unit;
        at++;
      }
      const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
      let text = spellings[slot] ?? "";
      let same = text.length === at - start ? 0 : -1;
      while (same >= 0 && same < text.length) same = text.charCodeAt(same) === units[start + same] ? same + 1 : -1;
      if (same < 0) text = this.#learn(code.slice(start, at), slot);
      this.#starts[texts.length] = start;
      this.#kinds[texts.length] = this.#spellingKinds[slot] ?? 0;
      texts.push(text);
    }
    return texts;
  }

  #classify(unit: number): void {
    const character = String.fromCharCode(unit);
    this.#classes[unit] ||= /\s/.test(character) ? SPACE : character.search(this.#vocabulary.word) === 0 ? WORD : OTHER;
  }

  #learn(token: string, slot: number): string {
    // V8 keeps one copy of each property name and compares such strings by address, which makes `===` on tokens quick.
    const holder: Record<string, true> = Object.create(null);
    holder[token] = true;
    const [text = token] = Object.keys(holder);
    this.#spellings[slot] = text;
    this.#spellingKinds[slot] = this.#vocabulary.kindOf?.(text) ?? 0;
    return text;
  }
}
