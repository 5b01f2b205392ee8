// Splits text into words, as numbers. Every character of a repo passes through here, so it makes no strings.

/** A word is its hash, above these flags. */
export const FLAG_BITS = 5;
/** The word goes on from the one before, inside one identifier. */
export const JOINED = 1;
/** The bits above `JOINED` count the line breaks since the word before. */
export const MAX_BREAKS = 15;

const SEED = 0x811c9dc5 | 0;
const PRIME = 0x01000193;

const OTHER = 0;
const LOWER = 1;
const UPPER = 2;
/** In scripts written without spaces each character is a word, and adjacency does the rest. */
const ALONE = 3;
const UNKNOWN = 4;
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const DECOMPOSED = /[\u0300-\u036f\u1160-\u11ff\u3099\u309a]/;

const kinds = new Uint8Array(0x10000).fill(UNKNOWN).fill(OTHER, 0, 128);
const folded = new Uint16Array(0x10000);
for (let code = 48; code < 123; code++) {
  if (code < 58 || code > 96) kinds[code] = LOWER;
  else if (code > 64 && code < 91) kinds[code] = UPPER;
  folded[code] = code | 32;
}

function learn(code: number): number {
  const char = String.fromCharCode(code);
  const lower = char.toLowerCase();
  // The first half of a letter beyond the basic plane says which block it is in: emoji start at 0xd83c.
  const isLetter =
    /[\p{L}\p{N}\p{M}]/u.test(char) || (code >= 0xd800 && code < 0xe000 && (code < 0xd83c || code > 0xd83e));
  const kind = !isLetter ? OTHER : UNSPACED.test(char) ? ALONE : lower === char ? LOWER : UPPER;
  folded[code] = char.toUpperCase().length === 1 ? char.toUpperCase().toLowerCase().charCodeAt(0) : code;
  kinds[code] = kind;
  return kind;
}

export const composed = (text: string): string => (DECOMPOSED.test(text) ? text.normalize() : text);

/**
 * Writes the words of `text` into `words` from `start`, and returns where they end. It needs room for one word per
 * character. `parseHTMLText`, `parse_html_text` and `Parse html text` give the same three hashes.
 */
export function scanWords(text: string, words: Int32Array, start: number): number {
  const length = text.length;
  let count = start;
  let breaks = 0;
  let joined = 0;
  let at = 0;
  while (at < length) {
    const first = text.charCodeAt(at);
    let kind = kinds[first] as number;
    if (kind === UNKNOWN) kind = learn(first);
    if (kind === OTHER) {
      at++;
      if (first !== 95) joined = 0;
      if (first === 10 && ++breaks === MAX_BREAKS) {
        words[count++] = MAX_BREAKS << 1;
        breaks = 0;
      }
      continue;
    }

    const from = at++;
    let hash = Math.imul(SEED ^ (folded[first] as number), PRIME);
    let last = kind;
    while (at < length && kind !== ALONE) {
      const code = text.charCodeAt(at);
      let next = kinds[code] as number;
      if (next !== LOWER) {
        if (next === UNKNOWN) next = learn(code);
        if (next === UPPER ? last === LOWER || startsWord(text, at) : next !== LOWER) break;
      }
      hash = Math.imul(hash ^ (folded[code] as number), PRIME);
      last = next;
      at++;
    }
    // One letter or two digits say nothing.
    if (at - from > (first < 58 ? 2 : first < 128 ? 1 : 0)) {
      words[count++] = (finish(hash) << FLAG_BITS) | (breaks << 1) | joined;
      breaks = 0;
      joined = JOINED;
    }
  }
  return count;
}

/** In a run of capitals: the T of `HTMLText`, but not the L of `URLs` or the F of `UTF8`. */
function startsWord(text: string, at: number): boolean {
  return isSmallLetter(text, at + 1) && (text.charCodeAt(at + 1) !== 115 || isSmallLetter(text, at + 2));
}

function isSmallLetter(text: string, at: number): boolean {
  if (at >= text.length) return false;
  const code = text.charCodeAt(at);
  return code > 96 && (kinds[code] === UNKNOWN ? learn(code) : kinds[code]) === LOWER;
}

const finish = (hash: number) => (hash ^ (hash >>> 15)) & (-1 >>> FLAG_BITS);

/** The hash of a whole name, whatever its case and underscores. It never equals that of a word. */
export function nameHash(name: string): number {
  let hash = ~SEED;
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (kinds[code] === UNKNOWN) learn(code);
    if (code !== 95) hash = Math.imul(hash ^ (folded[code] || code), PRIME);
  }
  return finish(hash);
}

/** The hashes of a short text's words. */
export function hashesOf(text: string): number[] {
  const words = new Int32Array(text.length);
  return Array.from(words.subarray(0, scanWords(text, words, 0)), (word) => word >>> FLAG_BITS);
}
