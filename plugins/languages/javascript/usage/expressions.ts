// Reads expressions: records the names in them, and returns what each stands for.
import type { CallTerm, Term, UseKind } from "orchestration-kit";
import {
  either,
  firstOf,
  isCallable,
  libraryType,
  memberOf,
  NOTHING,
  stringValue,
  tupleOf,
  UNKNOWN,
} from "orchestration-kit/kits";
import type { Node, ObjectExpression } from "oxc-parser";
import { readAssignment } from "./assignments.ts";
import { awaited, readClass, readFunction } from "./functions.ts";
import { readElement } from "./jsx.ts";
import { childrenOf, plainKey, type Reading, type ScriptContext } from "./reading.ts";
import { inBlock, listOf, readType, withTypeArguments } from "./types.ts";

const PRIMITIVE = libraryType("primitive");

export function readExpression(
  reading: Reading,
  node: Node | null | undefined,
  place: ScriptContext,
  expected?: Term,
  kind: UseKind = "read",
): Term {
  if (!node) return UNKNOWN;
  const plain = (part: Node | null | undefined) => readExpression(reading, part, place);
  const same = (part: Node) => readExpression(reading, part, place, expected, kind);
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? NOTHING : reading.identifier(node, place, kind);
    case "Literal":
      return node.raw === "null" ? NOTHING : PRIMITIVE;
    case "ThisExpression":
      return place.self;
    case "Super":
      return place.self.is === "shape" ? (place.self.bases[0] ?? UNKNOWN) : UNKNOWN;
    case "MemberExpression": {
      const object = plain(node.object);
      const name = plainKey(node.property, node.computed);
      // A class and its instances have the same members here.
      if (name === "prototype") return object;
      if (name !== undefined && !/^\d/.test(name))
        return reading.member(object, name, reading.lineOf(node.property), kind);
      plain(node.property);
      return name === undefined
        ? memberOf(object, "$index")
        : firstOf(memberOf(object, name), memberOf(object, "$index"));
    }
    case "CallExpression":
    case "NewExpression":
      return readCall(reading, node, place);
    case "TaggedTemplateExpression":
      plain(node.quasi);
      return { is: "call", of: readExpression(reading, node.tag, place, undefined, "call"), arguments: [] };
    case "ImportExpression": {
      const specifier = stringValue(node.source);
      plain(node.source);
      return specifier === undefined ? UNKNOWN : libraryType("Promise", { is: "module", specifier });
    }
    case "ArrowFunctionExpression":
      return readFunction(reading, node, place, { expected });
    case "FunctionExpression":
    case "ClassExpression": {
      // Its name is known only inside it.
      const own = inBlock(place);
      const value = isCallable(node) ? readFunction(reading, node, own, { expected }) : readClass(reading, node, own);
      if (node.id) own.scope.add({ name: node.id.name, line: reading.lineOf(node.id), value });
      return value;
    }
    case "ObjectExpression":
      return readObject(reading, node, place, expected);
    case "ArrayExpression": {
      const item = expected && memberOf(expected, "$item");
      const items = node.elements.map((element) =>
        element?.type === "SpreadElement"
          ? memberOf(readExpression(reading, element.argument, place, expected), "$item")
          : readExpression(reading, element, place, item),
      );
      if (items.length === 0) return listOf(UNKNOWN);
      return node.elements.some((element) => element?.type === "SpreadElement")
        ? listOf(either(...items))
        : tupleOf("Array", items);
    }
    case "JSXElement":
      return readElement(reading, node, place);
    case "AssignmentExpression":
      return readAssignment(reading, node, place);
    case "UpdateExpression":
      readExpression(reading, node.argument, place, undefined, "write");
      return PRIMITIVE;
    case "AwaitExpression":
      return awaited(plain(node.argument));
    case "ChainExpression":
    case "TSNonNullExpression":
    case "JSXExpressionContainer":
      return same(node.expression);
    case "TSInstantiationExpression":
      return withTypeArguments(reading, same(node.expression), node.typeArguments, place);
    case "TSAsExpression":
    case "TSTypeAssertion":
    case "TSSatisfiesExpression": {
      if (reading.text.slice(node.typeAnnotation.start, node.typeAnnotation.end) === "const")
        return same(node.expression);
      const type = readType(reading, node.typeAnnotation, place);
      const value = readExpression(reading, node.expression, place, type, kind);
      return node.type === "TSSatisfiesExpression" ? value : type;
    }
    case "ConditionalExpression":
      plain(node.test);
      return either(same(node.consequent), same(node.alternate));
    case "LogicalExpression":
    case "BinaryExpression":
      return readOperation(reading, node, place, expected);
    case "SequenceExpression":
      return node.expressions.map(plain).at(-1) ?? UNKNOWN;
    default:
      for (const child of childrenOf(node)) plain(child);
      return node.type === "TemplateLiteral" || node.type === "UnaryExpression" ? PRIMITIVE : UNKNOWN;
  }
}

