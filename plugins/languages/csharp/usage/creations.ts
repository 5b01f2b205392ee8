// Reads argument lists, `new` and initializers.
import type { CallTerm, Term } from "orchestration-kit";
import { either, memberOf, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import { readDeclarator } from "./patterns.ts";
import { type CSharpContext, find, inside, itemsOf, type Read } from "./reading.ts";
import { listOf, readNamedType } from "./types.ts";

const BY_REFERENCE = setOf("out ref in");

export function readCall(place: CSharpContext, callee: Term, open: number): CallTerm {
  const { tokens } = place;
  const call: CallTerm = { is: "call", of: callee, arguments: [] };
  call.arguments = itemsOf(tokens, inside(tokens, open)).map(([start, to], at) => {
    const isNamed = tokens.text(start + 1) === ":";
    const first = isNamed ? start + 2 : start;
    const from = BY_REFERENCE.has(tokens.text(first)) ? first + 1 : first;
    const expected: Term = isNamed ? UNKNOWN : { is: "expected", call, at };
    return tokens.text(first) === "out" && readDeclarator(place, [from, to], expected)
      ? UNKNOWN
      : place.readExpression(place, [from, to], expected);
  });
  return call;
}

/** What follows `new`. */
export function readCreation(place: CSharpContext, from: number, expected: Term | undefined): Read {
  const { tokens, builder } = place;
  if (tokens.text(from) === "{") return { value: readAnonymous(place, from), end: tokens.next(from) };
  let value = expected ?? UNKNOWN;
  let end = from;
  if (tokens.isName(from) || tokens.isBuiltIn(from)) {
    ({ value, end } = readNamedType(place, from));
    if (tokens.text(end) === "?" && tokens.text(end + 1) === "[") end++;
    if (tokens.text(end) !== "[") builder.markCalled(value.is === "generic" ? value.of : value);
  }
  const isImplicitArray = tokens.text(from) === "[";
  for (; tokens.text(end) === "["; end = tokens.next(end)) {
    place.readExpression(place, inside(tokens, end));
    value = listOf(isImplicitArray ? UNKNOWN : value);
  }
  if (tokens.text(end) === "(") {
    readCall(place, value, end);
    end = tokens.next(end);
  }
  if (tokens.text(end) !== "{") return { value, end };
  const items = readInitializer(place, end, value);
  return { value: isImplicitArray ? listOf(either(...items)) : value, end: tokens.next(end) };
}

/** `{ A = 1, [key] = 2 }` or `{ a, b }`. Returns the items of a collection. */
export function readInitializer(place: CSharpContext, open: number, of: Term): Term[] {
  const { tokens, builder } = place;
  return itemsOf(tokens, inside(tokens, open)).flatMap(([from, to]) => {
    const equals = tokens.next(from);
    if (tokens.text(equals) !== "=" || equals >= to)
      return place.readExpression(place, [from, to], memberOf(of, "__item"));
    const isIndex = tokens.text(from) === "[";
    if (isIndex) place.readExpression(place, inside(tokens, from));
    const target = isIndex
      ? memberOf(of, "__index")
      : builder.member(of, tokens.name(from), place.lineOf(from), "write");
    place.readExpression(place, [equals + 1, to], target);
    return [];
  });
}

function readAnonymous(place: CSharpContext, open: number): Term {
  const { tokens } = place;
  const members = itemsOf(tokens, inside(tokens, open)).map(([from, to]) => {
    const isNamed = find(tokens, [from, to], "=") === from + 1;
    return {
      name: tokens.name(isNamed ? from : to - 1),
      line: 0,
      value: place.readExpression(place, [isNamed ? from + 2 : from, to]),
    };
  });
  return { is: "shape", members, bases: [] };
}

export const awaited = (value: Term): Term => memberOf(value, "__awaited");
