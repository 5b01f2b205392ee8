// Which files hold a name, answered from the word index so that the others need not be read.
import type { MappedFile } from "orchestration-kit";
import { composed } from "./characters.ts";
import { BODY, documentOf, NAMES } from "./document.ts";
import { FLAG_BITS, hashesOf, JOINED } from "./scan.ts";

/** Whether the index leaves it open that a file has this identifier in its text. */
export const mayHold = (file: MappedFile, name: string): boolean => mayHoldWords(file, hashesOf(composed(name)));

/** The files among these that may have the identifier. */
export function holdersOf(files: readonly MappedFile[], name: string): MappedFile[] {
  const hashes = hashesOf(composed(name));
  return files.filter((file) => mayHoldWords(file, hashes));
}

function mayHoldWords(file: MappedFile, hashes: readonly number[]): boolean {
  const words = documentOf(file);
  const [start, end] = [words[NAMES] as number, words[BODY] as number];
  // The index has no one-letter words, no body of a generated file, and nothing at all if `search` is disabled.
  return hashes.length === 0 || start === end || hasRun(words, start, end, hashes);
}

/** Whether the words stand together as one whole identifier. */
function hasRun(words: Int32Array, start: number, end: number, hashes: readonly number[]): boolean {
  const [first] = hashes;
  for (let at = start; at < end; at++) {
    if ((words[at] as number) >>> FLAG_BITS !== first || (words[at] as number) & JOINED) continue;
    let length = 1;
    while (length < hashes.length && (words[at + length] as number) >>> FLAG_BITS === hashes[length]) length++;
    const goesOn = at + length < end && (words[at + length] as number) & JOINED;
    if (length === hashes.length && !goesOn) return true;
  }
  return false;
}
