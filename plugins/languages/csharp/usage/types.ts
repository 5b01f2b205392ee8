// Reads types, and the lists of type parameters and parameters.
import type { FunctionTerm, Term, TypeVariable } from "orchestration-kit";
import { either, libraryType, memberOf, NOTHING, tupleOf, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import {
  after,
  type CSharpContext,
  declareLocal,
  find,
  inside,
  itemsOf,
  type Read,
  type Span,
  useName,
} from "./reading.ts";

const PARAMETER_MODIFIERS = setOf("this ref out in params scoped readonly");
const ANYTHING = setOf("var dynamic object");

export const listOf = (item: Term): Term => libraryType("List", item);

export function readType(place: CSharpContext, from: number): Read {
  const { tokens } = place;
  let { value, end } = tokens.text(from) === "(" ? readTuple(place, from) : readNamedType(place, from);
  for (const last = tokens.suffixEnd(end); end < last; end = tokens.next(end)) {
    if (tokens.text(end) === "[") value = listOf(value);
  }
  return { value, end };
}

/** A type's name with its qualifiers and arguments, and without `?` or `[]`. */
export function readNamedType(place: CSharpContext, from: number, to = place.tokens.length): Read {
  const { tokens, builder } = place;
  const first = tokens.text(from);
  if (ANYTHING.has(first)) return { value: UNKNOWN, end: from + 1 };
  if (tokens.isBuiltIn(from)) return { value: first === "void" ? NOTHING : libraryType(first), end: from + 1 };
  if (!tokens.isName(from)) return { value: UNKNOWN, end: from + 1 };
  let at = tokens.text(from + 1) === "::" ? from + 2 : from;
  const head = useName(place, at, "type");
  head.isType = true;
  head.typeArity = typeArgumentSpans(place, at + 1).length;
  let value: Term = head;
  for (;;) {
    const given = readTypeArguments(place, at + 1);
    value = withArguments(tokens.name(at), value, given);
    const end =
      given.length > 0 || tokens.text(at + 2) === ">" ? Math.max(at + 1, tokens.argumentsEnd(at + 1)) : at + 1;
    if (end >= to || tokens.text(end) !== "." || !tokens.isName(end + 1)) return { value, end };
    at = end + 1;
    value = builder.member(value, tokens.name(at), place.lineOf(at), "type");
  }
}

/** One for each argument, even an empty one as in `typeof(List<>)`. */
export function typeArgumentSpans({ tokens }: CSharpContext, open: number): number[] {
  const end = tokens.argumentsEnd(open);
  return end < 0 ? [] : end === open + 2 ? [open + 1] : tokens.items(open + 1, end - 1);
}

export const readTypeArguments = (place: CSharpContext, open: number): Term[] =>
  typeArgumentSpans(place, open).map((at) => readType(place, at).value);

/** The framework's delegates are functions, so that a lambda's parameters get their types. */
function withArguments(name: string, of: Term, given: Term[]): Term {
  const [first] = given;
  if (!first) return of;
  if (name === "Func") return { is: "function", parameters: given.slice(0, -1), returns: given.at(-1) ?? UNKNOWN };
  if (name === "Action" || name === "Predicate") return { is: "function", parameters: given, returns: NOTHING };
  if (name === "EventHandler") return { is: "function", parameters: [UNKNOWN, first], returns: NOTHING };
  if (name === "Comparison") return { is: "function", parameters: [first, first], returns: NOTHING };
  return name === "Expression" || name === "Nullable" ? first : { is: "generic", of, arguments: given };
}

function readTuple(place: CSharpContext, open: number): Read {
  const { tokens } = place;
  const parts = itemsOf(tokens, inside(tokens, open)).map(([from, to]) => {
    const { value, end } = readType(place, from);
    return { name: end < to ? tokens.name(end) : "", line: 0, value };
  });
  return { value: namedTuple(parts), end: tokens.next(open) };
}

export function namedTuple(parts: { name: string; value: Term }[]): Term {
  const tuple = tupleOf(
    "List",
    parts.map(({ value }) => value),
  );
  for (const [at, { name, value }] of parts.entries())
    tuple.members.push({ name, line: 0, value }, { name: `Item${at + 1}`, line: 0, value });
  return tuple;
}

/** The part of a value that deconstruction gives in this place. */
export const partOf = (value: Term, at: number): Term => memberOf(value, `Item${at + 1}`);

/** `<T, U>`, declared in the place's scope, which should be one of their own. */
export function readTypeParameters(place: CSharpContext, open: number): TypeVariable[] {
  const { tokens } = place;
  return (tokens.argumentsEnd(open) < 0 ? [] : itemsOf(tokens, inside(tokens, open))).map(([, to]) => {
    const variable: TypeVariable = { is: "variable" };
    declareLocal(place, to - 1, variable);
    return variable;
  });
}

/** `where T : Base, new()` clauses. Returns the token after them. */
export function readConstraints(place: CSharpContext, from: number, to: number): number {
  const { tokens } = place;
  let at = from;
  while (tokens.text(at) === "where") {
    const end = find(tokens, [at + 1, to], "where", "{", "=>", ";");
    const bounds = itemsOf(tokens, [at + 3, end]).flatMap(([start]) =>
      tokens.isName(start) ? readType(place, start).value : [],
    );
    const variable = place.scope.holderOf(tokens.name(at + 1))?.names.get(tokens.name(at + 1))?.[0]?.value;
    if (variable?.is === "variable" && bounds.length > 0) variable.bound = either(...bounds);
    at = end;
  }
  return at;
}

/** Any `[…]` lists. Returns the token after them. */
export function readAttributes(place: CSharpContext, from: number): number {
  const { tokens } = place;
  let at = from;
  for (; tokens.text(at) === "["; at = tokens.next(at)) {
    const [start, end] = inside(tokens, at);
    for (const span of itemsOf(tokens, [tokens.text(start + 1) === ":" ? start + 2 : start, end]))
      readAttribute(place, span);
  }
  return at;
}

function readAttribute(place: CSharpContext, [from, to]: Span): void {
  const { tokens, builder } = place;
  const open = find(tokens, [from, to], "(");
  let last = from;
  while (tokens.text(last + 1) === "." || tokens.text(last + 1) === "::") last += 2;
  const name = tokens.name(last);
  // The qualifier is left out: a file's edges lead only to the attributes that it uses.
  const spellings = [`${name}Attribute`, name].map((spelling) =>
    Object.assign(builder.name(place.scope, spelling), { isType: true, within: place.owner }),
  );
  const term = either(...spellings);
  builder.use({ name, line: place.lineOf(last), kind: "call", term });
  readTypeArguments(place, last + 1);
  for (const [start, end] of open < to ? itemsOf(tokens, inside(tokens, open)) : []) {
    const sign = tokens.text(start + 1);
    if (sign === "=") builder.member(term, tokens.name(start), place.lineOf(start), "write");
    place.readExpression(place, [sign === "=" || sign === ":" ? start + 2 : start, end]);
  }
}

export interface Parameters {
  term: FunctionTerm;
  /** Where each one's name stands. */
  names: number[];
  /** The first is marked `this`. */
  isExtension: boolean;
}

/**
 * Declares them in the place's scope.
 * @param expected The delegate that a lambda is given to, for parameters that have no type of their own.
 */
export function readParameters(place: CSharpContext, span: Span, expected?: Term): Parameters {
  const { tokens } = place;
  const arity: [number, number] = [0, 0];
  const result: Parameters = {
    term: { is: "function", parameters: [], returns: UNKNOWN, arity },
    names: [],
    isExtension: false,
  };
  for (const [index, [from, to]] of itemsOf(tokens, span).entries()) {
    let at = readAttributes(place, from);
    const modifiers: string[] = [];
    while (PARAMETER_MODIFIERS.has(tokens.text(at)) && at + 1 < to) modifiers.push(tokens.text(at++));
    const equals = find(tokens, [at, to], "=");
    const given: Term = expected ? { is: "parameter", of: expected, at: index } : UNKNOWN;
    const value = after(tokens, at) < equals ? readType(place, at).value : given;
    if (equals < to) place.readExpression(place, [equals + 1, to]);
    declareLocal(place, equals - 1, value);
    result.term.parameters.push(value);
    result.names.push(equals - 1);
    result.isExtension ||= modifiers.includes("this");
    if (equals === to && !modifiers.includes("params")) arity[0]++;
    arity[1] = modifiers.includes("params") ? Number.POSITIVE_INFINITY : arity[1] + 1;
  }
  return result;
}
