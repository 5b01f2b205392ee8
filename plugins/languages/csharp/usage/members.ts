// Reads types and their members.
import type { Declaration, Shape, Term } from "orchestration-kit";
import { NOTHING, UNKNOWN } from "orchestration-kit/kits";
import { setOf } from "../extract/tokens.ts";
import { readCall } from "./creations.ts";
import { readExpression } from "./expressions.ts";
import { readBody, readFunction } from "./functions.ts";
import { after, type CSharpContext, find, inBlock, inside, itemsOf, type Span } from "./reading.ts";
import {
  readAttributes,
  readConstraints,
  readNamedType,
  readParameters,
  readType,
  readTypeParameters,
} from "./types.ts";

const MODIFIERS =
  setOf(`public private protected internal file static readonly const abstract sealed virtual override new
  partial async extern unsafe volatile required ref event fixed implicit explicit`);
const TYPE_KEYWORDS = setOf("class struct interface enum record");

interface Prefix {
  modifiers: string[];
  end: number;
}

export function readPrefix(place: CSharpContext, from: number): Prefix {
  const modifiers: string[] = [];
  let end = readAttributes(place, from);
  while (MODIFIERS.has(place.tokens.text(end))) modifiers.push(place.tokens.text(end++));
  return { modifiers, end };
}

/** A type's declaration. Returns the token after it, or `undefined` if none starts here. */
export function readTypeDeclaration(
  outer: CSharpContext,
  { modifiers, end: from }: Prefix,
  to: number,
): number | undefined {
  const { tokens, builder } = outer;
  const keyword = tokens.text(from);
  const place = inBlock(outer);
  const declare = (at: number, value: Term) => {
    const name = tokens.name(at);
    const declaration: Declaration = { name, line: outer.lineOf(at), value, isStatic: true };
    if (/.Attribute$/.test(name)) declaration.alsoSpelled = name.slice(0, -"Attribute".length);
    if (outer.owner) outer.owner.members.push(declaration);
    else builder.top.add(Object.assign(declaration, { namespace: outer.namespace }));
  };
  if (keyword === "delegate" && tokens.typeEnd(from + 1) > 0) {
    const nameAt = tokens.typeEnd(from + 1);
    const variables = readTypeParameters(place, nameAt + 1);
    const { term, end } = readFunction(place, find(tokens, [nameAt, to], "("), to, readType(place, from + 1).value);
    declare(nameAt, { ...term, variables, arity: undefined });
    return end;
  }
  const nameAt = TYPE_KEYWORDS.has(tokens.text(from + 1)) && !tokens.isName(from + 1) ? from + 2 : from + 1;
  if (!TYPE_KEYWORDS.has(keyword) || !tokens.isName(nameAt)) return undefined;

  const shape = Object.assign(builder.shape(tokens.name(nameAt)), { outer: outer.owner });
  declare(nameAt, shape);
  shape.variables = readTypeParameters(place, nameAt + 1);
  const open = readHeader(
    place,
    shape,
    [shape.variables.length > 0 ? after(tokens, nameAt + 1) : nameAt + 1, to],
    keyword,
  );
  // The name also means the type's other parts, whose members this one has.
  if (modifiers.includes("partial"))
    shape.bases.push(Object.assign(builder.name(outer.scope, tokens.name(nameAt)), { isType: true }));
  if (tokens.text(open) !== "{") return open + 1;
  (keyword === "enum" ? readEnumMembers : readMembers)({ ...place, owner: shape }, shape, inside(tokens, open));
  return tokens.next(open);
}

/** A primary constructor, the bases and the constraints. Returns where the body opens. */
function readHeader(place: CSharpContext, shape: Shape, [from, to]: Span, keyword: string): number {
  const { tokens } = place;
  let at = from;
  if (tokens.text(at) === "(") {
    // A record's parameters are its properties, which its body finds as members.
    const { term, names } = readParameters(keyword === "record" ? inBlock(place) : place, inside(tokens, at));
    shape.creates = term;
    for (const [index, name] of keyword === "record" ? names.entries() : []) {
      const value = term.parameters[index] ?? UNKNOWN;
      shape.members.push(
        { name: tokens.name(name), line: place.lineOf(name), value },
        { name: `Item${index + 1}`, line: 0, value },
      );
    }
    at = tokens.next(at);
  }
  const end = find(tokens, [at, to], "where", "{", ";");
  for (const [start] of itemsOf(tokens, [at + 1, end])) {
    const base = readNamedType(place, start);
    shape.bases.push(base.value);
    if (tokens.text(base.end) === "(") readCall(place, base.value, base.end);
  }
  return readConstraints(place, end, to);
}

function readEnumMembers(place: CSharpContext, shape: Shape, span: Span): void {
  for (const [from, to] of itemsOf(place.tokens, span)) {
    const at = readAttributes(place, from);
    shape.members.push({ name: place.tokens.name(at), line: place.lineOf(at), value: shape, isStatic: true });
    readExpression(place, [at + 2, to]);
  }
}

