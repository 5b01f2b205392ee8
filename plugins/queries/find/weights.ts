/**
 * What each kind of evidence adds to a file's score, per unit of a term's rarity. They were fitted to commit subjects
 * of six repos as a softmax, so one point of score makes a file about e times as likely to be the one wanted.
 */
export const WEIGHTS = {
  /** A word, by the section that holds it. */
  folder: 0.6,
  fileName: 0.2,
  names: 0.1,
  body: 0.5,
  /** A whole name. */
  isFileName: 0.25,
  declared: 0.2,
  used: 0.3,
  /** The symbol whose name the words spell best. */
  bestName: 0.17,
  /** Words next to each other, and words in one short passage. */
  pairs: 0.75,
  passage: 0.3,
  /** Per e-fold of a file's length: more of the work is in the larger files. */
  size: 0.5,
  /** The innermost frame of a stack trace. */
  frame: 1,
  /** The share that counts of `parser` for `parsing`. */
  otherForm: 0.6,
  /** The share that counts of the evidence in a test or a generated file, unless the query asks for such. */
  aside: 0.5,
  /** And in any other file, where it asks for tests. */
  besideTests: 0.7,
};

/** What adds to a symbol's score, on the same scale. Fitted likewise, to commit subjects and bug reports, and rounded. */
export const SYMBOL_WEIGHTS = {
  /** The evidence of its file, and that the query gives that file's path. */
  file: 0.65,
  cited: 1.5,
  /** Its words, as a share of the most that a symbol of its file has. */
  words: 2,
  /** Words in one short passage. */
  passage: 0.17,
  /** How well the words spell its name, and its class's. */
  name: 0.3,
  /** It, or its class, is written as code. */
  named: 1,
  /** The innermost frame of a stack trace. */
  frame: 3,
  /** It alone holds a quoted message. */
  quote: 1,
  /** Per e-fold of its lines: more of the decisions are in the longer functions. */
  length: 0.85,
};

export const ROLE_ODDS = { function: 0, value: -0.3, constructor: -0.7, type: -1.1, statements: -1.1 };

/** What a file loses for its size where the query is long: a large file holds many of any report's words by chance. */
export const chanceIn = (size: number, scale: number): number => 3 * (1 - scale) * Math.log(1 + size);

/** Rises from 0 towards 1, and is halfway at `half`: a tenth mention says less than the second. */
export const saturated = (count: number, half: number): number => count / (count + half);

export const rarity = (holders: number, files: number): number =>
  Math.log(1 + (files - holders + 0.5) / (holders + 0.5));
