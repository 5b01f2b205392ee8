// Reads the headers of functions and classes. Each returns the frame for its body.
import type { FunctionTerm, Term, TypeVariable } from "orchestration-kit";
import { firstOf, libraryType, memberOf, NameScope, NOTHING, resultOf, UNKNOWN } from "orchestration-kit/kits";
import { listOf, readAnnotation } from "./annotations.ts";
import { declare, readExpression } from "./expressions.ts";
import type { Frame, StatementContext } from "./place.ts";
import type { Span } from "./tokens.ts";

/** `[T, U: Bound]` after a name. Returns the place in which they are known. */
export function readTypeParameters(
  place: StatementContext,
  open: number,
): StatementContext & { variables: Set<TypeVariable> } {
  const { tokens } = place;
  const hasOwn = tokens.text(open) === "[";
  const own = {
    ...place,
    scope: hasOwn ? new NameScope(place.scope) : place.scope,
    variables: new Set<TypeVariable>(),
  };
  for (const [from, to] of hasOwn ? tokens.split(",", tokens.inside(open)) : []) {
    const variable: TypeVariable = {
      is: "variable",
      bound: to > from + 2 ? readAnnotation(own, [from + 2, to]) : undefined,
    };
    own.scope.add({ name: tokens.text(from), line: tokens.line(from), value: variable });
    own.variables.add(variable);
  }
  return own;
}

/** @param decorators Their last names, such as `property` or `setter`. */
export function readFunction(place: StatementContext, nameAt: number, decorators: readonly string[]): Frame {
  const { tokens, owner } = place;
  const name = tokens.text(nameAt);
  const header = readTypeParameters(place, nameAt + 1);
  const open = tokens.text(nameAt + 1) === "[" ? tokens.next(nameAt + 1) : nameAt + 1;
  const scope = new NameScope(header.scope === place.scope ? place.closure : header.scope);
  const spans = tokens.split(",", tokens.inside(open));
  const [selfAt, selfEnd = 0] = (place.isClass && !decorators.includes("staticmethod") && spans.shift()) || [];
  if (selfAt !== undefined && selfEnd > selfAt + 2) readAnnotation(header, [selfAt + 2, selfEnd]);
  if (selfAt !== undefined)
    scope.add({ name: tokens.text(selfAt), line: tokens.line(selfAt), value: owner ?? UNKNOWN });
  const takesFixtures = name.startsWith("test") || decorators.includes("fixture");
  const parameters = spans.map((span) => readParameter(header, span, scope, takesFixtures));

  const arrow = tokens.next(open);
  const results: Term[] = [];
  const declared =
    tokens.text(arrow) === "->" ? readAnnotation(header, [arrow + 1, tokens.texts.length - 1]) : undefined;
  const returns: Term = declared ?? { is: "either", of: results };
  const variables = [...header.variables].filter((variable) => !owner?.variables?.includes(variable));
  const term: FunctionTerm = { is: "function", parameters, returns, variables };
  if (name === "__init__" && place.isClass && owner) owner.creates = term;
  const isGetter = decorators.some((decorator) => /property$/i.test(decorator));
  const isSetter = decorators.includes("setter") || decorators.includes("deleter");
  declare(place, { name, line: tokens.line(nameAt), value: isGetter ? returns : isSetter ? NOTHING : term });
  const self =
    selfAt === undefined ? (scope.names.has(place.self ?? "") ? undefined : place.self) : tokens.text(selfAt);
  return { builder: place.builder, readExpression, scope, closure: scope, owner, self, results, outerNames: new Set() };
}

function readParameter(place: StatementContext, [start, to]: Span, scope: NameScope, takesFixtures: boolean): Term {
  const { tokens, builder } = place;
  const stars = tokens.isName(start) ? "" : tokens.text(start);
  const from = stars ? start + 1 : start;
  if (from >= to) return UNKNOWN;
  const name = tokens.text(from);
  const line = tokens.line(from);
  const equals = tokens.find("=", [from, to]);
  if (equals >= 0) readExpression(place, [equals + 1, to]);
  // pytest passes what the fixture of that name returns or yields.
  const fixture =
    takesFixtures && equals < 0 ? resultOf(builder.name(builder.top, name, { line, kind: "read" })) : UNKNOWN;
  const type = tokens.text(from + 1) === ":" ? readAnnotation(place, [from + 2, equals < 0 ? to : equals]) : fixture;
  scope.add({ name, line, value: stars === "*" ? listOf(type) : stars ? libraryType("dict", UNKNOWN, type) : type });
  return type;
}

export function readClass(place: StatementContext, nameAt: number): Frame {
  const { tokens, builder } = place;
  const shape = builder.shape(tokens.text(nameAt));
  const header = readTypeParameters(place, nameAt + 1);
  const open = tokens.text(nameAt + 1) === "[" ? tokens.next(nameAt + 1) : nameAt + 1;
  for (const [from, to] of tokens.text(open) === "(" ? tokens.split(",", tokens.inside(open)) : []) {
    if (tokens.text(from + 1) === "=") readExpression(header, [from + 2, to]);
    else if (tokens.find("(", [from, to]) >= 0) shape.bases.push(readExpression(header, [from, to]));
    else {
      const base = readAnnotation(header, [from, to]);
      if (!/^(?:object|Generic|Protocol|ABC)$/.test(tokens.text(from))) shape.bases.push(base);
    }
  }
  shape.variables = [...header.variables];
  // A loop over an instance gives what its own `__iter__` does.
  const item = memberOf(resultOf(memberOf(shape, "__iter__")), "$item");
  shape.members.push({ name: "$item", line: 0, value: item, isImplied: true });
  declare(place, { name: tokens.text(nameAt), line: tokens.line(nameAt), value: shape });
  const closure = header.scope === place.scope ? place.closure : header.scope;
  return { builder, readExpression, scope: new NameScope(header.scope, true), closure, owner: shape, isClass: true };
}

/** What `with value as name` gives the name. A function made into a context manager yields it. */
export const entered = (value: Term): Term =>
  firstOf(
    resultOf(memberOf(value, "__enter__")),
    resultOf(memberOf(value, "__aenter__")),
    memberOf(value, "$item"),
    value,
  );
