// The parts that several kinds of declaration have: modifiers, parameters, constraints, bodies.
import type { Prefix } from "./outline.ts";
import { ROLE, setOf, type Tokens } from "./tokens.ts";

export const ACCESS = setOf("public private protected internal");
const MODIFIERS = setOf(`public private protected internal abstract const event extern fixed new override readonly ref
  sealed static unsafe virtual volatile`);
/** These can also name a type or a member. */
const SOFT_MODIFIERS = setOf("async file partial required");
const PARAMETER_MODIFIERS = setOf("this ref out in params readonly scoped");
const ACCESSORS = setOf("get set init add remove");
const AFTER_NAME = setOf("; = , { => .");
const AFTER_HEADER = setOf("{ } ; =>");

export function readPrefix(tokens: Tokens, from: number): Prefix {
  let at = from;
  while (tokens.text(at) === "[" && tokens.partner(at) > at) at = tokens.next(at);
  const attributesEnd = at;
  const modifiers: string[] = [];
  for (; isModifier(tokens, at); at++) if (!modifiers.includes(tokens.text(at))) modifiers.push(tokens.text(at));
  tokens.roles.fill(ROLE.ignored, attributesEnd, at);
  return { from, attributesEnd, modifiers, end: at };
}

function isModifier(tokens: Tokens, at: number): boolean {
  const text = tokens.text(at);
  if (MODIFIERS.has(text)) return true;
  if (!SOFT_MODIFIERS.has(text)) return false;
  if (tokens.text(at + 1) === "(") return !AFTER_NAME.has(tokens.text(tokens.next(at + 1)));
  return /^[^.<[?=;,]/.test(tokens.text(at + 1)) && !AFTER_NAME.has(tokens.text(at + 2).replace(".", ""));
}

/** Reads the `<T, in U>` at `open`, if there is one. */
export function readTypeParameters(tokens: Tokens, open: number): { names: string[]; end: number } {
  const end = tokens.argumentsEnd(open);
  if (end < 0) return { names: [], end: open };
  const starts = tokens.items(open + 1, end - 1);
  return { names: starts.map((_, item) => tokens.name((starts[item + 1] ?? end) - 2)), end };
}

export interface Parameter {
  name: string;
  /** As written, without spaces or `?`. */
  type: string;
  typeName: string;
  isThis: boolean;
  isParams: boolean;
  isOptional: boolean;
}

export function readParameters(tokens: Tokens, open: number): Parameter[] {
  const parameters: Parameter[] = [];
  for (let at of tokens.items(open + 1, tokens.partner(open))) {
    while (tokens.text(at) === "[") at = tokens.next(at);
    let isThis = false;
    let isParams = false;
    for (; PARAMETER_MODIFIERS.has(tokens.text(at)); at++) {
      isThis ||= tokens.text(at) === "this";
      isParams ||= tokens.text(at) === "params";
    }
    const end = tokens.typeEnd(at);
    if (end < 0) continue;
    tokens.roles.fill(ROLE.type, at, end);
    let type = "";
    for (let part = at; part < end; part++) if (tokens.text(part) !== "?") type += tokens.text(part);
    const name = tokens.isName(end) ? tokens.name(end) : "";
    const isOptional = tokens.text(end + 1) === "=";
    parameters.push({ name, type, typeName: tokens.typeName(at, end), isThis, isParams, isOptional });
  }
  return parameters;
}

/** The end of the `where` clauses at `from`, if there are any. */
export function constraintsEnd(tokens: Tokens, from: number): number {
  if (tokens.text(from) !== "where") return from;
  const end = headerEnd(tokens, from);
  tokens.roles.fill(ROLE.type, from, end);
  return end;
}

/** The type that a receiver must have. For a type parameter, that is its first constraint in the clauses at `from`. */
export function extendedType(
  tokens: Tokens,
  typeName: string,
  typeParameters: readonly string[],
  from: number,
): string {
  if (!typeParameters.includes(typeName)) return typeName;
  let isOwnClause = false;
  for (
    let at = from, end = headerEnd(tokens, from);
    at < end;
    at = Math.max(tokens.next(at), tokens.argumentsEnd(at))
  ) {
    if (tokens.text(at) === "where") isOwnClause = tokens.name(at + 1) === typeName;
    const startsConstraint = tokens.text(at - 1) === ":" || tokens.text(at - 1) === ",";
    // The lower-case ones are such as `notnull`.
    if (!isOwnClause || !startsConstraint || !/^[A-Z]/.test(tokens.text(at))) continue;
    return typeParameters.includes(tokens.text(at)) ? "" : tokens.typeName(at, tokens.nameEnd(at));
  }
  return "";
}

/** Where a declaration's body starts, or should. The search also stops at any of `stops`. */
export function headerEnd(tokens: Tokens, from: number, stops?: ReadonlySet<string>): number {
  for (let at = from; at < tokens.length; at = tokens.next(at)) {
    const text = tokens.text(at);
    if (AFTER_HEADER.has(text) || ACCESS.has(text) || stops?.has(text)) return at;
  }
  return tokens.length;
}

/** No statement or expression holds an access modifier, so one shows where broken code ends. */
function startsMember(tokens: Tokens, at: number): boolean {
  if (!ACCESS.has(tokens.text(at))) return false;
  const isAccessor = (word: number) => ACCESSORS.has(tokens.text(word)) && AFTER_HEADER.has(tokens.text(word + 1));
  return !isAccessor(at + 1) && !isAccessor(at + 2);
}

/** The end of the `{ }` at `open`. */
export function blockEnd(tokens: Tokens, open: number): number {
  if (tokens.unmatched.length === 0) return tokens.next(open);
  const limit = tokens.partner(open) < 0 ? tokens.length : tokens.next(open);
  let at = open + 1;
  while (at < limit && !startsMember(tokens, at)) at++;
  return at;
}

/** The `;` that ends an expression, or else the place where it is missing. */
export function semicolonAfter(tokens: Tokens, from: number): number {
  let at = from;
  for (; at < tokens.length; at = tokens.text(at) === "{" ? blockEnd(tokens, at) : tokens.next(at)) {
    const text = tokens.text(at);
    if (text === ";" || text === "}" || ACCESS.has(text)) break;
  }
  return at;
}

/** The end of a statement, or of something unreadable: after its `;` or its first block. */
export function statementEnd(tokens: Tokens, from: number): number {
  for (let at = from; at < tokens.length; at = tokens.next(at)) {
    const text = tokens.text(at);
    if (text === ";") return at + 1;
    if (text === "{") return blockEnd(tokens, at);
    if (at > from && (text === "}" || ACCESS.has(text))) return at;
  }
  return tokens.length;
}
