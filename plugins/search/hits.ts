import type { CodeMap } from "orchestration-kit";
import { BODY, documentOf, SECTIONS } from "./document.ts";
import { FLAG_BITS, hashesOf, nameHash } from "./words.ts";

export interface Hit {
  path: string;
  line: number;
  endLine: number;
  name: string;
  signature: string;
}

/** The best symbol of each of the best files for a name or a task in plain words, best first. */
export function bestHits(map: CodeMap, query: string, files: number): Hit[] {
  const asked = new Set(hashesOf(query));
  const exact = nameHash(query.trim());
  const terms = [...asked, exact].slice(-64);
  const places = new Map(terms.map((hash, at) => [hash, at]));
  const holders = terms.map(() => 0);
  const counted = map.files.map((file) => {
    const words = documentOf(file) ?? new Int32Array(SECTIONS);
    const counts = terms.map(() => 0);
    const length = words[BODY] ?? 0;
    for (let at = SECTIONS; at < length; at++) {
      const term = places.get((words[at] ?? 0) >>> FLAG_BITS);
      if (term === undefined) continue;
      if (!counts[term]) holders[term] = (holders[term] ?? 0) + 1;
      counts[term] = (counts[term] ?? 0) + (at < (words[BODY - 1] ?? 0) ? 4 : 1);
    }
    return { file, counts, length };
  });
  const mean = counted.reduce((sum, { length }) => sum + length, 0) / counted.length;
  const scored = counted.map(({ file, counts, length }) => {
    const gain = (count: number, term: number) =>
      ((terms[term] === exact ? 100 : 1) * Math.log(1 + counted.length / (holders[term] || 1)) * count) /
      (count + 0.6 + (0.6 * length) / mean);
    return { file, score: counts.reduce((sum, count, term) => sum + gain(count, term), 0) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, files)
    .map(({ file: { path, symbols } }) => {
      const overlap = (name: string) =>
        nameHash(name) === exact ? 100 : hashesOf(name).filter((h) => asked.has(h)).length;
      const {
        line = 1,
        endLine = 1,
        name = "",
        signature = "",
      } = symbols.toSorted((a, b) => overlap(b.name) - overlap(a.name))[0] ?? {};
      return { path, line, endLine, name, signature };
    });
}
