// Reads a search pattern without running it: an agent's regex could take exponential time in ours.

export type Dialect = "basic" | "extended" | "fixed";

const MAX_PATTERN = 1000;
const MAX_BRANCHES = 32;
/** Stands for whatever is not a literal. */
const GAP = "\0";
const TOKEN =
  /\\[pP]\{[^}]{0,40}\}|\\.|\[\^?\]?(?:\[:\w+:\]|[^\]]){0,200}\]|\(\?(?:[a-z]*[:)]|<?[=!]|P?<\w{1,40}>)|\{\d*,?\d*\}|[\s\S]/gu;

/** For each way in which the pattern can match, the lowercase runs of text that a line must hold, in order. */
export function literalsOf(pattern: string, dialect: Dialect): string[][] {
  const source = pattern.slice(0, MAX_PATTERN);
  const branches = dialect === "fixed" ? source.split("\n") : expand(dialect === "basic" ? toExtended(source) : source);
  return branches.map((branch) => branch.toLowerCase().split(GAP).filter(Boolean));
}

/** In a basic regex these characters are operators only after a backslash. */
export const toExtended = (pattern: string): string =>
  pattern.replace(/\\?[|(){}+?]|\\./g, (token) =>
    token.length === 1 ? `\\${token}` : token.replace(/\\([|(){}+?])/, "$1"),
  );

interface Group {
  /** Branches that a `|` has closed. */
  closed: string[];
  open: string[];
  /** `open` before its last atom, for a quantifier that makes the atom optional. */
  before: string[];
}

function expand(pattern: string): string[] {
  const fresh = (): Group => ({ closed: [], open: [""], before: [""] });
  const outer: Group[] = [];
  let group = fresh();
  const append = (endings: string[]) => {
    group.before = group.open;
    group.open = group.open.flatMap((start) => endings.map((ending) => start + ending)).slice(0, MAX_BRANCHES);
  };
  const branches = () => [...group.closed, ...group.open].slice(0, MAX_BRANCHES);
  const close = () => {
    const inner = branches();
    group = outer.pop() ?? fresh();
    append(inner);
  };

  for (const token of pattern.match(TOKEN) ?? []) {
    if (token === "|" || token === "\n") group = { ...fresh(), closed: branches() };
    else if (token === ")" && outer.length > 0) close();
    else if (token.startsWith("(")) {
      if (token.endsWith(")")) continue;
      outer.push(group);
      group = fresh();
    } else if (/^(?:[*?]|\{0*[,}].*)$/.test(token)) group.open = group.before.map((start) => start + GAP);
    else if (/^\\[^\w<>]$/.test(token)) append([token.slice(1)]);
    else append([/^[\\[.^$+]|^\{./.test(token) ? GAP : token]);
  }
  while (outer.length > 0) close();
  return branches();
}

const weight = (runs: string[]): number => [...runs.join("").replace(/\s/g, "")].length;

/** Some branch must be specific, and none may match every line. */
export function isTrivial(literals: string[][], minLength: number): boolean {
  return literals.some((runs) => weight(runs) === 0) || !literals.some((runs) => weight(runs) >= minLength);
}

/** Equal for patterns that differ only in case, anchors or wildcards. */
export const patternKey = (literals: string[][]): string =>
  [...new Set(literals.map((runs) => runs.join("").trim()))].sort().join("|");

/** A run holds a keyword, or is a fair part of one: `TokenRefresh` for `tokenrefreshinterceptor`. */
export function matchesKeyword(literals: string[][], keywords: readonly string[]): boolean {
  const overlaps = (run: string, keyword: string) =>
    run.includes(keyword) || (run.length >= 4 && keyword.includes(run));
  return literals.flat().some((run) => keywords.some((keyword) => overlaps(run.trim(), keyword)));
}

/** Whether a lowercase line holds a branch's runs in order. */
export function holdsBranch(line: string, runs: readonly string[]): boolean {
  let at = 0;
  return runs.every((run) => {
    at = line.indexOf(run, at) + run.length;
    return at >= run.length;
  });
}

/** Whether some line of a lowercase text holds some branch. */
export function hasHit(literals: string[][], text: string): boolean {
  const possible = literals.filter((runs) => runs.every((run) => text.includes(run)));
  return possible.length > 0 && text.split("\n").some((line) => possible.some((runs) => holdsBranch(line, runs)));
}