type Operation = Extract<Node, { type: "LogicalExpression" | "BinaryExpression" }>;

/** In a loop, since a long chain such as `a + b + c …` nests to the left, deeper than the stack allows. */
function readOperation(reading: Reading, node: Operation, place: ScriptContext, expected: Term | undefined): Term {
  const chain: Operation[] = [];
  let left: Node = node;
  for (; left.type === "LogicalExpression" || left.type === "BinaryExpression"; left = left.left) chain.push(left);
  let value = left.type === "PrivateIdentifier" ? UNKNOWN : readExpression(reading, left, place, expected);
  for (const step of chain.reverse()) {
    const isLogical = step.type === "LogicalExpression";
    const right = readExpression(
      reading,
      step.right,
      place,
      isLogical ? (expected ?? (step.operator === "&&" ? undefined : value)) : undefined,
    );
    if (step.operator === "instanceof" && step.left.type === "Identifier") place.scope.widen(step.left.name, right);
    value = !isLogical ? PRIMITIVE : step.operator === "&&" ? right : either(value, right);
  }
  return value;
}

function readCall(
  reading: Reading,
  node: Extract<Node, { type: "CallExpression" | "NewExpression" }>,
  place: ScriptContext,
): Term {
  const specifier =
    node.callee.type === "Identifier" && node.callee.name === "require" ? stringValue(node.arguments[0]) : undefined;
  if (specifier !== undefined) return { is: "module", specifier };
  const callee = readExpression(reading, node.callee, place, undefined, "call");
  const call: CallTerm = {
    is: "call",
    of: withTypeArguments(reading, callee, node.typeArguments, place),
    arguments: [],
  };
  call.arguments = node.arguments.map((argument, at) =>
    readExpression(reading, argument, place, { is: "expected", call, at }),
  );
  if (node.type === "NewExpression") return firstOf(call, call.of);
  // A bound function is the same function.
  return callee.is === "member" && callee.name === "bind" ? firstOf(call, callee.of) : call;
}

/** Where a type is expected, each key also sets that type's member, and a rename must change it. */
function readObject(reading: Reading, node: ObjectExpression, place: ScriptContext, expected: Term | undefined): Term {
  const shape = reading.shape();
  for (const property of node.properties) {
    if (property.type === "SpreadElement") {
      shape.bases.unshift(readExpression(reading, property.argument, place, expected));
      continue;
    }
    const name = plainKey(property.key, property.computed);
    const line = reading.lineOf(property.key);
    if (name === undefined) readExpression(reading, property.key, place);
    const wanted =
      expected && (name === undefined ? memberOf(expected, "$index") : reading.member(expected, name, line, "write"));
    const given = property.value;
    const value =
      given.type === "FunctionExpression" && !given.id
        ? readFunction(reading, given, place, { expected: wanted, self: expected ? firstOf(expected, shape) : shape })
        : readExpression(reading, given, place, wanted);
    const isGetter = property.kind === "get" && value.is === "function";
    shape.members.push({
      name: name ?? "$index",
      line,
      value: isGetter ? value.returns : value,
      ...(shape.bases.length > 0 && { isImplied: true }),
    });
  }
  return shape;
}
