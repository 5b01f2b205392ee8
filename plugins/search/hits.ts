import type { CodeMap } from "orchestration-kit";

export interface Hit {
  path: string;
  line: number;
  endLine: number;
  name: string;
  signature: string;
}

/** The best symbol of each of the best files for a name or a task in plain words, best first. */
export function bestHits(map: CodeMap, query: string, files: number): Hit[] {
  const words: string[] = query.toLowerCase().match(/[\p{L}\p{N}_]{4,}/gu) ?? [];
  const hits = map.files.flatMap(({ path, symbols }) => {
    const symbol = symbols.find(({ name }) => words.includes(name.toLowerCase()));
    return symbol
      ? [{ path, line: symbol.line, endLine: symbol.endLine, name: symbol.name, signature: symbol.signature }]
      : [];
  });
  return hits.slice(0, files);
}
