import { lineFinder } from "../regex/lines.ts";

const isPartOfName = (char = ""): boolean => /[\w$\u00c0-\uffff]/.test(char);

/** The numbers of the lines on which a name stands as a whole word, as `grep -wn` gives them. */
export function linesHolding(text: string, name: string): number[] {
  if (name === "" || !text.includes(name)) return [];
  const lineAt = lineFinder(text);
  const lines = new Set<number>();
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!isPartOfName(text[at - 1]) && !isPartOfName(text[at + name.length])) lines.add(lineAt(at));
  }
  return [...lines];
}
