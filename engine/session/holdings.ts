// Which lines a session has seen, so that no hook sends them again.
import fs from "node:fs";
import path from "node:path";
import type { Journal } from "./journal.ts";

/** The client gives at least this many lines of a file that is read whole. */
const FIRST_LINES = 1000;

export interface HeldLines {
  path: string;
  line: number;
  endLine: number;
}

export function noteHeld(journal: Journal, held: readonly HeldLines[]): void {
  const ranges = held.map((one) => `${one.path}:${one.line}-${one.endLine}`);
  if (ranges.length > 0) journal.add({ type: "holds", ranges, at: Date.now() });
}

export const linesOfRead = (file: string, [line, endLine] = [1, FIRST_LINES]): HeldLines => ({
  path: file,
  line,
  endLine,
});

/**
 * As `PATH:FIRST-LAST`: the lines that this context has had, in files that have not changed since.
 * @param edited Files whose changes it knows, having made them.
 */
export function heldBy(journal: Journal, root: string, edited: readonly string[] = []): string[] {
  const changedAt = (range: string) => {
    const file = range.replace(/:[\d-]+$/, "");
    if (edited.includes(file)) return 0;
    return fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  };
  return journal
    .all("holds", "compacted", "subagent")
    .flatMap(({ ranges, at }) => ranges.filter((range) => changedAt(range) <= at + 1));
}

/** A run of fewer lines, such as `}` and `return;`, stands in any output by chance. */
const MIN_RUN = 3;

/** The runs of a file's lines that a command printed, with or without a path and a number before each. */
export function printedIn(output: string): (file: string, lines: readonly string[]) => HeldLines[] {
  const bare = (line: string) => line.replace(/^(?:\S*?[:-])?\s*\d+[:\t-]/, "").trim();
  const printed = new Set(output.split("\n").flatMap((line) => [line.trim(), bare(line)]));
  return (file, lines) => {
    const runs: HeldLines[] = [];
    let start = 0;
    let filled = 0;
    for (let at = 0; at <= lines.length; at++) {
      const text = lines[at]?.trim();
      if (text === "" || (text !== undefined && printed.has(text))) {
        filled += Number(text !== "");
        continue;
      }
      if (filled >= MIN_RUN) runs.push({ path: file, line: start + 1, endLine: at });
      start = at + 1;
      filled = 0;
    }
    return runs;
  };
}
