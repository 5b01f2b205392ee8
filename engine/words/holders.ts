// Which files hold a name, answered from the word index so that the others need not be read.
import type { MappedFile } from "orchestration-kit";
import { composed } from "./characters.ts";
import { BODY, documentOf, FILE_NAME, NAMES } from "./document.ts";
import { indexedWords, JOINED, MAX_BREAKS } from "./scan.ts";

/** Reading every file's words for one name costs about a tenth of sorting them all by name. */
const NAMES_BEFORE_SORTING = 12;
const WITHOUT_BREAKS = ~(MAX_BREAKS << 1);

const spellingOf = (name: string): Int32Array => indexedWords(composed(name)).map((word) => word & WITHOUT_BREAKS);

/** Whether the index leaves it open that a file has this identifier in its text. */
export const mayHold = (file: MappedFile, name: string): boolean => mayHoldWords(file, spellingOf(name));

/** The files among these that may have the identifier. */
export function holdersOf(files: readonly MappedFile[], name: string): MappedFile[] {
  const spelling = spellingOf(name);
  return files.filter((file) => mayHoldWords(file, spelling));
}

function mayHoldWords(file: MappedFile, spelling: Int32Array): boolean {
  const words = documentOf(file);
  const start = words[NAMES] as number;
  const end = words[BODY] as number;
  // A symbol's name counts too, since one that a tool derives need not stand in the text.
  // The index has no one-letter words, no body of a generated file, and nothing at all if `search` is disabled.
  return spelling.length === 0 || start === end || hasRun(words, words[FILE_NAME] as number, end, spelling);
}

/** Whether the words stand together as one whole identifier. */
function hasRun(words: Int32Array, start: number, end: number, spelling: Int32Array): boolean {
  const [first] = spelling;
  for (let at = start; at < end; at++) {
    if (((words[at] as number) & WITHOUT_BREAKS) !== first) continue;
    let length = 1;
    while (length < spelling.length && ((words[at + length] as number) & WITHOUT_BREAKS) === spelling[length]) length++;
    const goesOn = at + length < end && (words[at + length] as number) & JOINED;
    if (length === spelling.length && !goesOn) return true;
  }
  return false;
}

/** `holdersOf`, for a query that may ask about any number of names. */
export class Holders {
  readonly #files: readonly MappedFile[];
  readonly #known = new Map<string, MappedFile[]>();
  #candidatesFor: ((name: string) => readonly MappedFile[]) | undefined;

  constructor(files: readonly MappedFile[]) {
    this.#files = files;
  }

  of(name: string): MappedFile[] {
    const known = this.#known.get(name);
    if (known) return known;
    if (this.#known.size >= NAMES_BEFORE_SORTING) this.#candidatesFor ??= sortedByName(this.#files);
    const holders = holdersOf(this.#candidatesFor?.(name) ?? this.#files, name);
    this.#known.set(name, holders);
    return holders;
  }
}

/** Gives, for a name, its holders and perhaps a few more, in the files' order. */
function sortedByName(files: readonly MappedFile[]): (name: string) => readonly MappedFile[] {
  const places = new Map<number, number[]>();
  const unindexed: number[] = [];
  for (const [place, file] of files.entries()) {
    const words = documentOf(file);
    const start = words[NAMES] as number;
    const end = words[BODY] as number;
    if (start === end) unindexed.push(place);
    for (let at = words[FILE_NAME] as number; start < end && at < end; at++) {
      if ((words[at] as number) & JOINED) continue;
      const key = keyOfIdentifier(words, at, end);
      const known = places.get(key);
      if (!known) places.set(key, [place]);
      else if (known.at(-1) !== place) known.push(place);
    }
  }
  return (name) => {
    const spelling = spellingOf(name);
    if (spelling.length === 0) return files;
    const found = [...(places.get(keyOfIdentifier(spelling, 0, spelling.length)) ?? []), ...unindexed];
    return found.sort((a, b) => a - b).map((place) => files[place] as MappedFile);
  };
}

/** A small number for the identifier that starts at a word. Two identifiers may share one. */
function keyOfIdentifier(words: Int32Array, start: number, end: number): number {
  let key = (words[start] as number) & WITHOUT_BREAKS;
  for (let at = start + 1; at < end && (words[at] as number) & JOINED; at++)
    key = Math.imul(key, 31) ^ ((words[at] as number) & WITHOUT_BREAKS);
  return key >>> 2;
}
