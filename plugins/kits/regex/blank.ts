// Blanks out comments and strings, so that a regex run afterwards sees only code, at unchanged offsets.

export interface BlankRule {
  /** Tried at one offset, as a sticky regex. An empty match is no match. */
  match: RegExp;
  /** Stands at the start of the blanked text, so that a literal still counts as a token. */
  mark?: string;
  /** Leaves the match as it is. */
  keep?: boolean;
  /** Reads on by other rules, until one of them says `exit`. This is how strings and their holes nest. */
  enter?: (matched: string) => Syntax;
  exit?: boolean;
  /** Moves the end of the match further on, where no regex can say where it is. */
  extend?: (text: string, start: number, end: number) => number;
  /** A match is a syntax error, with this message. */
  problem?: string;
}

export interface Syntax {
  /** At each offset the first rule that matches wins. Text that none matches is kept. */
  rules: readonly (RegExp | BlankRule)[];
  /** A character class for all that a match can start with. It saves trying every rule at every offset. */
  starts?: RegExp;
}

export interface Blanked {
  /** As long as the text, and with its line breaks. */
  code: string;
  problems: { message: string; offset: number }[];
}

interface Compiled {
  rules: BlankRule[];
  starts: RegExp | undefined;
}

const compiled = new WeakMap<Syntax, Compiled>();

/** A copy with `flag` in place of `g` and `y`, so that the caller's regex keeps its state. */
const withFlag = (pattern: RegExp, flag: "g" | "y"): RegExp =>
  new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, "") + flag);

function compile(syntax: Syntax): Compiled {
  let result = compiled.get(syntax);
  if (!result) {
    const rules = syntax.rules.map((given): BlankRule => {
      const rule: BlankRule = given instanceof RegExp ? { match: given } : given;
      const { mark, keep, enter, exit, extend, problem } = rule;
      return { match: withFlag(rule.match, "y"), mark, keep, enter, exit, extend, problem };
    });
    result = { rules, starts: syntax.starts && withFlag(syntax.starts, "g") };
    compiled.set(syntax, result);
  }
  return result;
}

/** Turns what the rules match into spaces. It never recurses, however deep the text nests. */
export function blankOut(text: string, syntax: Syntax): Blanked {
  const problems: Blanked["problems"] = [];
  const outer: { mode: Compiled; offset: number }[] = [];
  let mode = compile(syntax);
  let code = "";
  for (let at = nextStart(text, 0, mode); at < text.length; at = nextStart(text, at, mode)) {
    const rule = ruleAt(text, at, mode);
    if (!rule) {
      at++;
      continue;
    }
    const matchEnd = rule.match.lastIndex;
    const end = rule.extend ? Math.max(matchEnd, rule.extend(text, at, matchEnd)) : matchEnd;
    const matched = text.slice(at, end);
    if (!rule.keep) code += text.slice(code.length, at) + blank(matched, rule.mark);
    if (rule.problem) problems.push({ message: rule.problem, offset: at });
    if (rule.exit) mode = outer.pop()?.mode ?? mode;
    if (rule.enter) {
      outer.push({ mode, offset: at });
      mode = compile(rule.enter(matched));
    }
    at = end;
  }
  if (outer[0]) problems.push({ message: "a string or comment is never closed", offset: outer[0].offset });
  return { code: code + text.slice(code.length), problems };
}

function nextStart(text: string, from: number, { starts }: Compiled): number {
  if (!starts) return from;
  starts.lastIndex = from;
  return starts.test(text) ? Math.max(from, starts.lastIndex - 1) : text.length;
}

function ruleAt(text: string, at: number, { rules }: Compiled): BlankRule | undefined {
  for (const rule of rules) {
    rule.match.lastIndex = at;
    if (rule.match.test(text) && rule.match.lastIndex > at) return rule;
  }
  return undefined;
}

const spaces = ({ length }: string) => " ".repeat(length);

function blank(matched: string, mark = ""): string {
  const lineEnd = matched.indexOf("\n");
  if (lineEnd < 0) return mark.slice(0, matched.length).padEnd(matched.length);
  return mark.slice(0, lineEnd).padEnd(lineEnd) + matched.slice(lineEnd).replace(/[^\n]+/g, spaces);
}
