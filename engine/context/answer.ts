// The answer of `orch context`, as data and as text.

import { printable } from "orchestration-kit";
import { type Excerpt, formatPointer, formatSymbol } from "../excerpts/excerpt.ts";
import type { Candidate, Excerpts } from "../excerpts/excerpts.ts";
import { quoted } from "../text/lines.ts";
import { lineRange } from "../text/symbols.ts";

/** Text that answers part of the question, such as a symbol's uses. */
export interface Finding {
  kind: "overview" | "refs" | "trace" | "impact" | "outline" | "text";
  text: string;
}

export interface ContextAnswer extends Excerpts {
  findings: Finding[];
}

export interface Asking {
  /** In tokens. */
  budget: number;
  /** A hook is asking. It wants little where the evidence is weak, and nothing for words that are not about the code. */
  isUnasked: boolean;
}

/** What one way of reading the question adds to the answer. */
export interface Part {
  findings: Finding[];
  candidates: Candidate[];
  /** It needs no guesses beside it. */
  isAnswered: boolean;
}

const FOLLOWS_CODE = new Set<Finding["kind"]>(["refs", "text"]);

export function formatContext({ excerpts, findings, others, held }: ContextAnswer): string {
  const symbols: Excerpt[][] = [];
  for (const excerpt of excerpts) {
    const open = symbols.at(-1);
    if (open?.[0]?.path === excerpt.path && open[0].range[0] === excerpt.range[0]) open.push(excerpt);
    else symbols.push([excerpt]);
  }
  const parts = [
    ...findings.filter(({ kind }) => !FOLLOWS_CODE.has(kind)).map(({ text }) => text),
    ...symbols.map(formatSymbol),
    ...findings.filter(({ kind }) => FOLLOWS_CODE.has(kind)).map(({ text }) => text),
    ...(held.length > 0 ? [`Shown before: ${held.map((one) => formatPointer(one, "")).join(", ")}`] : []),
    ...(others.length > 0
      ? [
          `Also matching, not shown: ${others.map((one) => `${one.name} ${quoted(one.path)}:${lineRange(one)}`).join(", ")}`,
        ]
      : []),
  ];
  return printable(parts.join("\n\n")) || "Nothing matches. Try other words for it.";
}
