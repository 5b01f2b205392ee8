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

/** Gives what a file starts with: its stamp, unless it can hold none, and its header. */
export type Stamper = (file: string, header?: string) => string;

/** What the longest stamp has after its sha. */
const ROOM = " +99999 uncommitted".length;

/**
 * The header's first line is padded by what the stamp leaves of its room. So the two have one length before a commit
 * and after it, and post-commit writes over them, where it would otherwise write the whole file again.
 */
export function stamper(syntaxes: CommentSyntaxes, { commit, uncommitted }: Stamp): Stamper {
  const changes = uncommitted > 0 || commit === null ? ` +${uncommitted} uncommitted` : "";
  const padding = " ".repeat(Math.max(0, ROOM - changes.length));
  return (file, header = "") => {
    const stamp = commentLine(syntaxes, file, `git-sha: ${commit ?? "none"}${changes}`);
    return stamp ? stamp + header.replace(/(?= -->\n|\n)/, padding) : header;
  };
}
