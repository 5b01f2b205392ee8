// What each UTF-16 code is, in one table: its lowercase form, above its kind.

export const KIND_BITS = 3;
export const KIND_MASK = 2 ** KIND_BITS - 1;

/** Codes outside ASCII are learnt when they are first met. */
export const UNKNOWN = 0;
export const BLANK = 1;
export const PUNCTUATION = 2;
/** In scripts written without spaces each character is a word, and adjacency does the rest. */
export const ALONE = 3;
export const UPPER = 4;
/** Small letters, letters without case, and digits. */
export const LOWER = 5;

const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const EMOJI_SELECTOR = "\ufe0f";
const DECOMPOSED = /[\u0300-\u036f\u1160-\u11ff\u3099\u309a]/;

export const characters = new Int32Array(0x10000);
for (let code = 0; code < 128; code++) {
  const isUpper = code > 64 && code < 91;
  const isLower = (code > 47 && code < 58) || (code > 96 && code < 123);
  const kind = isUpper ? UPPER : isLower ? LOWER : code > 32 ? PUNCTUATION : BLANK;
  characters[code] = ((isUpper ? code + 32 : code) << KIND_BITS) | kind;
}

/** Made when first needed: even as literals, these classes would cost every run a few milliseconds. */
let classes: { letter: RegExp; unspaced: RegExp } | undefined;
const anyOf = (properties: string[]) => new RegExp(properties.map((name) => `\\p{${name}}`).join("|"), "u");

/** A code's entry in the table. */
export const characterOf = (code: number): number => characters[code] || learn(code);

function learn(code: number): number {
  const char = String.fromCharCode(code);
  // By way of the capital, so that both small forms of sigma agree.
  const upper = char.toUpperCase();
  characters[code] = ((upper.length === 1 ? upper.toLowerCase().charCodeAt(0) : code) << KIND_BITS) | kindOf(char);
  return characters[code] as number;
}

function kindOf(char: string): number {
  // Beyond the basic plane, the second half stands for the character.
  if (/[\ud800-\udbff]/.test(char)) return PUNCTUATION;
  if (/[\udc00-\udfff]/.test(char)) return ALONE;
  classes ??= { letter: anyOf(["L", "N", "M"]), unspaced: anyOf(UNSPACED_SCRIPTS.map((name) => `scx=${name}`)) };
  if (!classes.letter.test(char) || char === EMOJI_SELECTOR) return BLANK;
  if (classes.unspaced.test(char)) return ALONE;
  return char.toLowerCase() === char ? LOWER : UPPER;
}

/** An accent can be part of its letter or follow it. This makes it the first, and is quick where it already is. */
export const composed = (text: string): string => (DECOMPOSED.test(text) ? text.normalize() : text);

/** With a space for each character outside ASCII that is no letter, so that a plain pattern can find identifiers. */
export const withPlainPunctuation = (text: string): string =>
  text.replace(/[\ud83c-\ud83e].|[\x80-\uffff]/g, (char) => {
    const isEmoji = char.length > 1;
    return isEmoji || (characterOf(char.charCodeAt(0)) & KIND_MASK) === BLANK ? " " : char;
  });
