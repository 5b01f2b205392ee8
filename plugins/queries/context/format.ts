import { printable } from "orchestration-kit";
import { lineRange, qualifiedName, quoted } from "orchestration-kit/kits";
import type { Answer, Excerpt, Pointer } from "./answer.ts";

export function formatContext({ excerpts, findings, others, held }: Answer): string {
  const symbols: Excerpt[][] = [];
  for (const excerpt of excerpts) {
    const open = symbols.at(-1);
    if (open?.[0]?.path === excerpt.path && open[0].range[0] === excerpt.range[0]) open.push(excerpt);
    else symbols.push([excerpt]);
  }
  const parts = [
    ...findings.filter(({ kind }) => kind !== "refs").map(({ text }) => text),
    ...symbols.map(formatSymbol),
    ...findings.filter(({ kind }) => kind === "refs").map(({ text }) => text),
    ...(held.length > 0 ? [`Shown before: ${held.map((one) => describe(one, "")).join(", ")}`] : []),
    ...(others.length > 0
      ? [
          `Also matching, not shown: ${others.map((one) => `${one.name} ${quoted(one.path)}:${lineRange(one)}`).join(", ")}`,
        ]
      : []),
  ];
  return printable(parts.join("\n\n")) || "Nothing matches. Try other words for it.";
}

/** One symbol's excerpts, under one heading that says whether they are all of it. */
export function formatSymbol(excerpts: Excerpt[]): string {
  const [first, last] = [excerpts[0], excerpts.at(-1)];
  if (!first || !last) return "";
  const [line, endLine] = first.range;
  const notes = [...(first.isPartial ? ["in part"] : []), ...(first.why === "guess" ? ["a guess"] : [])];
  const heading = `${quoted(first.path)}:${lineRange({ line, endLine })} ${qualifiedName(first)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
  const code = excerpts.map((excerpt) =>
    excerpt.text
      .split("\n")
      .map((text, at) => `${excerpt.line + at} ${text}`.trimEnd())
      .join("\n"),
  );
  const masked = excerpts.flatMap((excerpt) => excerpt.masked ?? []);
  return [
    heading,
    code.join(first.isPartial ? "\n…\n" : "\n… (a comment)\n"),
    ...(last.endLine < endLine ? ["…"] : []),
    ...(masked.length > 0 ? [`Secrets are masked as … on line ${masked.join(", ")}: do not edit by this text.`] : []),
    ...describeCallers(last),
    ...list("Calls", last.callees ?? [], last.path),
  ].join("\n");
}

function describeCallers({ callers, otherCallers = 0, path }: Excerpt): string[] {
  if (!callers) return [];
  if (callers.length === 0) return [otherCallers > 0 ? "Used only in tests." : "No mapped file uses it by name."];
  return list(otherCallers > 0 ? "Used by" : "Used only by", callers, path).map((text) =>
    otherCallers > 0 ? `${text}, and ${otherCallers} more` : text,
  );
}

const list = (title: string, pointers: Pointer[], here: string): string[] =>
  pointers.length > 0 ? [`${title}: ${pointers.map((one) => describe(one, here)).join(", ")}`] : [];

const describe = ({ path, line, name }: Pointer, here: string): string =>
  `${name} ${path === here ? "" : quoted(path)}:${line}`.trim();
