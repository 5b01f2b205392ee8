// Splits text into words, as numbers. Every character of a repo passes through here, so it makes no strings.
import { ALONE, BLANK, characterOf, characters, KIND_BITS, KIND_MASK, LOWER, UNKNOWN, UPPER } from "./characters.ts";

/** A word is its hash, above these flags. */
export const FLAG_BITS = 5;
/** The word goes on from the one before, inside one identifier. */
export const JOINED = 1;
/** The bits above `JOINED` count the line breaks since the word before. */
export const MAX_BREAKS = 15;

/** In a script that has spaces, so many words without one are encoded data, where any short word turns up. */
const MAX_RUN = 64;

// FNV-1a
const SEED = 0x811c9dc5 | 0;
const PRIME = 0x01000193;

const NEWLINE = 10;
const SPACE = 32;
const DOLLAR = 36;
const NINE = 57;
const UNDERSCORE = 95;
const SMALL_S = 115;

const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;
let codes = new Uint16Array(0);
let codeBytes = Buffer.alloc(0);

/**
 * Writes the words of `text` into `words` from `start`, and returns where they end. It needs room for one word per
 * character. `parseHTMLText`, `parse_html_text` and `Parse html text` give the same three hashes.
 */
export function scanWords(text: string, words: Int32Array, start: number): number {
  const { length } = text;
  if (length + 2 > codes.length) {
    codes = new Uint16Array(Math.max(2 * length + 2, 2 ** 16));
    codeBytes = Buffer.from(codes.buffer);
  }
  // An array is read faster than a string, and two line breaks after the text spare the checks for its end.
  codeBytes.write(text, "utf16le");
  if (IS_BIG_ENDIAN) codeBytes.subarray(0, 2 * length).swap16();
  codes[length] = codes[length + 1] = NEWLINE;

  const end = scan(codes, length, words, start);
  if (end >= 0) return end;
  for (const { index } of text.matchAll(/[\x80-\uffff]/g)) characterOf(text.charCodeAt(index));
  return scan(codes, length, words, start);
}

/** Returns -1 on meeting a character that is not in the table yet. */
function scan(text: Uint16Array, length: number, words: Int32Array, start: number): number {
  const table = characters;
  let count = start;
  let run = start;
  let breaks = 0;
  let joined = 0;
  for (let at = 0; at < length; ) {
    const first = text[at++] as number;
    let char = table[first] as number;
    const kind = char & KIND_MASK;
    if (kind < ALONE) {
      if (kind === UNKNOWN) return -1;
      if (first !== UNDERSCORE) joined = 0;
      if (kind !== BLANK) continue;
      // Its first word is kept, for the line breaks that it carries.
      count = count - run > MAX_RUN ? run + 1 : count;
      if (first === NEWLINE) {
        // An empty word carries the line breaks that the next one has no room for.
        words[count] = MAX_BREAKS << 1;
        count += (++breaks + 1) >> 4;
        breaks %= MAX_BREAKS;
        while (text[at] === SPACE) at++;
      }
      run = count;
      continue;
    }

    const from = at - 1;
    let hash = Math.imul(SEED ^ (char >> KIND_BITS), PRIME);
    char = table[text[at] as number] as number;
    while (kind === UPPER && (char & KIND_MASK) === UPPER && !startsWord(text, at)) {
      hash = Math.imul(hash ^ (char >> KIND_BITS), PRIME);
      char = table[text[++at] as number] as number;
    }
    while ((char & KIND_MASK) === LOWER && kind !== ALONE) {
      hash = Math.imul(hash ^ (char >> KIND_BITS), PRIME);
      char = table[text[++at] as number] as number;
    }
    // One Latin letter or two digits say nothing.
    if (at - from > 2 || first > 127 || (at - from === 2 && first > NINE)) {
      words[count++] = (finish(hash) << FLAG_BITS) | (breaks << 1) | joined;
      breaks = 0;
      joined = JOINED;
      run += Number(kind === ALONE);
    }
  }
  return count;
}

/** In a run of capitals: the T of `HTMLText`, but not the L of `URLs` or the F of `UTF8`. */
function startsWord(text: Uint16Array, at: number): boolean {
  const next = text[at + 1] as number;
  return isSmallLetter(next) && (next !== SMALL_S || isSmallLetter(text[at + 2] as number));
}

const isSmallLetter = (code: number) => code > NINE && ((characters[code] as number) & KIND_MASK) === LOWER;

const finish = (hash: number) => (hash ^ (hash >>> 15)) & (-1 >>> FLAG_BITS);

/** The hash of a whole name, whatever its case and punctuation. Its seed keeps it apart from that of a word. */
export function nameHash(name: string): number {
  let hash = ~SEED;
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    const char = characterOf(code);
    if ((char & KIND_MASK) >= ALONE || code === DOLLAR) hash = Math.imul(hash ^ (char >> KIND_BITS), PRIME);
  }
  return finish(hash);
}

/** A short text's words, with their flags. */
export function indexedWords(text: string): Int32Array {
  const words = new Int32Array(text.length);
  return words.subarray(0, scanWords(text, words, 0));
}

/** The hashes of a short text's words. */
export const hashesOf = (text: string): number[] => Array.from(indexedWords(text), (word) => word >>> FLAG_BITS);
