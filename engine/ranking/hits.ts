// Which of a file's symbols to show.

import type { MappedFile } from "orchestration-kit";
import type { MappedSymbol } from "../map/enclosing.ts";
import { composed } from "../words/characters.ts";
import { stemOf } from "../words/document.ts";
import { nameHash } from "../words/scan.ts";
import type { Ranked, Ranking } from "./rank.ts";

/** A row of `orch find --json`. */
export interface Hit {
  path: string;
  line: number;
  endLine: number;
  /** This and the signature are empty where the words stand outside any symbol. */
  name: string;
  parent?: string;
  signature: string;
}

/** The first files get one symbol each, and share so many more by their scores. */
const RUNNERS_UP = 5;
/** A runner-up scores at most this much below the best symbol. */
const MAX_GAP = 3;

export function hitOf({ path }: MappedFile, { line, endLine, name, parent, signature }: MappedSymbol): Hit {
  return { path, line, endLine, name, ...(parent !== undefined && { parent }), signature };
}

/** What the query names in a file or else its best symbol, and then those of `runnersUp` that are its. Never empty. */
export function hitsIn(ranked: Ranked, ranking: Ranking, runnersUp: readonly MappedSymbol[] = []): Hit[] {
  const { file } = ranked;
  const first = firstSymbols(ranked, ranking);
  const others = runnersUp.filter((symbol) => file.symbols.includes(symbol));
  const { line } = ranked.reading.passage;
  return [...new Set([...first, ...others])].map((symbol) =>
    symbol ? hitOf(file, symbol) : { path: file.path, line, endLine: line, name: "", signature: "" },
  );
}

/** The best symbols of these files, besides those that each of them shows in any case. */
export function runnersUpIn(files: readonly Ranked[], ranking: Ranking): MappedSymbol[] {
  const shown = new Set(files.flatMap((file) => firstSymbols(file, ranking)));
  const scored = files.flatMap(ranking.symbolsOf).sort((a, b) => b.score - a.score);
  const least = (scored[0]?.score ?? 0) - MAX_GAP;
  return scored
    .filter(({ score, mentions, stop }) => score >= least && (mentions.length > 0 || stop))
    .flatMap(({ symbol }) => (symbol && !shown.has(symbol) ? symbol : []))
    .slice(0, RUNNERS_UP);
}

const firstSymbols = (file: Ranked, ranking: Ranking) =>
  file.exact?.symbols.length ? file.exact.symbols : [bestSymbol(file, ranking)];

/** None where the words stand in statements. */
function bestSymbol(ranked: Ranked, { symbolsOf }: Ranking): MappedSymbol | undefined {
  const { file, exact, reading, stops } = ranked;
  const isAboutFile = exact?.isMention === false || (reading.mentions.length === 0 && stops.length === 0);
  return (isAboutFile && mainSymbol(file)) || symbolsOf(ranked)[0]?.symbol;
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
