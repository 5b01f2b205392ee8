// The first line of a map, which says what commit it was made from.
import type { CommentSyntax } from "../../api/output.ts";

export interface Stamp {
  commit: string | null;
  uncommitted: number;
}

/** By file name, for the outputs that chose one. */
export type CommentSyntaxes = Record<string, CommentSyntax>;

/** A comment in an output's syntax, with its newline. Empty if that output can hold none. */
export function commentLine(syntaxes: CommentSyntaxes, file: string, text: string): string {
  const usual = file.endsWith(".json") ? false : ["<!--", "-->"];
  const syntax = Object.hasOwn(syntaxes, file) ? syntaxes[file] : usual;
  if (!syntax) return "";
  return typeof syntax === "string" ? `${syntax} ${text}\n` : `${syntax[0]} ${text} ${syntax[1]}\n`;
}

/** Gives the stamp's line for each file name, or "" for a file that gets none. */
export type Stamper = (file: string) => string;

export function stamper(syntaxes: CommentSyntaxes, { commit, uncommitted }: Stamp): Stamper {
  const changes = uncommitted > 0 || commit === null ? ` +${uncommitted} uncommitted` : "";
  return (file) => commentLine(syntaxes, file, `git-sha: ${commit ?? "none"}${changes}`);
}
