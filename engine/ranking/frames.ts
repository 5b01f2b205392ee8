// Finds a stack trace's frames in the repo.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { enclosingSymbol, type MappedSymbol } from "../map/enclosing.ts";
import type { Frame } from "../prompt/report.ts";
import { stemOf } from "../words/document.ts";
import { holdersOf } from "../words/holders.ts";

const INSTALLED = /\b(?:node_modules|site-packages)\//;

export interface Stop {
  symbol: MappedSymbol;
  /** Absent where the trace is of another version, and its line is no longer in the symbol. */
  line: number | undefined;
  /** 1 for the innermost frame in the repo, and less for each caller. */
  weight: number;
}

export function stopsOf(map: CodeMap, frames: readonly Frame[]): Map<MappedFile, Stop[]> {
  const stops = new Map<MappedFile, Stop[]>();
  let depth = 0;
  for (const frame of frames) {
    for (const file of filesOf(map, frame)) {
      const symbol = symbolOf(file, frame);
      if (!symbol) continue;
      const known = stops.get(file) ?? [];
      if (known.some((stop) => stop.symbol === symbol)) break;
      const line = frame.line >= symbol.line && frame.line <= symbol.endLine ? frame.line : undefined;
      stops.set(file, [...known, { symbol, line, weight: 1 / Math.sqrt(++depth) }]);
      break;
    }
  }
  return stops;
}

/** A package is installed, built or served under other folders than it is written in, so only the ends must agree. */
function filesOf({ files }: CodeMap, { path, scope }: Frame): MappedFile[] {
  if (!path) return files.filter((file) => file.path.includes(scope) && stemOf(file.path) === scope);
  const given = path.split("/").reverse();
  const agreement = (file: MappedFile) => {
    const parts = file.path.split("/").reverse();
    const differing = parts.findIndex((part, at) => part !== given[at]);
    return differing < 0 ? parts.length : differing;
  };
  // The name alone would take any library's `utils.py` for ours.
  const isSame = (file: MappedFile) => agreement(file) >= Math.min(2, given.length, file.path.split("/").length);
  return files
    .filter((file) => file.path.endsWith(given[0] as string) && isSame(file))
    .sort((a, b) => agreement(b) - agreement(a));
}

function symbolOf(file: MappedFile, { path, name, line }: Frame): MappedSymbol | undefined {
  const distance = (symbol: MappedSymbol) => Math.max(symbol.line - line, line - symbol.endLine, 0);
  const named = file.symbols.filter((symbol) => symbol.name === name).sort((a, b) => distance(a) - distance(b));
  if (named[0]) return named[0];
  // An inner function is no symbol, so its line has to do. But the file may only have the same name as a library's.
  const isOurs = name ? holdersOf([file], name).length > 0 : !INSTALLED.test(path);
  return isOurs ? enclosingSymbol(file, line) : undefined;
}
