// Shares out a file's matches among its symbols.

import type { MappedFile } from "orchestration-kit";
import type { MappedSymbol } from "../map/enclosing.ts";
import type { Mention, Quote, Reading } from "./reading.ts";

/** Lines above a declaration that may be its comment. */
const COMMENT_LINES = 12;
const FUNCTIONS = new Set(["function", "method", "component", "hook", "route", "constructor"]);
const TYPES = new Set(["class", "interface", "type", "enum", "struct", "record", "delegate"]);

export type Role = "function" | "constructor" | "value" | "type" | "statements";

/** A symbol with the matches in its own lines, which are its comment and all of it that is no member's. */
export interface Unit {
  /** Absent for what stands outside any symbol, such as test cases and scripts. */
  symbol: MappedSymbol | undefined;
  role: Role;
  /** How many lines are its own. */
  length: number;
  mentions: Mention[];
  uses: Mention[];
  quotes: Quote[];
}

/** The first is the one without a symbol. */
export function unitsOf(file: MappedFile, { mentions, uses, quotes }: Reading): Unit[] {
  const symbols = file.symbols.filter(({ folded }) => !folded).sort(outerFirst);
  const lastLine = symbols.reduce((last, { endLine }) => Math.max(last, endLine), mentions.at(-1)?.line ?? 0);
  const units = [emptyUnit(undefined, "statements", lastLine)];
  const owners = new Int32Array(lastLine + 1);
  const ownerOf = (line: number) => units[owners[line] ?? 0] as Unit;

  for (const symbol of symbols) {
    const around = ownerOf(symbol.line);
    const role = roleOf(symbol, file);
    // What a function declares inside, such as the attributes that a constructor sets, is part of it.
    if (around.role === "function" || around.role === "constructor") continue;
    const highest = Math.max(symbol.line - COMMENT_LINES, (around.symbol?.line ?? 0) + 1);
    let start = symbol.line;
    while (start > highest && ownerOf(start - 1) === around) start--;
    const length = symbol.endLine - start + 1;
    around.length = Math.max(0, around.length - length);
    owners.fill(units.length, start, symbol.endLine + 1);
    units.push(emptyUnit(symbol, role, length));
  }
  for (const mention of mentions) ownerOf(mention.line).mentions.push(mention);
  for (const use of uses) ownerOf(use.line).uses.push(use);
  for (const quote of quotes) ownerOf(quote.line).quotes.push(quote);
  return units;
}

function emptyUnit(symbol: MappedSymbol | undefined, role: Role, length: number): Unit {
  return { symbol, role, length, mentions: [], uses: [], quotes: [] };
}

/** A route shares its handler's range, and gives way to it. */
const outerFirst = (a: MappedSymbol, b: MappedSymbol) =>
  a.line - b.line || b.endLine - a.endLine || Number(a.kind === "route") - Number(b.kind === "route");

function roleOf({ kind, name, parent }: MappedSymbol, { conventions }: MappedFile): Role {
  if (TYPES.has(kind)) return "type";
  if (!FUNCTIONS.has(kind)) return "value";
  const isConstructor = name === parent || name === "constructor" || conventions.constructors?.includes(name);
  return parent && isConstructor ? "constructor" : "function";
}
