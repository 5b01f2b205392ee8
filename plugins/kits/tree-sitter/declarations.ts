// The rules that declare something: variables, functions, types and type parameters.
import type { Declaration, FunctionTerm, Shape, Term, TypeVariable } from "orchestration-kit";
import { either, memberOf, NameScope, UNKNOWN } from "../usage-builder.ts";
import type { FunctionRule, TypeRule, UsageRule, VariableRule } from "./rules.ts";
import type { TreeNode } from "./tree.ts";
import type { Surroundings, TreeReader } from "./usage.ts";

export function declareVariables(reader: TreeReader, rule: VariableRule, node: TreeNode, around: Surroundings): Term {
  const place = rule.isScoped ? reader.inside(around) : around;
  const typeNode = node.one(rule.type);
  const type = typeNode && typeNode.text !== "var" ? reader.read(typeNode, place) : undefined;
  const values = node.all(rule.value).map((value) => reader.read(value, place));
  const isLocal = !place.owner && !place.block.isShared;
  if (isLocal) place.scope = new NameScope(place.scope);

  for (const [at, pattern] of node.all(rule.name).entries()) {
    const given = values[at] ?? UNKNOWN;
    const whole = type ?? (rule.isLoop ? memberOf(given, "item") : given);
    for (const name of namesIn(reader, pattern)) {
      const value = reader.table.partOfPattern?.(name, whole, place, reader) ?? (name === pattern ? whole : UNKNOWN);
      const declaration: Declaration = { name: reader.take(name), line: name.line, value };
      if (place.owner && reader.table.hasFieldsApart) declaration.isField = true;
      if (isLocal) place.scope.add(declaration);
      else declareMember(reader, place, declaration);
    }
  }
  reader.readChildren(node, place);
  return type ?? UNKNOWN;
}

/** In `Point { x, y: Some(z) }` these are `x` and `z`. A part with a capital names a constant, and declares nothing. */
function namesIn(reader: TreeReader, pattern: TreeNode): TreeNode[] {
  if (pattern.children.length === 0 && pattern.field === "name") return [pattern];
  const { binds = ["identifier"], rules } = reader.table;
  const names: TreeNode[] = [];
  const pending = [pattern];
  for (const node of pending) {
    if (binds.includes(node.type) && !/^\p{Lu}/u.test(node.text)) names.push(node);
    else if (!Object.hasOwn(rules, node.type)) pending.push(...node.children);
  }
  return names;
}

function declareMember(reader: TreeReader, place: Surroundings, declaration: Declaration): void {
  place.owner?.members.push(declaration);
  if (!place.owner || place.block.isShared) reader.declare(place, declaration);
}

export function declareFunction(reader: TreeReader, rule: FunctionRule, node: TreeNode, place: Surroundings): Term {
  const term: FunctionTerm = { is: "function", parameters: [], returns: UNKNOWN };
  const inside = reader.inside(place, { generic: term });
  const nameNode = node.one(rule.name);
  const declaration = nameNode && { name: reader.take(nameNode), line: nameNode.line, value: term };
  const receiver = node.one(rule.receiver);
  if (declaration && receiver) partOf(reader, reader.read(receiver, inside)).members.push(declaration);
  else if (declaration && declaration.name === place.owner?.name && !rule.returns) place.owner.creates ??= term;
  else if (declaration) declareMember(reader, place, declaration);

  const parameters = node.all(rule.parameters);
  for (const parameter of parameters) {
    // A bare name among parameters declares one, as in `(a, b) -> a + b`.
    if (parameter.type !== "identifier") term.parameters.push(reader.read(parameter, inside));
    else inside.scope.add({ name: reader.take(parameter), line: parameter.line, value: UNKNOWN });
  }
  const { overloads, hasFieldsApart } = reader.table;
  const count = parameters.length;
  if (overloads?.variadic.includes(parameters.at(-1)?.type ?? "")) term.arity = [count - 1, MANY];
  else if (overloads) term.arity = [count, count];
  else if (hasFieldsApart) term.arity = [0, MANY];
  term.returns = reader.read(node.one(rule.returns), inside);
  reader.readChildren(node, inside);
  return term;
}

const MANY = 255;

function partOf(reader: TreeReader, type: Term): Shape {
  const whole = type.is === "generic" ? type.of : type;
  return Object.assign(reader.builder.shape("name" in whole ? whole.name : undefined), { partOf: type });
}

export function declareType(reader: TreeReader, rule: TypeRule, node: TreeNode, place: Surroundings): Shape {
  const nameNode = node.one(rule.name);
  const inside = reader.inside(place);
  const whole = node.one(rule.partOf);
  const shape = whole
    ? partOf(reader, reader.read(whole, inside))
    : reader.builder.shape(nameNode && reader.take(nameNode));
  if (nameNode) {
    const declaration = { name: nameNode.text, line: nameNode.line, value: shape };
    place.owner?.members.push(declaration);
    if (!place.owner || place.block.isShared) reader.declare(place, declaration);
    shape.hasParts = reader.table.hasParts;
  }
  const { selfType } = reader.table;
  // A nested type, such as an associated one, leaves the name to the type around it.
  if (selfType && (!place.within || !place.owner))
    reader.declare(inside, { name: selfType, line: 0, value: shape.partOf ?? shape });
  shape.outer = place.within;
  shape.bases = (rule.bases ?? []).flatMap((selector) => node.all(selector)).map((base) => reader.read(base, inside));
  reader.readChildren(node, Object.assign(inside, { owner: shape, within: shape, generic: shape }));
  return shape;
}

export function declareTypeParameter(
  reader: TreeReader,
  rule: Extract<UsageRule, { is: "type parameter" }>,
  node: TreeNode,
  place: Surroundings,
): undefined {
  const bounds = node.all(rule.bounds).map((bound) => reader.read(bound, place));
  for (const name of node.all(rule.name)) {
    const value: TypeVariable = { is: "variable", bound: bounds.length > 0 ? either(...bounds) : undefined };
    if (place.generic) place.generic.variables = [...(place.generic.variables ?? []), value];
    reader.declare(place, { name: reader.take(name), line: name.line, value });
  }
}
