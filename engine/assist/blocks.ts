// The whole piece of code that a line stands in: its function, or where that is huge, the largest block of it that fits.
import type { MappedFile } from "orchestration-kit";
import { enclosingSymbol, type MappedSymbol } from "../map/enclosing.ts";
import { named } from "../references/values.ts";

/** In lines. A longer function would take most of what a hook may send. */
const MAX_WHOLE = 110;
const MAX_PART = 60;
/** A field is shown with its type, if that is this short. */
const SMALL_TYPE = 30;
/** A lone statement says little, so it gets its neighbours up to this many lines. */
const MIN_PART = 16;
const MAX_COMMENT = 6;
const LEADS_IN = /^\s*(?:\/\/|\/?\*|#(?!include|define)|@\w|\[[A-Z].*\]$)/;
/** Such a line belongs to the statement before it, though it is no deeper. */
const GOES_ON = /^\s*(?:[)\]}.{]|<\/|\/?>|(?:else|elif|except|finally|catch|end)\b)/;

export interface Block {
  line: number;
  endLine: number;
  /** Absent outside any symbol, as for a test case. */
  symbol: MappedSymbol | undefined;
  /** It is not all of its symbol. */
  isPart: boolean;
}

const lengthOf = ({ line, endLine }: Pick<Block, "line" | "endLine">): number => endLine - line + 1;

export function blockAround(file: MappedFile, lines: readonly string[], at: number): Block {
  let code = at;
  while (code < at + MAX_COMMENT * 2 && LEADS_IN.test(lines[code - 1] ?? "")) code++;
  const inner = enclosingSymbol(file, Math.min(code, lines.length));
  const owner = inner?.parent
    ? named(file.symbols, inner.parent).find(({ line, endLine }) => line <= at && at <= endLine)
    : undefined;
  const symbol = owner && lengthOf(owner) <= SMALL_TYPE ? owner : inner;
  if (symbol && lengthOf(symbol) <= MAX_WHOLE && (lengthOf(symbol) > 2 || !owner)) {
    return { line: withLeadIn(lines, symbol.line), endLine: symbol.endLine, symbol, isPart: false };
  }
  const isHuge = symbol !== undefined && lengthOf(symbol) > MAX_WHOLE;
  const bounds = isHuge ? symbol : (owner ?? { line: 1, endLine: lines.length });
  return { ...largestStatement(lines, Math.min(code, bounds.endLine), bounds), symbol, isPart: isHuge };
}

/** The first line of a declaration's decorators and short comment. */
function withLeadIn(lines: readonly string[], line: number): number {
  let first = line;
  while (LEADS_IN.test(lines[first - 2] ?? "")) first--;
  return line - first <= MAX_COMMENT ? first : line;
}

const indentOf = (text = ""): number => (text.trim() ? text.search(/\S/) : Infinity);

/** Goes by indentation, which every language's formatter keeps true to its blocks. */
export function largestStatement(
  lines: readonly string[],
  at: number,
  bounds: Pick<Block, "line" | "endLine">,
  least = MIN_PART,
) {
  const statementAt = (start: number) => {
    const indent = indentOf(lines[start - 1]);
    const isInside = (text = "") => indentOf(text) > indent || (indentOf(text) === indent && GOES_ON.test(text));
    let endLine = start;
    while (endLine < bounds.endLine && endLine - start <= MAX_PART && isInside(lines[endLine])) endLine++;
    while (endLine > start && !lines[endLine - 1]?.trim()) endLine--;
    return { line: start, endLine };
  };
  let best = { line: at, endLine: at };
  let depth = Infinity;
  for (let start = at; start >= Math.max(bounds.line, at - MAX_PART); start--) {
    const text = lines[start - 1];
    if (indentOf(text) >= depth || GOES_ON.test(text ?? "") || LEADS_IN.test(text ?? "")) continue;
    depth = indentOf(text);
    const statement = statementAt(start);
    if (lengthOf(statement) > MAX_PART) break;
    if (statement.endLine >= at) best = statement;
  }
  const lacking = Math.max(0, Math.ceil((least - lengthOf(best)) / 2));
  return {
    line: Math.max(bounds.line, Math.min(withLeadIn(lines, best.line), best.line - lacking)),
    endLine: Math.min(bounds.endLine, best.endLine + lacking),
  };
}
