// Reads functions and classes.
import type { FunctionTerm, Shape, Term } from "orchestration-kit";
import {
  type Callable,
  either,
  firstOf,
  isCallable,
  libraryType,
  memberOf,
  NameScope,
  resultOf,
  UNKNOWN,
} from "orchestration-kit/kits";
import type { Class, Node } from "oxc-parser";
import { bindPattern } from "./patterns.ts";
import { plainKey, type Reading, type ScriptContext } from "./reading.ts";
import { annotationOf, inBlock, readType, readVariables, withTypeArguments } from "./types.ts";

export const awaited = (value: Term): Term => firstOf(memberOf(value, "$awaited"), value);

interface Setting {
  /** The type of function that its place calls for, which gives its parameters their types. */
  expected?: Term;
  /** What `this` is, for a method. */
  self?: Term;
  /** The class, for a constructor. */
  building?: Shape;
}

export function readFunction(
  reading: Reading,
  node: Callable,
  outer: ScriptContext,
  { expected, self, building }: Setting = {},
): FunctionTerm {
  const scope = new NameScope(outer.scope);
  const isArrow = node.type === "ArrowFunctionExpression";
  const place: ScriptContext = {
    scope,
    hoisted: scope,
    self: isArrow ? outer.self : (self ?? UNKNOWN),
    building: isArrow ? outer.building : building,
  };
  const term: FunctionTerm = { is: "function", parameters: [], returns: UNKNOWN };
  term.variables = readVariables(reading, node.typeParameters, place);
  for (const parameter of node.params) {
    if (parameter.type === "Identifier" && parameter.name === "this")
      place.self = readType(reading, annotationOf(parameter), place);
    else
      term.parameters.push(
        readParameter(
          reading,
          parameter,
          place,
          expected && { is: "parameter", of: expected, at: term.parameters.length },
        ),
      );
  }

  const declared = node.returnType ? readType(reading, node.returnType, place) : undefined;
  const wanted = declared ?? (expected && resultOf(expected));
  place.returns = { found: [], expected: wanted && node.async ? awaited(wanted) : wanted };
  if (node.body?.type === "BlockStatement") for (const statement of node.body.body) reading.statement(statement, place);
  else if (node.body) place.returns.found.push(reading.expression(node.body, place, place.returns.expected));
  const result = either(...place.returns.found);
  term.returns = declared ?? (node.async ? libraryType("Promise", awaited(result)) : result);
  return term;
}

function readParameter(reading: Reading, node: Node, place: ScriptContext, given: Term | undefined): Term {
  for (const decorator of ("decorators" in node && node.decorators) || [])
    reading.expression(decorator.expression, place);
  const pattern = node.type === "TSParameterProperty" ? node.parameter : node;
  const annotation = annotationOf(pattern);
  const type = annotation ? readType(reading, annotation, place) : (given ?? UNKNOWN);
  const names = bindPattern(reading, pattern, type, place, place.scope);
  if (node.type === "TSParameterProperty") place.building?.members.push(...names);
  return type;
}

export function readClass(reading: Reading, node: Class, outer: ScriptContext, name = node.id?.name): Shape {
  const shape = reading.shape(name);
  const place = { ...inBlock(outer), self: shape };
  for (const { expression } of node.decorators) reading.expression(expression, outer);
  shape.variables = readVariables(reading, node.typeParameters, place);
  if (node.superClass) {
    shape.bases.push(
      withTypeArguments(
        reading,
        reading.expression(node.superClass, outer, undefined, "type"),
        node.superTypeArguments,
        place,
      ),
    );
  }
  for (const promised of node.implements ?? []) shape.bases.push(readType(reading, promised, place));
  for (const member of node.body.body) {
    if (member.type === "StaticBlock")
      for (const statement of member.body) reading.statement(statement, inBlock(place));
    else if ("key" in member) readMember(reading, member, shape, place);
  }
  return shape;
}

function readMember(
  reading: Reading,
  member: Extract<Class["body"]["body"][number], { key: unknown }>,
  shape: Shape,
  place: ScriptContext,
): void {
  for (const { expression } of member.decorators) reading.expression(expression, place);
  const name = plainKey(member.key, member.computed);
  if (name === undefined) reading.expression(member.key, place);
  let value: Term;
  if ("kind" in member) {
    const building = member.kind === "constructor" ? shape : undefined;
    const method = readFunction(reading, member.value, place, { self: shape, building });
    if (building) shape.creates = method;
    value = member.kind === "get" ? method.returns : member.kind === "set" ? (method.parameters[0] ?? UNKNOWN) : method;
  } else {
    const declared = member.typeAnnotation ? readType(reading, member.typeAnnotation, place) : undefined;
    const initial = isCallable(member.value)
      ? readFunction(reading, member.value, place, { expected: declared, self: shape })
      : reading.expression(member.value, place, declared);
    value = declared ?? initial;
  }
  if (name !== undefined)
    shape.members.push({ name, line: reading.lineOf(member.key), value, isStatic: member.static });
}
