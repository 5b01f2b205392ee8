// A file's text, made safe to search for calls and assignments.
import { callAt } from "../routes/calls.ts";
import { stringEnd } from "../strings.ts";

/** Both have the offsets of the file. */
export interface Code {
  /** Without comments. */
  text: string;
  /** Without comments or the insides of strings. */
  bare: string;
}

export function codeOf(source: string): Code {
  const code = { text: "", bare: "" };
  const marks = /#.*|["']/g;
  let done = 0;
  for (let mark = marks.exec(source); mark; mark = marks.exec(source)) {
    const isComment = mark[0].startsWith("#");
    const end = isComment ? marks.lastIndex : Math.max(marks.lastIndex, stringEnd(source, mark.index));
    const before = source.slice(done, mark.index);
    const length = end - mark.index;
    code.text += before + (isComment ? " ".repeat(length) : source.slice(mark.index, end));
    code.bare += before + (isComment ? " " : '"').repeat(length);
    done = marks.lastIndex = end;
  }
  return { text: code.text + source.slice(done), bare: code.bare + source.slice(done) };
}

/** From an offset to the end of its statement. */
export function restOfStatement({ text, bare }: Code, from: number): string {
  let at = from;
  while (at < bare.length && bare[at] !== "\n") at = "([{".includes(bare[at] ?? "") ? callAt(text, at).end : at + 1;
  return text.slice(from, at).trim();
}
