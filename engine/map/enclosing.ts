import { type ExtractedFile, remembered } from "orchestration-kit";

export type MappedSymbol = ExtractedFile["symbols"][number];

const LINES_PER_PAGE = 32;
const pageOf = (line: number) => Math.floor(line / LINES_PER_PAGE);
const pagesBySymbols = new WeakMap<readonly MappedSymbol[], Map<number, MappedSymbol[]>>();

/** The symbols that reach into a line's page, in their order. A file can have as many uses to place as it has symbols. */
function symbolsNear(symbols: readonly MappedSymbol[], line: number): MappedSymbol[] {
  const pages = remembered(pagesBySymbols, symbols, () => {
    const made = new Map<number, MappedSymbol[]>();
    for (const symbol of symbols) {
      for (let page = pageOf(symbol.line); page <= pageOf(symbol.endLine); page++)
        remembered(made, page, () => []).push(symbol);
    }
    return made;
  });
  return pages.get(pageOf(line)) ?? [];
}

/**
 * The innermost symbol whose range holds a line. A route gives way to the handler whose range it shares, and an
 * attribute to the method that sets it.
 */
export function enclosingSymbol({ symbols }: Pick<ExtractedFile, "symbols">, line: number): MappedSymbol | undefined {
  const size = (symbol: MappedSymbol) => symbol.endLine - symbol.line + (symbol.kind === "route" ? 0.5 : 0);
  const around = symbolsNear(symbols, line).filter((symbol) => symbol.line <= line && line <= symbol.endLine);
  // Of two on one line, such as a type and its member, the later is the inner.
  const [innermost] = around.reverse().sort((a, b) => size(a) - size(b));
  const setter = around.find(
    ({ kind, parent, line: first }) =>
      kind === "method" && parent === innermost?.parent && first < (innermost?.line ?? 0),
  );
  return setter ?? innermost;
}

/** Whether a line is in a test file, or in the tests that a source file holds. */
export function isInTest({ test, symbols, conventions: { holdsTests } }: ExtractedFile, line: number): boolean {
  if (test || !holdsTests) return test;
  return symbolsNear(symbols, line).some(
    (symbol) => symbol.line <= line && line <= symbol.endLine && holdsTests(symbol),
  );
}
