// Reads statements: what they declare, and in which scope.
import type { Term } from "orchestration-kit";
import { memberOf, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import { bindTargets, readCase, readExpression } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { after, type CSharpContext, declareLocal, find, inBlock, inside, itemsOf, type Span } from "./reading.ts";
import { readAttributes, readType, readTypeParameters } from "./types.ts";

/** Words that say nothing about names, before a statement or a declaration. */
const LEADS = setOf("; else do try finally unsafe checked unchecked const static async ref readonly scoped yield goto");
const HAS_HEADER = setOf("for foreach using fixed catch");
const HAS_CONDITION = setOf("if while lock when");
const AFTER_DECLARED = setOf("= , ; ( <");

export function readStatements(place: CSharpContext, [from, to]: Span): void {
  for (let at = from; at < to; ) at = Math.max(at + 1, readStatement(place, at, to));
}

/**
 * Returns the token after it.
 * @param subject What the nearest `switch` is about.
 */
export function readStatement(place: CSharpContext, from: number, to: number, subject = UNKNOWN): number {
  const { tokens } = place;
  const text = tokens.text(from);
  const next = tokens.text(from + 1);
  if (text === "{") {
    readStatements(inBlock(place), inside(tokens, from));
    return tokens.next(from);
  }
  if (text === "[" && (tokens.isName(tokens.next(from)) || /^[a-z]/.test(tokens.text(tokens.next(from)))))
    return readAttributes(place, from);
  if (LEADS.has(text) || (text === "await" && HAS_HEADER.has(next)) || (HAS_HEADER.has(text) && next !== "("))
    return from + 1;
  if (HAS_HEADER.has(text)) return readHeaded(inBlock(place), from, to);
  if (next === "(" && (HAS_CONDITION.has(text) || text === "switch")) {
    const value = readExpression(place, inside(tokens, from + 1));
    const body = tokens.next(from + 1);
    if (text !== "switch" || tokens.text(body) !== "{") return body;
    readSections(place, inside(tokens, body), value);
    return tokens.next(body);
  }
  if (text === "case" || next === ":") {
    const colon = find(tokens, [from, to], ":", ";");
    if (text === "case") readCase(place, [from + 1, colon], subject);
    return colon + 1;
  }
  if (text !== "return") return readDeclaration(place, from, to) ?? readUntilSemicolon(place, from, to).end;
  const { value, end } = readUntilSemicolon(place, from + 1, to, place.returns?.expected);
  place.returns?.found.push(value);
  return end;
}

function readUntilSemicolon(place: CSharpContext, from: number, to: number, expected?: Term) {
  const end = find(place.tokens, [from, to], ";");
  return { value: readExpression(place, [from, end], expected), end: end + 1 };
}

/** Each section of a `switch` has its own pattern variables, which often share a name. */
function readSections(outer: CSharpContext, [from, to]: Span, subject: Term): void {
  const shared = inBlock(outer);
  let place = shared;
  for (let at = from; at < to; ) {
    if (outer.tokens.text(at) === "case") place = inBlock(shared);
    at = Math.max(at + 1, readStatement(place, at, to, subject));
  }
}

/** A statement whose header declares variables for its body. */
function readHeaded(place: CSharpContext, from: number, to: number): number {
  const { tokens } = place;
  const [start, end] = inside(tokens, from + 1);
  if (tokens.text(from) === "foreach") {
    const middle = find(tokens, [start, end], "in");
    bindTargets(place, [start, middle], memberOf(readExpression(place, [middle + 1, end]), "__item"));
  } else if (tokens.text(from) === "catch") {
    const type = readType(place, start);
    if (type.end < end) declareLocal(place, type.end, type.value);
  } else readStatements(place, [start, end]);

  // A condition alone is no body: in `foreach (…) if (…) use(item);` the variable lasts to the semicolon.
  let at = end + 1;
  for (let isLead = true; isLead && at < to; ) {
    isLead = HAS_CONDITION.has(tokens.text(at)) || LEADS.has(tokens.text(at));
    if (tokens.text(at) === ";") return at + 1;
    at = Math.max(at + 1, readStatement(place, at, to));
    isLead ||= tokens.text(at) === "else";
  }
  return at;
}

/** Local variables or a local function. `undefined` if the statement is neither. */
function readDeclaration(place: CSharpContext, from: number, to: number): number | undefined {
  const { tokens } = place;
  const nameAt = tokens.text(from) === "await" ? -1 : tokens.typeEnd(from);
  if (nameAt < 0 || !tokens.isName(nameAt) || !(AFTER_DECLARED.has(tokens.text(nameAt + 1)) || nameAt + 1 === to))
    return undefined;
  const open = tokens.text(nameAt + 1) === "<" ? after(tokens, nameAt + 1) : nameAt + 1;
  if (tokens.text(open) === "(") {
    const own = inBlock(place);
    const variables = readTypeParameters(own, nameAt + 1);
    const { term, end } = readFunction(own, open, to, readType(own, from).value);
    declareLocal(place, nameAt, { ...term, variables });
    return end;
  }
  const type = tokens.text(from) === "var" ? undefined : readType(place, from).value;
  const end = find(tokens, [nameAt, to], ";");
  // `var` declares one variable, so the commas of `orderby a, b` in its value part nothing.
  for (const [name, last] of type ? itemsOf(tokens, [nameAt, end]) : [[nameAt, end] as const]) {
    const initial = readExpression(place, [name + 2, last], type);
    declareLocal(place, name, type ?? initial);
  }
  return end + 1;
}
