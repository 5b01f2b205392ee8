// Reads expressions: records the names in them, and returns what each stands for.
import type { CallTerm, Declaration, Term, TypeVariable, UseKind } from "orchestration-kit";
import { either, firstOf, libraryType, memberOf, NameScope, NOTHING, tupleOf, UNKNOWN } from "orchestration-kit/kits";
import { listOf, readAnnotation } from "./annotations.ts";
import type { StatementContext } from "./place.ts";
import type { Span } from "./tokens.ts";

const CONSTANTS: Record<string, Term> = { None: NOTHING, True: NOTHING, False: NOTHING };
/** They name an attribute of their first argument in their second. */
const REFLECTIVE = /^(?:(?:get|set|has|del)attr|object)$/;
const STRING = libraryType("str");

export function readExpression(place: StatementContext, span: Span, expected?: Term): Term {
  const { tokens } = place;
  const [from, to] = span;
  const parts = to - from > 1 ? tokens.split(",", span) : [];
  if (parts.length > 1 || (parts.length === 1 && tokens.text(to - 1) === ","))
    return tupleOf(
      "list",
      parts.map((part) => readExpression(place, part)),
    );
  if (tokens.text(from) === "lambda") return readLambda(place, span, expected);
  if (tokens.text(from + 1) === ":=" && from + 1 < to) {
    const value = readExpression(place, [from + 2, to]);
    bindTarget(place, [from, from + 1], value);
    return value;
  }

  // Of `a or b` and `a if test else b`, the result is one of the operands. Of `a + b`, it is most often like `a`.
  const results: Term[] = [];
  let isResult = true;
  for (let at = from; at < to; ) {
    const text = tokens.text(at);
    if (text === "lambda") return either(...results, readLambda(place, [at, to]));
    const operand = readOperand(place, at, to);
    if (operand && isResult) results.push(operand.value);
    if (operand) isResult = false;
    else if (text === "or" || text === "else") isResult = true;
    else if (text === "yield") results.push(UNKNOWN);
    at = operand?.end ?? at + 1;
  }
  return results.length > 0 ? either(...results) : UNKNOWN;
}

/** An atom with its attributes, calls and subscripts. `kind` is that of the last name in it. */
export function readOperand(
  place: StatementContext,
  from: number,
  to: number,
  kind: UseKind = "read",
): { value: Term; end: number } | undefined {
  const { tokens, builder } = place;
  const kindAt = (at: number): UseKind => (at + 1 >= to ? kind : tokens.text(at + 1) === "(" ? "call" : "read");
  let value = readAtom(place, from, kindAt(from));
  if (!value) return undefined;
  let at = tokens.next(from);
  for (; at < to; at = tokens.next(at)) {
    const text = tokens.text(at);
    if (text === "." && at + 1 < to) {
      at++;
      value = builder.member(value, tokens.text(at), tokens.line(at), kindAt(at));
    } else if (text === "(") value = readCall(place, value, at);
    else if (text === "[" && isGenericCreation(place, value, at)) value = readTypeArguments(place, value, at);
    else if (text === "[") value = readSubscript(place, value, tokens.inside(at));
    else if (tokens.isString(at)) readAtom(place, at, "read");
    else break;
  }
  return { value, end: at };
}

function readAtom(place: StatementContext, at: number, kind: UseKind): Term | undefined {
  const { tokens } = place;
  const text = tokens.text(at);
  if (tokens.isString(at)) {
    for (const field of tokens.fields(at)) readExpression({ ...place, tokens: field }, field.all);
    return STRING;
  }
  if (tokens.isName(at))
    return Object.hasOwn(CONSTANTS, text)
      ? CONSTANTS[text]
      : place.builder.name(place.scope, text, { line: tokens.line(at), kind });
  if (text !== "(" && text !== "[" && text !== "{") return /^\d/.test(text) ? libraryType("int") : undefined;

  const { own, head, isLoop } = readLoops(place, tokens.inside(at));
  if (text === "(" && !isLoop) return readExpression(own, head);
  const entries = tokens.split(",", head).map((entry) => tokens.split(":", entry).map((part) => readItem(own, part)));
  const column = (index: number) =>
    entries.length > 0 ? either(...entries.map((entry) => entry[index] ?? UNKNOWN)) : UNKNOWN;
  const isDictionary = text === "{" && (entries[0]?.length ?? 2) > 1;
  return isDictionary ? libraryType("dict", column(0), column(1)) : listOf(column(0));
}

