import type { ExtractedFile } from "orchestration-kit";

type MappedSymbol = ExtractedFile["symbols"][number];

/** The innermost symbol whose range holds a line. A route shares its handler's range, and gives way to it. */
export function enclosingSymbol({ symbols }: Pick<ExtractedFile, "symbols">, line: number): MappedSymbol | undefined {
  const size = (symbol: MappedSymbol) => symbol.endLine - symbol.line + (symbol.kind === "route" ? 0.5 : 0);
  let best: MappedSymbol | undefined;
  for (const symbol of symbols) {
    if (symbol.line <= line && line <= symbol.endLine && (!best || size(symbol) <= size(best))) best = symbol;
  }
  return best;
}
