import { lineFinder } from "./line-finder.ts";

const isPartOfName = (char = ""): boolean => /[\w$\u00c0-\uffff]/.test(char);

export function offsetsOfWord(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + 1)) {
    if (!isPartOfName(text[at - 1]) && !isPartOfName(text[at + name.length])) offsets.push(at);
  }
  return offsets;
}

/** The numbers of the lines on which a name stands as a whole word, as `grep -wn` gives them. */
export function linesHolding(text: string, name: string): number[] {
  const offsets = offsetsOfWord(text, name);
  return offsets.length > 0 ? [...new Set(offsets.map(lineFinder(text)))] : [];
}

/** Whether a name stands as a whole word on some line that is not plainly a comment. */
export function isInCode(text: string, name: string): boolean {
  return offsetsOfWord(text, name).some(
    (at) => !/^\s*(?:\/\/|# )/.test(text.slice(text.lastIndexOf("\n", at) + 1, at)),
  );
}

export const identifiersIn = (text = ""): string[] => text.match(/[\p{ID_Continue}$]+/gu) ?? [];
