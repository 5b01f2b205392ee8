// Chooses which lines of a symbol to print.

import type { MappedFile } from "orchestration-kit";
import { estimateCodeTokens } from "../text/tokens.ts";

/** Shorter runs of comment are kept: they often say why the next line is as it is. */
const LONG_COMMENT = 4;
/** A gap this short costs about as much to mark as to print. */
const MIN_GAP = 3;
/** In tokens. Many small windows show less than a few that each hold a whole branch. */
const PER_WINDOW = 150;
const MAX_SIGNATURE = 6;
/** A longer line is data, and is left out. */
const MAX_LINE = 400;
const COMMENT = /^\s*(?:#|\/[/*]|\*)/;
const DECORATOR = /^\s*(?:@\w|\[[A-Z].*\]$)/;

export type Range = [line: number, endLine: number];

/** The lines of one symbol. */
export interface Stretch {
  file: MappedFile;
  line: number;
  endLine: number;
  /** The lines that matter most, best first. */
  focus: readonly number[];
}

/** With its number. */
const costOfLine = (text: string): number => estimateCodeTokens(text) + 2;

/** It stops counting once it is past the limit, since a class can have ten thousand lines. */
export function costUpTo(lines: readonly string[], limit: number): number {
  let cost = 0;
  for (let at = 0; at < lines.length && cost <= limit; at++) cost += costOfLine(lines[at] ?? "");
  return cost;
}

/** All of it if that fits, and otherwise its signature and as much as fits round the lines that matter. */
export function chooseLines(stretch: Stretch, lines: readonly string[], allowance: number): Range[] {
  const { line, endLine, focus } = stretch;
  const textAt = (at: number) => lines[at - 1] ?? "";
  const isTooLong = costUpTo(lines.slice(line - 1, endLine), allowance) > allowance;
  const skipped = longComments(stretch, lines, isTooLong);
  const chosen = new Set<number>();
  let left = allowance;
  const take = (at: number): boolean => {
    if (chosen.has(at) || skipped.has(at) || textAt(at).length > MAX_LINE) return true;
    if (costOfLine(textAt(at)) > left) return false;
    left -= costOfLine(textAt(at));
    chosen.add(at);
    return true;
  };

  for (let at = line; at <= Math.min(endLine, line + MAX_SIGNATURE - 1); at++) {
    if (!take(at) || /(?:[{:;]|=>)\s*$/.test(textAt(at))) break;
  }
  // A type with nothing to look for is shown by its members' first lines.
  const members = stretch.file.symbols
    .filter((one) => one.line > line && one.endLine <= endLine)
    .map((one) => one.line);
  if (focus.length === 0 && isTooLong && members.length > 2) members.every(take);
  else {
    const centres = focus.length > 0 ? focus.slice(0, Math.ceil(allowance / PER_WINDOW)) : [line];
    const distanceOf = (at: number) =>
      Math.min(...centres.map((centre, rank) => (Math.abs(at - centre) + 2) * (1 + rank / 2)));
    const body = Array.from({ length: endLine - line + 1 }, (_, at) => ({
      at: line + at,
      distance: distanceOf(line + at),
    }));
    body.sort((a, b) => a.distance - b.distance).every(({ at }) => take(at));
  }
  for (let at = line - 1; DECORATOR.test(textAt(at)) && take(at); ) at--;
  return toRanges(
    [...chosen].sort((a, b) => a - b),
    (at) => textAt(at).trim() === "" || (textAt(at).length <= MAX_LINE && take(at) && chosen.has(at)),
  );
}

/** The lines of a long docstring, and where room is short of any long comment, unless it is what matches best. */
function longComments({ line, endLine, focus }: Stretch, lines: readonly string[], isTooLong: boolean): Set<number> {
  const skipped = new Set<number>();
  let run: number[] = [];
  let isInString = false;
  for (let at = line + 1; at <= endLine + 1; at++) {
    const text = at <= endLine ? (lines[at - 1] ?? "") : "";
    const quotes = text.split(/"""|'''/).length - 1;
    const opens: boolean =
      !isInString && quotes === 1 && /^\s*r?(?:"""|''')/.test(text) && /:\s*$/.test(lines[at - 2] ?? "");
    if (at <= endLine && (isInString || opens || (isTooLong && COMMENT.test(text)))) run.push(at);
    else {
      if (run.length >= LONG_COMMENT && !run.includes(focus[0] ?? 0))
        for (const inner of run.slice(1)) skipped.add(inner);
      run = [];
    }
    isInString = opens || (isInString && quotes === 0);
  }
  return skipped;
}

/** @param canFill Whether a line in a short gap can be printed after all. */
function toRanges(chosen: number[], canFill: (at: number) => boolean): Range[] {
  const ranges: Range[] = [];
  for (const at of chosen) {
    const last = ranges.at(-1);
    const gap =
      last && at - last[1] <= MIN_GAP
        ? Array.from({ length: at - last[1] - 1 }, (_, step) => last[1] + 1 + step)
        : undefined;
    if (last && gap?.every(canFill)) last[1] = at;
    else ranges.push([at, at]);
  }
  return ranges;
}

/** Whether ranges hold all of a symbol's code, whatever comments they leave out. */
export function hasAllCode(stretch: Stretch, lines: readonly string[], ranges: readonly Range[]): boolean {
  const comments = longComments({ ...stretch, focus: [] }, lines, true);
  const isThere = (at: number) =>
    comments.has(at) || !lines[at - 1]?.trim() || ranges.some(([first, last]) => first <= at && at <= last);
  return Array.from({ length: stretch.endLine - stretch.line + 1 }, (_, at) => stretch.line + at).every(isThere);
}
