// Reads assignments, which in JavaScript also declare: CommonJS exports, prototypes' methods and instances' fields.
import type { Declaration, Shape, Term } from "orchestration-kit";
import { dottedName, either, UNKNOWN, withoutCasts } from "orchestration-kit/kits";
import type { AssignmentExpression, Node } from "oxc-parser";
import { readFunction } from "./functions.ts";
import { bindPattern } from "./patterns.ts";
import { plainKey, type Reading, type ScriptContext } from "./reading.ts";

export function readAssignment(reading: Reading, { left, right }: AssignmentExpression, place: ScriptContext): Term {
  if (left.type === "ObjectPattern" || left.type === "ArrayPattern") {
    const value = reading.expression(right, place);
    bindPattern(reading, left, value, place, undefined);
    return value;
  }
  const path = dottedName(left) ?? "";
  if (path === "module.exports") return exportWhole(reading, right, place);
  const name = left.type === "MemberExpression" ? plainKey(left.property, left.computed) : undefined;
  const line = reading.lineOf(left.type === "MemberExpression" ? left.property : left);
  const owner = path.slice(0, Math.max(0, path.lastIndexOf(".")));
  if (name && (owner === "exports" || owner === "module.exports")) return exportOne(reading, name, line, right, place);

  const target = reading.expression(left, place, undefined, "write");
  const shape =
    name === undefined ? undefined : owner === "this" ? place.building : shapeToExtend(reading, owner, place);
  const value =
    shape && right.type === "FunctionExpression"
      ? readFunction(reading, right, place, { self: shape })
      : reading.expression(right, place, shape ? undefined : target);
  if (shape && name === "prototype") shape.bases.push(value);
  else if (shape && name) shape.members.push({ name, line, value, isImplied: true });
  else if (left.type === "Identifier" && isUntyped(place, left.name)) place.scope.widen(left.name, value);
  return value;
}

const declarationOf = (place: ScriptContext, name: string): Declaration | undefined =>
  place.scope.holderOf(name)?.names.get(name)?.[0];

/** Declared with no type and no value to speak of, as in `let a;`. */
function isUntyped(place: ScriptContext, name: string): boolean {
  const value = declarationOf(place, name)?.value;
  return value?.is === "either" || value?.is === "unknown";
}

/** The members of `a` in `a.b = …` or `a.prototype.b = …`, where `a` is a function, a class or an object of this file. */
function shapeToExtend(reading: Reading, owner: string, place: ScriptContext): Shape | undefined {
  const declaration = declarationOf(place, owner.replace(/\.prototype$/, ""));
  const value = declaration?.value;
  if (!declaration || declaration.isAlias || place.scope !== place.scope.holderOf(declaration.name)) return undefined;
  const shape = (value?.is === "either" ? value.of : [value]).find((part) => part?.is === "shape");
  if (shape || value?.is !== "function") return shape;
  const attached = reading.shape(declaration.name);
  declaration.value = either(value, attached);
  return attached;
}

function exportOne(reading: Reading, name: string, line: number, given: Node, place: ScriptContext): Term {
  const node = withoutCasts(given);
  const isAlias = node.type === "Identifier";
  const value = isAlias
    ? reading.name(place.scope, node.name, { line, kind: "import", as: name })
    : reading.expression(given, place);
  reading.exports.push({ name, line, value, isAlias });
  return value;
}

function exportWhole(reading: Reading, given: Node, place: ScriptContext): Term {
  const node = withoutCasts(given);
  if (node.type !== "ObjectExpression") {
    const value = exportOne(reading, "default", reading.lineOf(("id" in node && node.id) || node), given, place);
    const exported = reading.exports.at(-1) as Declaration;
    if ("id" in node && node.id?.type === "Identifier") exported.name = node.id.name;
    const whole: Term = { is: "name", name: exported.name, declarations: [exported] };
    reading.values.push(exported.isAlias ? value : whole);
    return value;
  }
  for (const property of node.properties) {
    const name = property.type === "Property" ? plainKey(property.key, property.computed) : undefined;
    if (property.type !== "Property") reading.passesOn.push(reading.expression(property.argument, place));
    else if (name) exportOne(reading, name, reading.lineOf(property.key), property.value, place);
    else reading.expression(property, place);
  }
  return UNKNOWN;
}
