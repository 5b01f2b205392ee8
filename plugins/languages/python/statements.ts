// Splits source into statements in one pass. Only the few that declare something go on to the parser, and a syntax
// error cannot spread beyond its own statement.
import type { Problem } from "orchestration-kit";
import { stringEnd } from "./strings.ts";

export interface Statement {
  start: number;
  /** Before any comment that follows. A header ends after its colon. */
  end: number;
  line: number;
  endLine: number;
  /** The width of its indentation. Half a step more for a statement that follows a colon on the same line. */
  indent: number;
  /** The keyword that it starts with, if it is one that matters here. `async def` gives `def`. */
  keyword: string | undefined;
  /** It opens a block. */
  isHeader: boolean;
  /** Where the last `=` of an assignment is, or -1. */
  equals: number;
  /** Where each comment inside it starts. */
  comments: number[] | undefined;
  problem: Problem | undefined;
}

/** CPython's own limit. */
const MAX_BRACKETS = 200;
/** Finding out that something is never closed can take reading to the end, so it may not happen without limit. */
const MAX_UNCLOSED = 50;

export class LimitError extends Error {}

const KEYWORD =
  /(?:async[ \t\\\n]+|lazy[ \t]+(?=import|from))?(def|class|if|elif|else|for|while|try|except|finally|with|import|from|case(?=[ \t]*[^\s=:.,])|type(?=[ \t]+[A-Za-z_\x80-\uffff]))(?![\w\x80-\uffff])/y;
