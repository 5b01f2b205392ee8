// The parser gives no tree for most syntax errors. This makes a copy of the text that it accepts, with every line in
// its place: statements that parse are kept, and one that does not is cut down until it does.

import { UNREAD } from "orchestration-kit/kits";
import { type Dialect, offsetOf, tryParse } from "./oxc.ts";
import { scan } from "./scan.ts";

/** Each repair costs several parses, and a file that needs more than this is hardly JavaScript. */
const MAX_REPAIRS = 500;
const MAX_BLANKED_LINES = 3;
const STARTS = /(?!(?:else|catch|finally|extends|implements|from)\b(?! ?[(<:?=]))[\p{L}_$@#*]/uy;
const CLASS_HEAD = /^[^\n/*]{0,200}\bclass\b[^;]{0,2000}?\{(?=\s*\n)/m;
const STATEMENT_HEAD =
  /^\s*(?:(?:export|default|declare|abstract|async|const(?= enum)) +){0,4}(function|class|interface|enum|type|const|let|var)[ *]+[\p{ID_Continue}$]+/u;
const MEMBER_HEAD = /^\s*(?:[a-z]+ +){0,4}[*#]?[\p{ID_Continue}$]+(?= ?([(<]))/u;

export interface Repaired {
  text: string;
  /** The statements that had to be cut down, as they were. */
  damaged: string[];
}

export function repair(text: string, dialect: Dialect): Repaired {
  const mender = new Mender(dialect);
  return { text: mender.block(text, false), damaged: mender.damaged };
}

class Mender {
  readonly damaged: string[] = [];
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** Splits by brackets where they match, and by indentation where they do not. */
  block(text: string, inClass: boolean): string {
    const pieces = (of: string, byBrackets: boolean, mend: (piece: string) => string) =>
      this.#split(of, byBrackets)
        .map((piece) => (this.#errorIn(piece, inClass) === undefined ? piece : mend(piece)))
        .join("");
    return pieces(text, true, (group) => pieces(group, false, (piece) => this.#mend(piece, inClass)));
  }

  #split(text: string, byBrackets: boolean): string[] {
    let offsets: number[] = [];
    // An element that is never closed would swallow the lines after it, so by indentation JSX is read as code.
    const { hasLoneBacktick } = scan(
      text,
      byBrackets && this.#dialect.endsWith("x"),
      (offset, isTopLevel) => (isTopLevel || !byBrackets) && offsets.push(offset),
    );
    if (hasLoneBacktick && !byBrackets)
      offsets = Array.from(text.matchAll(/^[ \t]*(?=[^\s*/])/gm), (line) => line.index + line[0].length);
    const pieces = [];
    let start = 0;
    let margin = Infinity;
    let isDecorated = false;
    for (const offset of offsets) {
      const line = text.lastIndexOf("\n", offset) + 1;
      STARTS.lastIndex = offset;
      if (offset - line > margin || !STARTS.test(text) || text.slice(line, offset).trim()) continue;
      if (!isDecorated) {
        pieces.push(text.slice(start, line));
        start = line;
      }
      margin = offset - line;
      isDecorated = text[offset] === "@" && !/[;{]$/.test(lineAt(text, offset).text);
    }
    return [...pieces, text.slice(start)].filter(Boolean);
  }

  #mend(piece: string, inClass: boolean): string {
    if (this.damaged.push(piece) > MAX_REPAIRS) return lineBreaks(piece);
    const { end } = this.#scan(piece);
    const code = piece.slice(0, end);
    for (const candidate of this.#candidates(code, inClass)) {
      if (this.#errorIn(candidate, inClass) === undefined) return `${candidate};${lineBreaks(piece.slice(end))}`;
    }
    return lineBreaks(piece);
  }

  /** Ever shorter versions of a broken statement to try, down to one that keeps only its name. */
  *#candidates(code: string, inClass: boolean): Generator<string> {
    const head = inClass ? null : CLASS_HEAD.exec(code);
    if (head) {
      const start = head.index + head[0].length;
      yield `${code.slice(0, start)}${this.block(code.slice(start).replace(/\n\};?$/, "\n"), true)}}`;
    }

    let text = code;
    for (let blanked = 0; blanked <= MAX_BLANKED_LINES; blanked++) {
      const closed = this.#closed(text);
      yield closed;
      const line = lineAt(text, Math.min(this.#errorIn(closed, inClass) ?? 0, text.trimEnd().length - 1));
      // Taking a brace away would let locals out of their function.
      if (line.start === 0 || line.text.split("{").length !== line.text.split("}").length) break;
      text = text.slice(0, line.start) + text.slice(line.start + line.text.length);
    }

    // A body opens at the end of a line that is no more indented than the first.
    const margin = code.search(/\S/);
    const openings = [...code.matchAll(/[{([]$/gm)].filter(
      ({ index }) => lineAt(code, index).text.search(/\S/) <= margin,
    );
    for (const { index } of openings.slice(0, 4).reverse()) {
      const start = `${code.slice(0, index + 1)}${UNREAD}`;
      yield start + lineBreaks(code.slice(index)) + this.#scan(start).closers;
    }

    const [name, keyword = ""] = (inClass ? MEMBER_HEAD : STATEMENT_HEAD).exec(code) ?? [];
    if (!name) return;
    const body = UNREAD + lineBreaks(code.slice(name.length));
    if (inClass || keyword === "function") yield `${name}(${UNREAD}){${body}}`;
    else yield /class|interface|enum/.test(keyword) ? `${name}{${body}}` : `${name}=${body}`;
  }

  #closed(text: string): string {
    const { end, closers } = this.#scan(text);
    const filler = /[{([]/.test(text[end - 1] ?? "") ? UNREAD : "";
    return text.slice(0, end) + filler + lineBreaks(text.slice(end)) + closers;
  }

  #errorIn(piece: string, inClass: boolean): number | undefined {
    const before = inClass ? "class _{" : "";
    const text = inClass ? `${before}${piece}\n}` : piece;
    if (this.#scan(text).isTooDeep) return 0;
    const { isFatal, errors } = tryParse(text, this.#dialect);
    return isFatal ? Math.max(0, offsetOf(errors.at(-1)) - before.length) : undefined;
  }

  #scan(text: string) {
    return scan(text, this.#dialect.endsWith("x"));
  }
}

const lineBreaks = (text: string): string => text.replace(/[^\n]+/g, "");

function lineAt(text: string, offset: number): { start: number; text: string } {
  const start = offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
  const end = text.indexOf("\n", offset);
  return { start, text: text.slice(start, end < 0 ? undefined : end) };
}
