// A question about a table's columns gets the statement that creates it. Ranking would prefer the code that uses it.

import type { CodeMap } from "orchestration-kit";
import type { Candidate } from "../excerpts/excerpts.ts";
import { inflections } from "../prompt/inflection.ts";
import { asksForColumns } from "../prompt/intent.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import type { Part } from "./answer.ts";

const MAX_TABLES = 2;

export function aboutTable(map: CodeMap, { text }: Prompt): Part | undefined {
  if (!asksForColumns(text)) return undefined;
  const words = text.toLowerCase().match(/[\p{L}\d_]{3,}/gu) ?? [];
  const tables = [...new Set(words.flatMap((word) => [word, ...inflections(word)]))].flatMap((name) =>
    References.of(map)
      .holdersOf(name)
      .flatMap((file) =>
        file.symbols.flatMap((symbol) =>
          symbol.kind === "table" && symbol.name.toLowerCase() === name ? { file, symbol } : [],
        ),
      ),
  );
  if (tables.length === 0) return undefined;
  // Migrations create a table again and again, and it tends to grow.
  const lengthOf = ({ symbol }: Located) => symbol.endLine - symbol.line;
  const fullest = tables.sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MAX_TABLES);
  const candidates = fullest.map((table): Candidate => ({ ...table, why: "named", focus: [], share: 1 }));
  return { findings: [], candidates, isAnswered: true };
}