function readItem(place: StatementContext, span: Span): Term {
  const value = readExpression(place, span);
  return place.tokens.text(span[0]) === "*" ? memberOf(value, "$item") : value;
}

/** The `for` clauses of a comprehension, which declare names for the part before them. */
function readLoops(place: StatementContext, span: Span): { own: StatementContext; head: Span; isLoop: boolean } {
  const { tokens } = place;
  const [head = span, ...loops] = tokens.find("for", span) < 0 ? [] : tokens.split("for", span);
  const own = loops.length > 0 ? { ...place, scope: new NameScope(place.scope), isClass: false } : place;
  for (const loop of loops) readLoop(own, loop);
  return { own, head, isLoop: loops.length > 0 };
}

/** `target in source`, and any conditions after it. */
export function readLoop(place: StatementContext, [from, to]: Span): void {
  const middle = place.tokens.find("in", [from, to]);
  if (middle >= 0) bindTarget(place, [from, middle], memberOf(readExpression(place, [middle + 1, to]), "$item"));
}

function readLambda(place: StatementContext, [from, to]: Span, expected?: Term): Term {
  const { tokens } = place;
  const colon = Math.max(from, tokens.find(":", [from, to]));
  const scope = new NameScope(place.scope);
  const parameters = tokens.split(",", [from + 1, colon]).map(([start, end], at) => {
    const name = tokens.isName(start) ? start : start + 1;
    const value: Term = expected ? { is: "parameter", of: expected, at } : UNKNOWN;
    readExpression(place, [name + 2, end]);
    return scope.add({ name: tokens.text(name), line: tokens.line(name), value }).value;
  });
  const returns = readExpression({ ...place, scope, isClass: false }, [colon + 1, to]);
  return { is: "function", parameters, returns };
}

/** `Box[Item](…)`. By convention a class is in CamelCase, and a table of functions, as in `HANDLERS[kind](…)`, is not. */
const isGenericCreation = ({ tokens }: StatementContext, of: Term, open: number): boolean =>
  tokens.text(tokens.next(open)) === "(" && "name" in of && /^_?[A-Z].*[a-z]/.test(of.name ?? "");

function readTypeArguments(place: StatementContext, of: Term, open: number): Term {
  const spans = place.tokens.split(",", place.tokens.inside(open));
  return { is: "generic", of, arguments: spans.map((span) => readAnnotation(place, span)) };
}

function readSubscript(place: StatementContext, of: Term, span: Span): Term {
  const { tokens } = place;
  readExpression(place, span);
  if (tokens.find(":", span) >= 0) return of;
  const item = firstOf(memberOf(of, "$index"), { is: "call", of: memberOf(of, "__getitem__"), arguments: [] });
  const index = tokens.text(span[0]);
  return span[1] === span[0] + 1 && /^\d$/.test(index) ? firstOf(memberOf(of, index), item) : item;
}

