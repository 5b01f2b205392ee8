import { matchAt } from "orchestration-kit/kits";

/** C#'s comments and literals, in which a bracket does not count. */
export const OPAQUE =
  /\/\/.*|\/\*[\s\S]*?\*\/|\$*"""[\s\S]*?"""+|(?:@\$?|\$@)"(?:[^"]|"")*"|\$"(?:[^"\\\n{]|\\.|\{\{|\{(?!\{)[^{}\n]*\})*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.\w{0,4})'/y;

/** The offset after the bracket that closes the one at `open`. */
export function bracketEnd(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at += matchAt(OPAQUE, text, at)?.[0].length ?? 1) {
    const char = text[at] ?? "";
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char) && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The offset after the expression that follows an `@`: a name, and any members, calls and indexes with no space. */
export function expressionEnd(text: string, from: number): number {
  if (text[from] === "(") return bracketEnd(text, from);
  let at = from + (matchAt(/(?:await\s+)?[\p{L}_][\p{L}\d_]*/uy, text, from)?.[0].length ?? 0);
  while (at > from) {
    const step = matchAt(/[?!]?(?:\.[\p{L}_][\p{L}\d_]*|(?=[([]))/uy, text, at)?.[0];
    if (step === undefined) break;
    at = step.includes(".") ? at + step.length : bracketEnd(text, at + step.length);
  }
  return at;
}
