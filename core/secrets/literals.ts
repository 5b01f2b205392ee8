// Finds the literals in the expression that is given to a name. It serves every language, so it knows only quotes,
// brackets and line ends.
import { matchAt } from "../text.ts";

export interface Literal {
  /** The offsets of its text, without the quotes. */
  start: number;
  end: number;
  /** Set inside a call, an index or braces. `callee` is the name before the bracket, or "" if there is none. */
  within?: { callee: string; bracket: string; isFirst: boolean };
}

/** An expression's characters outside its strings. A longer one is code, and no value. */
const MAX_SYNTAX = 300;
const STRING =
  /"""[\s\S]{0,10000}?"""|'''[\s\S]{0,10000}?'''|`[^`]{0,10000}`|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/y;
const HEREDOC = /<<[<~-]?["']?([A-Z_]+)["']?.*\n/y;
const STARTS_FUNCTION = /(?:=>|function\b|lambda\b|func\b)/y;
const COMMENT = /(?:\/\/|# ).*/y;
/** An expression goes on past a line end that has one of these beside it. */
const JOINS_NEXT_LINE = /(?:[=+\\?]|\|\|)\s*(?:\/\/.*)?$/;
const JOINS_LAST_LINE = /\n\s*(?:[+?:]|\|\|)/y;

/** `end` is the offset of what ends the expression, such as a comma. */
export function expressionAt(text: string, start: number): { literals: Literal[]; end: number } {
  const literals: Literal[] = [];
  const open: Literal["within"][] = [];
  let at = start;
  for (let steps = 0; at < text.length && steps < MAX_SYNTAX; steps++) {
    const char = text[at] as string;
    const string = stringAt(text, at);
    if (string) {
      const within = open.findLast(Boolean);
      const isCompared = at > start + 2 && /[!=]= *$/.test(text.slice(at - 3, at));
      if (!isCompared) literals.push({ start: string.start, end: string.end, within: within && { ...within } });
      at = string.next;
      continue;
    }
    if (!/\w/.test(text[at - 1] ?? "") && matchAt(STARTS_FUNCTION, text, at)) break;
    const before = text.slice(Math.max(0, at - 60), at);
    if ("([{".includes(char)) open.push(bracketAfter(before, char));
    else if (")]}".includes(char)) {
      if (open.length === 0) break;
      open.pop();
    } else if (char === "," || char === ";") {
      if (open.length === 0) break;
      const within = open.at(-1);
      if (within) within.isFirst = false;
    } else if (char === "\n" && open.length === 0) {
      if (!JOINS_NEXT_LINE.test(before) && !matchAt(JOINS_LAST_LINE, text, at)) break;
    }
    at += matchAt(COMMENT, text, at)?.[0].length ?? 1;
  }
  return { literals, end: at };
}

/** `undefined` for brackets that only group, or make a list. */
function bracketAfter(before: string, bracket: string): Literal["within"] {
  const callee = /[\w$.:!]*[\w$!)\]>]$/.exec(before)?.[0];
  return callee !== undefined || bracket === "{" ? { callee: callee ?? "", bracket, isFirst: true } : undefined;
}

/** `next` is the offset after its closing quote. */
function stringAt(text: string, at: number): { start: number; end: number; next: number } | undefined {
  const heredoc = matchAt(HEREDOC, text, at);
  if (heredoc) {
    const start = at + heredoc[0].length;
    const length = text.slice(start, start + 10_000).search(new RegExp(`\\n\\s*${heredoc[1]}\\b`));
    return length < 0 ? undefined : { start, end: start + length, next: start + length };
  }
  // The apostrophe of "user's", or of Rust's `&'static`, opens nothing.
  if (text[at] === "'" && /(?:\w{3}|&)$/.test(text.slice(Math.max(0, at - 3), at))) return undefined;
  // After a word, a backtick closes the template that the name itself stands in.
  if (text[at] === "`" && !/[=(:,?|+[>]\s*$/.test(text.slice(Math.max(0, at - 20), at))) return undefined;
  const found = matchAt(STRING, text, at);
  if (!found) return undefined;
  const quoteLength = /^(?:"""|''')/.test(found[0]) ? 3 : 1;
  const next = at + found[0].length;
  return { start: at + quoteLength, end: next - quoteLength, next };
}