function readCall(place: StatementContext, callee: Term, open: number): Term {
  const { tokens, builder } = place;
  const name = "name" in callee ? callee.name : undefined;
  const inside = tokens.inside(open);
  const spans = tokens.find("for", inside) < 0 ? tokens.split(",", inside) : [[open, inside[1] + 1] as const];
  const [first = inside, second] = spans;
  if (name === "super" && place.owner) {
    readExpression(place, inside);
    return { is: "shape", members: [], bases: place.owner.bases };
  }
  if (name === "cast" && second) {
    readExpression(place, second);
    return readAnnotation(place, first);
  }
  if (name === "TypeVar") return readTypeVariable(place, spans);

  const call: CallTerm = { is: "call", of: callee, arguments: [] };
  for (const [from, to] of spans) {
    if (tokens.text(from + 1) !== "=" || from + 1 >= to) {
      call.arguments.push(readExpression(place, [from, to], { is: "expected", call, at: call.arguments.length }));
      continue;
    }
    // It sets a field if the callee is a class such as a dataclass.
    builder.use({
      name: tokens.text(from),
      line: tokens.line(from),
      kind: "write",
      term: memberOf(callee, tokens.text(from)),
      isWeak: true,
    });
    const isKey = tokens.text(from) === "key" && call.arguments[0];
    readExpression(
      place,
      [from + 2, to],
      isKey ? { is: "function", parameters: [memberOf(isKey, "$item")], returns: UNKNOWN } : undefined,
    );
  }
  const [subject = UNKNOWN, other = UNKNOWN] = call.arguments;
  const attribute = name && second && REFLECTIVE.test(name) ? tokens.quotedName(second[0]) : undefined;
  if (attribute && second) {
    const member = memberOf(subject, attribute);
    builder.use({
      name: attribute,
      line: tokens.line(second[0]),
      kind: name === "setattr" ? "write" : "read",
      term: member,
      isQuoted: true,
    });
    return name === "getattr" ? member : UNKNOWN;
  }
  if (name === "isinstance" && first[1] === first[0] + 1)
    place.scope.widen(tokens.text(first[0]), other.is === "shape" ? memberOf(other, "$item") : other);
  if (name === "type" && spans.length === 1) return subject;
  // By convention it is a class, and if it is a library's, its instances are too.
  return name && /^[A-Z]/.test(name) ? firstOf(call, { is: "generic", of: callee, arguments: [] }) : call;
}

function readTypeVariable(place: StatementContext, [, ...limits]: Span[]): TypeVariable {
  const { tokens } = place;
  const bounds = limits.flatMap(([from, to]) => {
    if (tokens.text(from + 1) !== "=") return readAnnotation(place, [from, to]);
    return /^(?:bound|default)$/.test(tokens.text(from)) ? readAnnotation(place, [from + 2, to]) : [];
  });
  return { is: "variable", bound: bounds.length > 0 ? either(...bounds) : undefined };
}

/** Gives a value to the left side of an assignment, or to a loop's variables. */
export function bindTarget(place: StatementContext, span: Span, value: Term, isAnnotated = false): void {
  const { tokens, builder, scope } = place;
  const [from, to] = span;
  const isGroup = "([".includes(tokens.text(from) || " ") && tokens.next(from) === to;
  const parts = tokens.split(",", isGroup ? tokens.inside(from) : span);
  if (isGroup || parts.length > 1 || tokens.text(to - 1) === ",") {
    for (const [at, part] of parts.entries())
      bindTarget(place, part, firstOf(memberOf(value, String(at)), memberOf(value, "$item")));
    return;
  }
  const name = tokens.text(to - 1);
  const line = tokens.line(to - 1);
  if (to - from > (tokens.text(from) === "*" ? 2 : 1)) {
    readOperand(place, from, to, "write");
    const isOwnAttribute = to === from + 3 && tokens.text(from) === place.self && tokens.text(from + 1) === ".";
    if (isOwnAttribute) place.owner?.members.push({ name, line, value, isImplied: true });
    return;
  }
  if (!tokens.isName(to - 1)) return;
  const isOuter = place.outerNames?.has(name);
  if (isOuter || scope.names.has(name)) builder.name(scope, name, { line, kind: "write" });
  if (isOuter) scope.widen(name, value);
  else declare(place, { name, line, value, isImplied: place.isClass && !isAnnotated });
}

export function declare({ scope, isClass, owner }: StatementContext, declaration: Declaration): void {
  scope.add(declaration);
  if (isClass) owner?.members.push(declaration);
}
