import type { ExtractedFile } from "orchestration-kit";

type MappedSymbol = ExtractedFile["symbols"][number];

/**
 * The innermost symbol whose range holds a line. A route gives way to the handler whose range it shares, and an
 * attribute to the method that sets it.
 */
export function enclosingSymbol({ symbols }: Pick<ExtractedFile, "symbols">, line: number): MappedSymbol | undefined {
  const size = (symbol: MappedSymbol) => symbol.endLine - symbol.line + (symbol.kind === "route" ? 0.5 : 0);
  const around = symbols.filter((symbol) => symbol.line <= line && line <= symbol.endLine);
  // Of two on one line, such as a type and its member, the later is the inner.
  const [innermost] = around.reverse().sort((a, b) => size(a) - size(b));
  const setter = around.find(
    ({ kind, parent, line: first }) =>
      kind === "method" && parent === innermost?.parent && first < (innermost?.line ?? 0),
  );
  return setter ?? innermost;
}
