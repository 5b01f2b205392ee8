// Which of a file's symbols to show.
import type { MappedFile } from "orchestration-kit";
import type { Hit } from "orchestration-kit/kits";
import { composed, nameHash, stemOf } from "orchestration-kit/kits";
import type { MappedSymbol } from "./exact.ts";
import type { Ranked } from "./rank.ts";
import type { Scored } from "./scoring.ts";

export function hitOf({ path }: MappedFile, { line, endLine, name, parent, signature }: MappedSymbol): Hit {
  return { path, line, endLine, name, ...(parent !== undefined && { parent }), signature };
}

/** What the query names in a file or else its best symbol, and then those of `runnersUp` that are its. Never empty. */
export function hitsIn(ranked: Ranked, runnersUp: readonly Scored[] = []): Hit[] {
  const { file, exact, symbols } = ranked;
  const first = exact?.symbols.length ? exact.symbols : [bestSymbol(ranked)];
  const others = runnersUp.filter((unit) => symbols.includes(unit)).flatMap(({ symbol }) => symbol ?? []);
  const { line } = ranked.reading.passage;
  return [...new Set([...first, ...others])].map((symbol) =>
    symbol ? hitOf(file, symbol) : { path: file.path, line, endLine: line, name: "", signature: "" },
  );
}

/** None where the words stand in statements. */
function bestSymbol({ file, exact, symbols: [best], reading, stops }: Ranked): MappedSymbol | undefined {
  const isAboutFile = exact?.isMention === false || (reading.mentions.length === 0 && stops.length === 0);
  return (isAboutFile && mainSymbol(file)) || best?.symbol;
}

/** What a file is about: the symbol that it is named after, else its default export, else its longest export. */
function mainSymbol({ path, symbols }: MappedFile): MappedSymbol | undefined {
  const stem = nameHash(composed(stemOf(path)));
  const outer = symbols.filter(({ parent }) => !parent).sort((a, b) => b.endLine - b.line - (a.endLine - a.line));
  return (
    outer.find(({ name }) => nameHash(composed(name)) === stem) ??
    outer.find((symbol) => symbol.export === "default") ??
    outer.find((symbol) => symbol.export === "named") ??
    outer[0]
  );
}
