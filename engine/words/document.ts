// A file as search sees it: its words in order, as hashes. They are cached with the file, and never enter a map.
import type { ExtractEvent, ExtractedFile } from "orchestration-kit";
import { composed } from "./characters.ts";
import { bytesOfNumbers, keptNumbers } from "./kept-numbers.ts";
import { FLAG_BITS, nameHash, scanWords } from "./scan.ts";

const NAME = "search";

/** The sections, in order. A document starts with where each one ends. */
export const FOLDER = 0;
export const FILE_NAME = 1;
export const NAMES = 2;
export const BODY = 3;
export const SECTIONS = 4;

let scratch = new Int32Array(0);

function reserve(words: number): void {
  if (words > scratch.length) scratch = new Int32Array(Math.max(2 * words, 2 ** 16));
}

export function keepWords({ path, text, result, keepBytes }: ExtractEvent): void {
  const folder = composed(path.slice(0, path.lastIndexOf("/") + 1));
  const fileName = composed(stemOf(path));
  const names = result.symbols.map(({ name }) => composed(name));
  const allNames = names.join(" ");
  // Nobody edits a generated file, so it is found by its names alone.
  const body = result.generated ? "" : composed(text);
  reserve(SECTIONS + folder.length + 1 + fileName.length + names.length + allNames.length + body.length);

  let end = scanWords(folder, scratch, SECTIONS);
  scratch[FOLDER] = end;
  scratch[end++] = nameHash(fileName) << FLAG_BITS;
  end = scanWords(fileName, scratch, end);
  scratch[FILE_NAME] = end;
  for (const name of names) scratch[end++] = nameHash(name) << FLAG_BITS;
  end = scanWords(allNames, scratch, end);
  scratch[NAMES] = end;
  end = scanWords(body, scratch, end);
  scratch[BODY] = end;
  keepBytes(NAME, bytesOfNumbers(scratch.slice(0, end)));
}

/** `api` for `src/api.ts`. */
export const stemOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");

const EMPTY = new Int32Array(SECTIONS).fill(SECTIONS);

/** Empty where the search plugin is off. */
export const documentOf = (file: ExtractedFile): Int32Array => keptNumbers(file, NAME) ?? EMPTY;
