// Ranks symbols across files, for a caller that goes on to print their code.
import type { CodeMap } from "orchestration-kit";
import type { FunctionHit } from "orchestration-kit/kits";
import { bestHits } from "./hits.ts";
import { Query } from "./query.ts";
import { rank } from "./rank.ts";
import { hitsIn } from "./symbols.ts";

const MAX_LINES = 8;

/** The symbols whose code is likeliest to matter for a task, best first. */
export function bestFunctions(map: CodeMap, text: string, count: number): FunctionHit[] {
  const query = new Query(text);
  const { files, weights } = rank(map, query, count);
  const leads = bestHits(map, text, 3);
  const hits = files.flatMap((file, place) =>
    hitsIn(file, query, weights).map((hit, at): FunctionHit => {
      const byLine = new Map<number, number>();
      for (const { term, line } of file.reading.mentions) {
        if (line >= hit.line && line <= hit.endLine) byLine.set(line, (byLine.get(line) ?? 0) + (weights[term] ?? 0));
      }
      const lines = [...byLine].sort((a, b) => b[1] - a[1]).map(([line]) => line);
      const sure = leads.some(({ path, line }) => path === hit.path && line === hit.line);
      return { ...hit, score: 1 / (1 + place + at), sure, lines: lines.slice(0, MAX_LINES) };
    }),
  );
  return hits
    .filter(({ name }) => name)
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
}
