// Spends a budget on symbols, best first.

import type { CodeMap } from "orchestration-kit";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import { estimateCodeTokens } from "../text/tokens.ts";
import { chooseLines, costUpTo, hasAllCode, type Range } from "./cut.ts";
import { type Excerpt, formatSymbol, type Pointer } from "./excerpt.ts";
import { calleesOf, callersOf } from "./pointers.ts";

/** Less than this shows too little of a function to be worth its heading. */
const MIN_ALLOWANCE = 90;
const HEADING = 25;
/** Pointers cost reading other files, and are followed mostly from the first few symbols. */
const WITH_POINTERS = 3;
const FOR_POINTERS = 90;
const MAX_OTHERS = 5;
const FOR_OTHER = 22;

export interface Candidate extends Located {
  why: Excerpt["why"];
  focus: readonly number[];
  /** The most of the budget that it may take, from 0 to 1. */
  share: number;
  /** A finding already lists its uses. */
  hasUses?: boolean;
}

export interface Excerpts {
  /** Best first. */
  excerpts: Excerpt[];
  /** Symbols that also match, and did not fit. */
  others: (Pointer & { endLine: number })[];
  /** Symbols that were left out since the caller has them. */
  held: Pointer[];
}

export interface Room {
  /** In tokens. */
  budget: number;
  /** Whether the caller already has a line. */
  has(path: string, line: number): boolean;
}

export async function excerptsFor(
  map: CodeMap,
  candidates: readonly Candidate[],
  { budget, has }: Room,
): Promise<Excerpts> {
  const answer: Excerpts = { excerpts: [], others: [], held: [] };
  const shown: Candidate[] = [];
  let left = budget - (candidates.length > 1 ? 2 * FOR_OTHER : 0);
  for (const candidate of candidates) {
    const { file, symbol, why, focus, share } = candidate;
    const { path } = file;
    const { line, endLine, name, parent } = symbol;
    if (answer.excerpts.some((one) => one.path === path && one.line <= line && one.endLine >= endLine)) continue;
    const hasPointers = shown.length < WITH_POINTERS && why !== "step";
    const allowance = Math.min(left - HEADING - (hasPointers ? FOR_POINTERS : 0), share * budget);
    const lines = allowance > 0 ? map.show(path).lines : [];
    const wholeCost = allowance > 0 ? costUpTo(lines.slice(line - 1, endLine), allowance) : 0;
    if (allowance <= 0 || allowance < Math.min(MIN_ALLOWANCE, wholeCost)) {
      answer.others.push({ path, line, endLine, name: qualifiedName(symbol) });
      continue;
    }

    const chosen = chooseLines({ file, line, endLine, focus }, lines, allowance);
    const isPrinted = (at: number) =>
      answer.excerpts.some((one) => one.path === path && one.line <= at && at <= one.endLine);
    const ranges = chosen.flatMap((range) => without(range, (at) => has(path, at) || isPrinted(at)));
    const isPartial = !hasAllCode({ file, line, endLine, focus }, lines, ranges);
    const excerpts = ranges.map(([first, last]): Excerpt => {
      const text = lines.slice(first - 1, last).join("\n");
      const masked = [...map.show(path).masked].filter((at) => first <= at && at <= last);
      const excerpt: Excerpt = {
        path,
        line: first,
        endLine: last,
        name,
        parent,
        range: [line, endLine],
        why,
        isPartial,
        text,
      };
      return masked.length > 0 ? { ...excerpt, masked } : excerpt;
    });
    shown.push(candidate);
    const last = excerpts.at(-1);
    if (!last) {
      // It still counts against the budget. Otherwise each repeat of a question would bring ever weaker matches.
      answer.held.push({ path, line, name: qualifiedName(symbol) });
      left -= Math.min(wholeCost, allowance) + HEADING;
      continue;
    }
    if (hasPointers)
      Object.assign(last, candidate.hasUses ? {} : await callersOf(map, candidate), {
        callees: await calleesOf(map, candidate, ranges),
      });
    // Pointers with long paths can take more than was set aside for them.
    const costOf = () => estimateCodeTokens(formatSymbol(excerpts));
    while (costOf() > left && last.callees?.length) last.callees.pop();
    if (costOf() > left) Object.assign(last, { callers: undefined, otherCallers: undefined });
    left -= costOf();
    answer.excerpts.push(...excerpts);
  }
  answer.others = answer.others.slice(0, Math.min(MAX_OTHERS, Math.max(0, 2 + Math.floor(left / FOR_OTHER))));
  return answer;
}

function without([first, last]: Range, isLeftOut: (line: number) => boolean): Range[] {
  const ranges: Range[] = [];
  for (let at = first; at <= last; at++) {
    if (isLeftOut(at)) continue;
    const open = ranges.at(-1);
    if (open?.[1] === at - 1) open[1] = at;
    else ranges.push([at, at]);
  }
  return ranges;
}

/** Statements outside any symbol, such as a test's, get one made for them. */
export function symbolAt(map: CodeMap, { path, line, endLine, name }: Excerpts["others"][number]): Located | undefined {
  const file = map.file(path);
  const symbol = file?.symbols.find((one) => one.line === line && one.name === name);
  return (
    file && { file, symbol: symbol ?? { name, kind: "statement", line, endLine, export: "internal", signature: "" } }
  );
}

/** A `has` for entries such as `PATH:FIRST-LAST`, `PATH:LINE` and `PATH`. */
export function holding(entries: readonly string[]): Room["has"] {
  const ranges = entries.map((entry) => {
    const [, path = entry, first = 1, last] = /^(.*):(\d+)(?:-(\d+))?$/.exec(entry) ?? [];
    return { path, first: Number(first), last: path === entry ? Number.POSITIVE_INFINITY : Number(last ?? first) };
  });
  return (path, line) => ranges.some((range) => range.path === path && range.first <= line && line <= range.last);
}
