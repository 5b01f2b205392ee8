// How a name stands in source of any language. Where in doubt it is code, since a comment is left out of an answer.

import { remembered } from "orchestration-kit";
import { lineFinder } from "../text/line-finder.ts";
import { offsetsOfWord } from "../text/whole-word.ts";

export type Form = "quoted" | "member" | "bare";

const MAX_BEFORE = 400;
const MAX_COMMENT = 20_000;
/** A whole string or comment is passed over, so that the first group to match is what the text ends inside. */
const OPENING =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|\s*\/\*.*?\*\/|(?<quote>["'`])|(?<comment>^\s*(?:\/[/*]|#\s)|\s(?:\/\/|#) )/g;

/** For each line that holds a name outside a comment, how it stands there each time. */
export function formsByLine(text: string, name: string): Map<number, Form[]> {
  const forms = new Map<number, Form[]>();
  const offsets = offsetsOfWord(text, name);
  if (offsets.length === 0) return forms;
  const lineAt = lineFinder(text);
  for (const offset of offsets) {
    const form = formAt(text, offset);
    if (form) remembered(forms, lineAt(offset), () => []).push(form);
  }
  return forms;
}

function formAt(text: string, offset: number): Form | undefined {
  const near = text.slice(Math.max(0, offset - MAX_BEFORE), offset);
  const before = near.slice(near.lastIndexOf("\n") + 1);
  if (/^\s*\* /.test(before) && isInBlockComment(text, offset)) return undefined;
  for (const { groups } of before.matchAll(OPENING)) {
    if (groups?.comment) return undefined;
    if (groups?.quote) return "quoted";
  }
  return /(?<!\.)\.$/.test(before) ? "member" : "bare";
}

/** Elsewhere, a line that starts with a star goes on with a product, or is an item of a list in a string. */
function isInBlockComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - MAX_COMMENT), offset);
  return before.lastIndexOf("/*") > before.lastIndexOf("*/");
}
