import { lineFinder } from "./line-finder.ts";

/** Chinese and Japanese put no space round a Latin name, so their letters go on only a name in such a script. */
const goesOn = (edge = "", neighbour = ""): boolean =>
  neighbour < "\x80" ? /\w/.test(neighbour) : (edge < "\x80" ? /[\p{LC}\p{M}]/u : /\p{ID_Continue}/u).test(neighbour);

/** `$name` is how a shell or a template reads `name`, and `Outer$Inner` names both. But `name$` is another name. */
const endsInDollar = (text: string, end: number): boolean => text[end] === "$" && !/[\w{]/.test(text[end + 1] ?? "");

export function offsetsOfWord(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + 1)) {
    const end = at + name.length;
    if (!goesOn(name[0], text[at - 1]) && !goesOn(name.at(-1), text[end]) && !endsInDollar(text, end)) offsets.push(at);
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
