// What the tokens around a name say about it: whether a type can stand there, must, or cannot.
import { USE } from "../facts.ts";
import { ROLE, setOf, type Tokens } from "./tokens.ts";

/** Not reserved, but seldom names. */
export const CONTEXTUAL = setOf(`and ascending async await by descending equals from group into join let not on or
  orderby scoped select when where with yield`);
const AFTER_VARIABLE = setOf("= ; , ) ] in");
const BEFORE_STATEMENT = setOf("; { }");
const BEFORE_TYPE = setOf("new is as stackalloc");
const TAKES_TYPE = setOf("typeof default sizeof catch");
const BEFORE_PATTERN = setOf("case not and or");
const AFTER_PATTERN = setOf("=> { when and or");
const TAKES_VALUE = setOf("if while switch lock using base this new checked unchecked when");
const STARTS_OPERAND = /^(?:["'(~\d]|(?:new|this|base|null|default|typeof|await|true|false)$)/;
const BEFORE_ATTRIBUTE = setOf("( , { } ; < = [ => return");

export const NEVER_USES = setOf(
  "_ var dynamic get set init add remove value field nameof nint nuint notnull unmanaged u8",
);

export const isLowerCase = (name: string): boolean => name.charCodeAt(0) >= 95 && name.charCodeAt(0) <= 122;

export function isAfterDot(tokens: Tokens, at: number): boolean {
  const previous = tokens.text(at - 1);
  return previous === "." || previous === "->" || previous === "::";
}

/** Whether the name at `at` is being declared, given that something like a type runs from `from` up to it. */
export function isDeclared(tokens: Tokens, from: number, at: number): boolean {
  if (!tokens.isName(at)) return false;
  const next = tokens.text(at + 1);
  if (next === ".") return false;
  if (tokens.roles[at - 1] === ROLE.type && !CONTEXTUAL.has(tokens.text(at))) return next !== "<";
  // `a * b` and `a ? b : c` are expressions.
  const previous = tokens.text(at - 1);
  if (previous === "*") return next === "=" || (next === ";" && BEFORE_STATEMENT.has(tokens.text(from - 1)));
  if (previous === "?") return AFTER_VARIABLE.has(next) || (next === "(" && isBodyAt(tokens, tokens.next(at + 1)));
  return !CONTEXTUAL.has(tokens.text(at)) || (AFTER_VARIABLE.has(next) && !tokens.text(at).endsWith("scending"));
}

/** Whether, within a type, the name at `at` is that of an element which is itself a tuple. */
export const namesTuple = (tokens: Tokens, at: number): boolean =>
  tokens.text(at - 1) === ")" && (tokens.text(at + 1) === "," || tokens.text(at + 1) === ")");

const isBodyAt = (tokens: Tokens, at: number) => tokens.text(at) === "{" || tokens.text(at) === "=>";

/** How the dotted name from `from` to `end` is used. Nothing for a label, such as a named argument's. */
export function useOf(tokens: Tokens, from: number, end: number): string | undefined {
  const previous = tokens.text(from - 1);
  const next = tokens.text(end);
  if (BEFORE_TYPE.has(previous)) return USE.type;
  if (previous === "(" && TAKES_TYPE.has(tokens.text(from - 2))) return USE.type;
  if (BEFORE_PATTERN.has(previous) || AFTER_PATTERN.has(next)) return USE.either;
  if (next === "(") return AFTER_PATTERN.has(tokens.text(tokens.next(end))) ? USE.either : USE.value;
  if (tokens.text(end - 1) === ">") return USE.type;
  const suffixEnd = tokens.suffixEnd(end);
  const after = tokens.text(suffixEnd);
  if (suffixEnd > end && (after === ")" || after === "," || tokens.text(suffixEnd - 1) === "]")) return USE.type;

  const isFirst = previous === "(" || previous === "," || previous === "{" || previous === "[";
  if (isFirst && (next === ":" || (next === "=" && previous === ","))) return undefined;
  if (next !== ")" && next !== "," && next !== "}" && next !== "]") return USE.value;
  const open = tokens.enclosing(from);
  if (previous === ":") return tokens.text(open) === "{" ? USE.either : USE.value;
  if (!isFirst || tokens.text(open) === "{") return USE.value;
  const owner = tokens.text(open - 1);
  if (owner === "nameof" || owner === "is" || BEFORE_PATTERN.has(owner)) return USE.either;
  const isPattern = tokens.text(tokens.next(open)) === "=>" || tokens.text(open - 2) === "is";
  if (isPattern) return USE.either;
  if (tokens.text(open) !== "(" || TAKES_VALUE.has(owner)) return USE.value;
  if (tokens.isName(open - 1) && !CONTEXTUAL.has(owner)) return USE.value;
  const isCast = previous === "(" && next === ")" && startsOperand(tokens, end + 1);
  return isCast ? USE.type : owner === ">" && tokens.text(end + 1) !== "-" ? USE.value : USE.either;
}

function startsOperand(tokens: Tokens, at: number): boolean {
  const text = tokens.text(at);
  return (tokens.isName(at) && !CONTEXTUAL.has(text)) || tokens.isBuiltIn(at) || STARTS_OPERAND.test(text);
}

/** If the `[` at `open` starts attributes, rather than an index or a collection, marks the name of each. */
export function markAttributes(tokens: Tokens, open: number, isFirst: boolean): void {
  const close = tokens.partner(open);
  const mayStart = isFirst || BEFORE_ATTRIBUTE.has(tokens.text(open - 1)) || tokens.roles[open - 1] === ROLE.attribute;
  if (!mayStart || close < 0) return;
  const hasTarget = tokens.text(open + 2) === ":";
  const next = tokens.text(close + 1);
  const isFollowed = /^[[(~\w@\u00a1-\uffff]/.test(next) && !AFTER_PATTERN.has(next);
  if (!hasTarget && !isFollowed) return;
  if (hasTarget) tokens.roles[open + 1] = ROLE.ignored;
  for (const item of tokens.items(open + (hasTarget ? 3 : 1), close)) tokens.roles[item] = ROLE.attribute;
  tokens.roles[close] = ROLE.attribute;
}