/** @param extended The receiver's type, inside an `extension(…) { }` block. */
function readMembers(place: CSharpContext, shape: Shape, [from, to]: Span, extended?: Term): void {
  const { tokens } = place;
  for (let at = from; at < to; ) {
    const prefix = readPrefix(place, at);
    const first = shape.members.length;
    const isBlock = tokens.text(prefix.end) === "extension" && "(<".includes(tokens.text(prefix.end + 1));
    const end = isBlock
      ? readExtensionBlock(inBlock(place), shape, [prefix.end + 1, to])
      : (readTypeDeclaration(place, prefix, to) ?? readMember(inBlock(place), shape, prefix, to));
    for (const member of shape.members.slice(first)) {
      member.isStatic ||= prefix.modifiers.includes("static") || prefix.modifiers.includes("const");
      if (extended) asExtension(member, extended);
    }
    at = Math.max(at + 1, end);
  }
}

function readExtensionBlock(place: CSharpContext, shape: Shape, [from, to]: Span): number {
  const { tokens } = place;
  readTypeParameters(place, from);
  const open = find(tokens, [from, to], "(");
  const isNamed = tokens.typeEnd(open + 1) !== tokens.partner(open);
  const extended = isNamed
    ? readParameters(place, inside(tokens, open)).term.parameters[0]
    : readType(place, open + 1).value;
  const body = readConstraints(place, tokens.next(open), to);
  readMembers(place, shape, inside(tokens, body), extended ?? UNKNOWN);
  return tokens.next(body);
}

/** Gives a member of an extension block the form of a classic extension method, whose receiver comes first. */
function asExtension(member: Declaration, extended: Term): void {
  member.extends = extended;
  if (member.value.is !== "function") return;
  const { parameters, arity: [least, most] = [0, 0] } = member.value;
  member.value = { ...member.value, parameters: [extended, ...parameters], arity: [least + 1, most + 1] };
}

/** A method, a constructor, a property, an event or some fields. Returns the token after it. */
function readMember(place: CSharpContext, shape: Shape, { end: from }: Prefix, to: number): number {
  const { tokens } = place;
  const add = (at: number, value: Term, name = tokens.name(at)) => {
    const declaration: Declaration = { name, line: place.lineOf(at), value };
    shape.members.push(declaration);
    return declaration;
  };
  if (tokens.text(from) === "~" || tokens.text(from) === ";") return from + 1;
  if (tokens.isName(from) && tokens.text(from + 1) === "(") {
    const { term, end } = readFunction(place, from + 1, to, NOTHING);
    shape.creates ??= term;
    return end;
  }
  const isConversion = tokens.text(from) === "operator";
  const typeEnd = isConversion ? from : tokens.typeEnd(from);
  if (typeEnd < 0) return find(tokens, [from, to], ";", "{") + 1;
  if (tokens.text(typeEnd) === "operator") {
    const { value } = readType(place, isConversion ? from + 1 : from);
    return readFunction(place, find(tokens, [typeEnd + 2, to], "("), to, value).end;
  }

  // The name may follow that of the interface which it implements.
  let nameAt = typeEnd;
  for (
    let next = after(tokens, nameAt + 1);
    tokens.text(nameAt + 1) === "." || (tokens.text(nameAt + 1) === "<" && tokens.text(next) === ".");
    next = after(tokens, nameAt + 1)
  ) {
    nameAt = tokens.text(nameAt + 1) === "." ? nameAt + 2 : next + 1;
  }
  const variables = readTypeParameters(place, nameAt + 1);
  if (nameAt > typeEnd) readNamedType(place, typeEnd, nameAt - 1);
  const type = readType(place, from).value;
  const next = variables.length > 0 ? after(tokens, nameAt + 1) : nameAt + 1;
  if (tokens.text(next) === "(") {
    const { term, end, isExtension } = readFunction(place, next, to, type);
    const method = add(nameAt, Object.assign(term, { variables }));
    if (isExtension) method.extends = term.parameters[0];
    return end;
  }
  if (tokens.text(nameAt) === "this") {
    readParameters(place, inside(tokens, next));
    add(nameAt, type, "__index");
    return readProperty(place, [tokens.next(next), to], type);
  }
  if (tokens.text(next) === "{" || tokens.text(next) === "=>") {
    add(nameAt, type);
    return readProperty(place, [next, to], type);
  }
  const end = find(tokens, [nameAt, to], ";");
  for (const [name, last] of itemsOf(tokens, [nameAt, end])) {
    add(name, type);
    readExpression(place, [name + 2, last], type);
  }
  return end + 1;
}

function readProperty(place: CSharpContext, [from, to]: Span, type: Term): number {
  const { tokens } = place;
  if (tokens.text(from) !== "{") return readBody(place, from, to, type);
  for (const name of ["value", "field"]) place.scope.add({ name, line: 0, value: type });
  const [start, end] = inside(tokens, from);
  for (let at = start; at < end; ) at = readBody(inBlock(place), readPrefix(place, at).end + 1, end, type);
  if (tokens.text(end + 1) !== "=") return end + 1;
  const last = find(tokens, [end + 1, to], ";");
  readExpression(place, [end + 2, last], type);
  return last + 1;
}
