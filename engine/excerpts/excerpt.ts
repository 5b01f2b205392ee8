// Some lines of a symbol, as data and as text.

import { quoted } from "../text/lines.ts";
import { lineRange, qualifiedName } from "../text/symbols.ts";

export interface Pointer {
  path: string;
  line: number;
  /** The symbol that it stands in, or leads to. */
  name: string;
}

/** One unbroken run of lines. A long function that was cut gives several, one after another. */
export interface Excerpt {
  path: string;
  line: number;
  endLine: number;
  name: string;
  parent?: string;
  /** The whole symbol's lines. */
  range: [line: number, endLine: number];
  /** `named` by the question, a `step` of a chain of calls, a strong `match` for its words, or a `guess`. */
  why: "named" | "step" | "match" | "guess";
  /** Some of the symbol's code is in none of its excerpts. */
  isPartial: boolean;
  text: string;
  /** The lines in which `…` stands for a secret, so that they differ from the file's. */
  masked?: number[];
  /** These are on a symbol's last excerpt. */
  callers?: Pointer[];
  /** How many more uses there are. Absent where they were not all looked for. */
  otherCallers?: number;
  callees?: Pointer[];
}

/** One symbol's excerpts, under one heading that says whether they are all of it. */
export function formatSymbol(excerpts: Excerpt[]): string {
  const first = excerpts[0];
  const last = excerpts.at(-1);
  if (!first || !last) return "";
  const [line, endLine] = first.range;
  const notes = [...(first.isPartial ? ["in part"] : []), ...(first.why === "guess" ? ["a guess"] : [])];
  const heading = `${quoted(first.path)}:${lineRange({ line, endLine })} ${qualifiedName(first)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
  const code = excerpts.map((excerpt) => numbered(excerpt.text.split("\n"), excerpt.line));
  const masked = excerpts.flatMap((excerpt) => excerpt.masked ?? []);
  return [
    heading,
    code.join(first.isPartial ? "\n…\n" : "\n… (a comment)\n"),
    ...(last.endLine < endLine ? ["…"] : []),
    ...maskNotice(masked),
    ...describeCallers(last),
    ...list("Calls", last.callees ?? [], last.path),
  ].join("\n");
}

export const numbered = (lines: readonly string[], first: number): string =>
  lines.map((text, at) => `${first + at} ${text}`.trimEnd()).join("\n");

export const maskNotice = (lines: readonly number[]): string[] =>
  lines.length > 0 ? [`Secrets are masked as … on line ${lines.join(", ")}: do not edit by this text.`] : [];

export function describeCallers({
  callers,
  otherCallers = 0,
  path,
}: Pick<Excerpt, "callers" | "otherCallers" | "path">): string[] {
  if (!callers) return [];
  if (callers.length === 0) return [otherCallers > 0 ? "Used only in tests." : "No mapped file uses it by name."];
  return list(otherCallers > 0 ? "Used by" : "Used only by", callers, path).map((text) =>
    otherCallers > 0 ? `${text}, and ${otherCallers} more` : text,
  );
}

const list = (title: string, pointers: Pointer[], here: string): string[] =>
  pointers.length > 0 ? [`${title}: ${pointers.map((one) => formatPointer(one, here)).join(", ")}`] : [];

export const formatPointer = ({ path, line, name }: Pointer, here: string): string =>
  `${name} ${path === here ? "" : quoted(path)}:${line}`.trim();
