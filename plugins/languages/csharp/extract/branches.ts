// The branches of an `#if` may each open the same brace, so they cannot be read together. A file is read as a compiler
// would read it instead: first with no symbol defined, then with symbols chosen to reach the branches that are left.
import { type Blanked, blankOut } from "orchestration-kit/kits";
import { type Condition, parseCondition } from "./conditions.ts";
import { codeSyntax } from "./literals.ts";

const MAX_READINGS = 32;
/** The characters that all the readings of a file may add up to, though it always gets two. */
const BUDGET = 4e6;
/** How hard the search for symbols tries, which keeps its time linear. */
const MAX_TRIED = 300;
const MAX_REQUIREMENTS = 64;
const MAX_FREE_SYMBOLS = 6;

const PLAIN = codeSyntax();
const DIRECTIVE = /^#\s*(if|elif|else|endif|define|undef)\b(.*)/;

/** A list of what must hold, or fail, for a branch to be compiled. Branches share its tail. */
interface Requirement {
  condition: Condition;
  value: boolean;
  next: Requirement | undefined;
}

interface Group {
  offset: number;
  /** No later branch can be compiled: one has been, or the group is in skipped text. */
  isSettled: boolean;
  isActive: boolean;
  /** To enter the current branch, and to get past it. */
  entered: Requirement | undefined;
  passed: Requirement | undefined;
}

/** By the offset of their directive. `null` once a branch has been read, or tried. */
type Branches = Map<number, Requirement | null>;

/** The file's code under each choice of symbols. `isComplete` is false if a limit left some branch unread. */
export function readings(text: string): { all: Blanked[]; isComplete: boolean } {
  if (!text.includes("#") || !/#[ \t]*(?:if|el|endif)/.test(text))
    return { all: [blankOut(text, PLAIN)], isComplete: true };
  const limit = Math.min(MAX_READINGS, Math.max(2, BUDGET / text.length));
  const branches: Branches = new Map();
  const all: Blanked[] = [];
  let symbols: Map<string, boolean> | undefined = new Map();
  for (; symbols && all.length < limit; symbols = choose(branches)) all.push(read(text, symbols, branches));
  return { all, isComplete: !symbols };
}

function read(text: string, symbols: Map<string, boolean>, branches: Branches): Blanked {
  const groups: Group[] = [];
  const strays: number[] = [];
  const isActive = () => groups.at(-1)?.isActive ?? true;

  function obey(line: string, offset: number): void {
    const [, name, rest = ""] = DIRECTIVE.exec(line) ?? [];
    if (name === "define" || name === "undef") {
      if (isActive()) symbols.set(parseCondition(rest).symbols[0] ?? "", name === "define");
      return;
    }
    if (name === "if") {
      const entered = groups.at(-1)?.entered;
      groups.push({ offset, isSettled: !isActive(), isActive: false, entered, passed: entered });
    }
    const group = name === "endif" ? groups.pop() : groups.at(-1);
    if (name && !group) strays.push(offset);
    if (!name || !group || name === "endif") return;
    const condition = parseCondition(name === "else" ? "true" : rest);
    group.isActive = !group.isSettled && condition.holds((symbol) => symbols.get(symbol) === true);
    group.isSettled ||= group.isActive;
    group.entered = { condition, value: true, next: group.passed };
    group.passed = { condition, value: false, next: group.passed };
    if (group.isActive || !branches.has(offset)) branches.set(offset, group.isActive ? null : group.entered);
  }

  // Skipped text need not be C#, so only directives are looked for in it.
  const nextDirective = /\n[^\S\n]*(#[^\n]*)/g;
  const syntax = codeSyntax((_, start, end) => {
    obey(text.slice(start, end), start);
    nextDirective.lastIndex = end;
    while (!isActive()) {
      const line = nextDirective.exec(text)?.[1];
      if (line === undefined) return text.length;
      obey(line, nextDirective.lastIndex - line.length);
    }
    return nextDirective.lastIndex;
  });
  const blanked = blankOut(text, syntax);
  const offset = strays[0] ?? groups[0]?.offset;
  if (offset !== undefined) blanked.problems.push({ message: "#if and #endif do not pair up", offset });
  return blanked;
}

/** Symbols that reach as many unread branches as go together, if any can be reached. */
function choose(branches: Branches): Map<string, boolean> | undefined {
  let chosen: Map<string, boolean> | undefined;
  let tried = 0;
  for (const [offset, requirement] of branches) {
    if (!requirement) continue;
    if (chosen && ++tried > MAX_TRIED) break;
    const added = satisfy(requirement, chosen ?? new Map());
    // One that fails with nothing chosen yet, as `#if false` does, always will.
    if (added || !chosen) branches.set(offset, null);
    if (!added) continue;
    chosen ??= new Map();
    for (const [symbol, value] of added) chosen.set(symbol, value);
  }
  return chosen;
}

/** Values for further symbols under which all the requirements are met, innermost first. */
function satisfy(first: Requirement, chosen: ReadonlyMap<string, boolean>): Map<string, boolean> | undefined {
  const added = new Map<string, boolean>();
  let tries = MAX_REQUIREMENTS * 4;

  function meet(requirement: Requirement | undefined, depth: number): boolean {
    if (!requirement || depth > MAX_REQUIREMENTS) return true;
    const { condition, value, next } = requirement;
    const free = condition.symbols.filter((symbol) => !chosen.has(symbol) && !added.has(symbol));
    const count = 2 ** Math.min(free.length, MAX_FREE_SYMBOLS);
    for (let bits = 0; bits < count && tries-- > 0; bits++) {
      for (const [at, symbol] of free.entries()) added.set(symbol, ((bits >> (at % MAX_FREE_SYMBOLS)) & 1) === 1);
      const holds = condition.holds((symbol) => chosen.get(symbol) ?? added.get(symbol) ?? false);
      if (holds === value && meet(next, depth + 1)) return true;
    }
    for (const symbol of free) added.delete(symbol);
    return false;
  }

  return meet(first, 0) ? added : undefined;
}