const COMPOUND = new Set(["def", "class", "if", "elif", "else", "for", "while", "try", "except", "finally", "with"]);
/** No expression goes on with these, so a bracket that is open before one was never closed. */
const NEW_STATEMENT = /(?:(?:async +)?def|class|import|return|raise|try|except|while|elif)[ :]/y;
const STOPS = /[\n"'#()[\]{}\\:;=]|\blambda\b/g;
const STOPS_IN_BRACKETS = /[\n"'#()[\]{}]/g;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export class Scanner {
  readonly #text: string;
  #at = 0;
  #line = 1;
  /** The first line break that `#line` does not count yet. */
  #nextBreak: number;
  #indent = 0;
  #unclosed = 0;

  constructor(text: string) {
    this.#text = text;
    this.#nextBreak = text.indexOf("\n");
  }

  /** The next statement, if there is one. */
  next(): Statement | undefined {
    const text = this.#text;
    const start = this.#skipBlanks();
    if (start >= text.length) return undefined;
    KEYWORD.lastIndex = start;
    const line = this.#lineAt(start);
    const statement: Statement = {
      start,
      end: start,
      line,
      endLine: line,
      indent: this.#indent,
      keyword: KEYWORD.exec(text)?.[1],
      isHeader: false,
      equals: -1,
      comments: undefined,
      problem: undefined,
    };
    let end = this.#read(statement);
    this.#at = Math.max(end, start + 1);
    while (end > start + 1 && text.charCodeAt(end - 1) <= 32) end--;
    statement.end = end;
    statement.endLine = this.#lineAt(end - 1);
    statement.isHeader ||= text[end - 1] === ":" && !statement.problem;
    if (!statement.isHeader && COMPOUND.has(statement.keyword ?? "")) {
      statement.problem ??= { message: "syntax error: missing :", line };
      statement.isHeader = true;
    }
    if (statement.isHeader) this.#indent += 0.5;
    return statement;
  }

  #skipBlanks(): number {
    const text = this.#text;
    let at = this.#at;
    let width = at === 0 ? 0 : Number.NaN;
    for (; at < text.length; at++) {
      const char = text[at];
      if (char === " ") width++;
      else if (char === "\n" || (char === "\f" && width >= 0)) width = 0;
      else if (char === "\t") width += 8 - (width % 8);
      else if (char === "#") at = this.#lineEnd(at) - 1;
      else if (char === "\\" && text[at + 1] === "\n") at++;
      else if (char !== ";" && char !== "\f") break;
    }
    if (width >= 0) this.#indent = width;
    return at;
  }

  /** Returns where the statement ends. */
  #read(statement: Statement): number {
    const text = this.#text;
    const opensBlock = statement.keyword === "case" || COMPOUND.has(statement.keyword ?? "");
    let lambdas = 0;
    let isValue = false;
    for (STOPS.lastIndex = statement.start; STOPS.test(text); ) {
      const at = STOPS.lastIndex - 1;
      const char = text[at] as string;
      if (char === "\n" || char === "#" || char === ";") return at;
      if (char === "a") {
        lambdas++;
        isValue = true;
      } else if (char === "\\" || (text[at + 1] === "=" && (char === "=" || char === ":"))) STOPS.lastIndex++;
      else if (char === "=") {
        if (!isValue && !"<>!+-*/%&|^@".includes(text[at - 1] ?? "!")) statement.equals = at;
      } else if (char === ":") {
        if (lambdas > 0) lambdas--;
        else if (opensBlock) {
          statement.isHeader = true;
          return at + 1;
        }
      } else {
        const end = char === '"' || char === "'" ? this.#string(statement, at) : this.#brackets(statement, at);
        if (statement.problem) return end;
        STOPS.lastIndex = end;
      }
    }
    return text.length;
  }

  #string(statement: Statement, start: number): number {
    const end = stringEnd(this.#text, start);
    return end >= 0 ? end : this.#giveUp(statement, "a string is never closed", start, this.#lineEnd(start));
  }

  /** Returns the index after the bracket that closes this one. */
  #brackets(statement: Statement, start: number): number {
    const text = this.#text;
    const expected: string[] = [];
    /** Where the statement ends if it turns out to be broken: before the first line that is not indented under it. */
    let fallback = -1;
    let at = start;
    for (STOPS_IN_BRACKETS.lastIndex = at; STOPS_IN_BRACKETS.test(text); STOPS_IN_BRACKETS.lastIndex = at) {
      at = STOPS_IN_BRACKETS.lastIndex;
      const char = text[at - 1] as string;
      if (char === "\n") {
        const lineStart = at;
        while (text[at] === " " || text[at] === "\t") at++;
        NEW_STATEMENT.lastIndex = at;
        const isNew = NEW_STATEMENT.test(text);
        const isOutside = at - lineStart <= statement.indent && !"\n#)]}".includes(text[at] ?? "\n");
        if (fallback < 0 && (isNew || isOutside)) fallback = lineStart - 1;
        if (isNew) break;
      } else if (char === '"' || char === "'") {
        at = this.#string(statement, at - 1);
        if (statement.problem && fallback >= 0) break;
      } else if (char === "#") {
        statement.comments ??= [];
        statement.comments.push(at - 1);
        at = this.#lineEnd(at);
      } else if (char === "(" || char === "[" || char === "{") {
        if (expected.push(CLOSERS[char] as string) > MAX_BRACKETS) {
          throw new LimitError(`brackets are nested more than ${MAX_BRACKETS} deep`);
        }
      } else if (expected.length === 0) {
        statement.problem ??= { message: `syntax error: unmatched ${char}`, line: this.#lineAt(start) };
        return this.#lineEnd(at);
      } else {
        if (expected.pop() !== char) break;
        if (expected.length === 0) return at;
      }
    }
    const end = fallback >= 0 ? fallback : this.#lineEnd(at);
    return this.#giveUp(statement, `${text[start]} is never closed`, start, end);
  }

  #giveUp(statement: Statement, what: string, start: number, end: number): number {
    if (++this.#unclosed > MAX_UNCLOSED)
      throw new LimitError(`over ${MAX_UNCLOSED} strings or brackets are not closed`);
    const line = statement.line + this.#text.slice(statement.start, start).split("\n").length - 1;
    statement.problem ??= { message: `syntax error: ${what}`, line };
    return end;
  }

  #lineEnd(from: number): number {
    const end = this.#text.indexOf("\n", from);
    return end < 0 ? this.#text.length : end;
  }

  /** Counts on from the last call, so the offsets that it is asked about must never decrease. */
  #lineAt(index: number): number {
    for (; this.#nextBreak >= 0 && this.#nextBreak < index; this.#line++) {
      this.#nextBreak = this.#text.indexOf("\n", this.#nextBreak + 1);
    }
    return this.#line;
  }
}

/** A statement's text up to `end`, without its comments. */
export function codeOf(text: string, { start, comments = [] }: Statement, end: number): string {
  let code = "";
  let at = start;
  for (const comment of comments) {
    if (comment >= end) break;
    const lineEnd = text.indexOf("\n", comment);
    code += text.slice(at, comment);
    at = lineEnd < 0 ? end : lineEnd;
  }
  return code + text.slice(at, end);
}
