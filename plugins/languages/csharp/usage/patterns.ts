// Reads what follows `is` or `case`, and the declarations that can stand inside an expression.
import type { Term } from "orchestration-kit";
import { firstOf, memberOf, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import { type CSharpContext, declareLocal, find, inside, itemsOf, type Span } from "./reading.ts";
import { partOf, readType } from "./types.ts";

const JOINS = setOf("and or not");
const RELATIONS = setOf("< > <= >= - .. .");

/** Returns the token after it. */
export function readPattern(place: CSharpContext, [from, to]: Span, subject: Term): number {
  const { tokens } = place;
  let at = from;
  for (;;) {
    while (at < to && (JOINS.has(tokens.text(at)) || RELATIONS.has(tokens.text(at)))) at++;
    if (at >= to) return to;
    at = readSimplePattern(place, [at, to], subject);
    if (at >= to || !JOINS.has(tokens.text(at))) return at;
  }
}

function readSimplePattern(place: CSharpContext, [from, to]: Span, subject: Term): number {
  const { tokens } = place;
  const isDesignation = (at: number) =>
    at < to && tokens.isName(at) && !JOINS.has(tokens.text(at)) && tokens.text(at) !== "when";
  let at = from;
  let type = subject;
  if (tokens.text(from) === "nameof") {
    place.readExpression(place, [from, tokens.next(from + 1)]);
    return tokens.next(from + 1);
  }
  if (tokens.isName(from) || tokens.isBuiltIn(from)) {
    at = tokens.isName(from) ? tokens.nameEnd(from) : from + 1;
    if (tokens.text(at) === "[") at = tokens.suffixEnd(at);
    // Unless more follows, it may as well be a constant.
    const isType =
      isDesignation(at) || (at < to && "{(".includes(tokens.text(at))) || "]>".includes(tokens.text(at - 1));
    if (isType) type = firstOf(readType(place, from).value, subject);
    else place.readExpression(place, [from, at]);
  } else if (!"{([".includes(tokens.text(from))) return from + 1;

  for (; at < to && "{([".includes(tokens.text(at)); at = tokens.next(at)) readParts(place, at, type);
  if (!isDesignation(at)) return at;
  declareLocal(place, at, type);
  return at + 1;
}

/** `{ A.B: pattern }`, `(a, b)` or `[a, ..]`. */
function readParts(place: CSharpContext, open: number, subject: Term): void {
  const { tokens, builder } = place;
  const parts = itemsOf(tokens, inside(tokens, open));
  for (const [index, [from, to]] of parts.entries()) {
    const colon = find(tokens, [from, to], ":");
    let value =
      tokens.text(open) === "["
        ? memberOf(subject, "__item")
        : parts.length > 1 && colon === to
          ? partOf(subject, index)
          : subject;
    for (let at = from; colon < to && at < colon; at += 2)
      value = builder.member(value, tokens.name(at), place.lineOf(at), "read");
    readPattern(place, [colon < to ? colon + 1 : from, to], value);
  }
}

/** Declares `Type name`, `var name` or `var (a, b)` if the span is exactly that, and returns whether it is. */
export function readDeclarator(place: CSharpContext, [from, to]: Span, value: Term): boolean {
  const { tokens } = place;
  if (tokens.text(from) === "var" && tokens.text(from + 1) === "(") {
    declareParts(place, from + 1, value);
    return true;
  }
  if (
    tokens.typeEnd(from) !== to - 1 ||
    !tokens.isName(to - 1) ||
    tokens.text(from) === "await" ||
    tokens.text(to - 2) === "*"
  )
    return false;
  const isCast = tokens.text(from) === "(" && itemsOf(tokens, inside(tokens, from)).length < 2;
  if (!isCast) declareLocal(place, to - 1, tokens.text(from) === "var" ? value : readType(place, from).value);
  return !isCast;
}

function declareParts(place: CSharpContext, open: number, value: Term = UNKNOWN): void {
  const { tokens } = place;
  for (const [index, [from]] of itemsOf(tokens, inside(tokens, open)).entries()) {
    if (tokens.text(from) === "(") declareParts(place, from, partOf(value, index));
    else declareLocal(place, from, partOf(value, index));
  }
}
