// Reads TypeScript's types.
import type { FunctionTerm, Shape, Term, TypeVariable } from "orchestration-kit";
import {
  either,
  firstOf,
  libraryType,
  memberOf,
  NameScope,
  NOTHING,
  resultOf,
  tupleOf,
  UNKNOWN,
} from "orchestration-kit/kits";
import type { Node, TSTypeParameterDeclaration, TSTypeParameterInstantiation } from "oxc-parser";
import { childrenOf, plainKey, type Reading, type ScriptContext } from "./reading.ts";

type Maybe<Value> = Value | null | undefined;

const PRIMITIVE = libraryType("primitive");
const KEYWORDS: Record<string, Term> = {
  TSStringKeyword: PRIMITIVE,
  TSNumberKeyword: PRIMITIVE,
  TSBooleanKeyword: PRIMITIVE,
  TSBigIntKeyword: PRIMITIVE,
  TSLiteralType: PRIMITIVE,
  TSNullKeyword: NOTHING,
  TSUndefinedKeyword: NOTHING,
  TSVoidKeyword: NOTHING,
  TSNeverKeyword: NOTHING,
};

export const listOf = (item: Term): Term => libraryType("Array", item);
export const inBlock = (place: ScriptContext): ScriptContext => ({ ...place, scope: new NameScope(place.scope) });

export function readType(reading: Reading, node: Maybe<Node>, place: ScriptContext): Term {
  if (!node) return UNKNOWN;
  const inner = (part: Maybe<Node>) => readType(reading, part, place);
  switch (node.type) {
    case "TSTypeAnnotation":
    case "TSOptionalType":
    case "TSRestType":
      return inner(node.typeAnnotation);
    case "TSTypeOperator": {
      const operand = inner(node.typeAnnotation);
      return node.operator === "keyof" ? PRIMITIVE : operand;
    }
    case "TSNamedTupleMember":
      return inner(node.elementType);
    case "Identifier":
      return node.name === "this" ? place.self : reading.identifier(node, place, "type");
    case "TSThisType":
    case "ThisExpression":
      return place.self;
    case "TSQualifiedName":
      return reading.member(inner(node.left), node.right.name, reading.lineOf(node.right), "type");
    case "MemberExpression":
      return reading.member(
        inner(node.object),
        plainKey(node.property, false) ?? "",
        reading.lineOf(node.property),
        "type",
      );
    case "TSTypeReference":
      return readReference(reading, node, place);
    case "TSInterfaceHeritage":
    case "TSClassImplements":
      return withTypeArguments(reading, inner(node.expression), node.typeArguments, place);
    case "TSTypeQuery":
      return withTypeArguments(reading, inner(node.exprName), node.typeArguments, place);
    case "TSImportType":
      return withTypeArguments(
        reading,
        imported(reading, node.qualifier, node.source.value),
        node.typeArguments,
        place,
      );
    case "TSArrayType":
      return listOf(inner(node.elementType));
    case "TSTupleType":
      return tupleOf("Array", node.elementTypes.map(inner));
    case "TSUnionType":
    case "TSIntersectionType":
      return either(...node.types.map(inner));
    case "TSTypeLiteral":
      return readSignatures(reading, reading.shape(), node.members, place);
    case "TSFunctionType":
    case "TSConstructorType":
      return readSignature(reading, node, place);
    case "TSIndexedAccessType": {
      const object = inner(node.objectType);
      const keys = readKeys(reading, node.indexType, object, place);
      return keys.length > 0 ? either(...keys) : memberOf(object, "$index");
    }
    case "TSConditionalType": {
      const own = inBlock(place);
      const [, , yes, no] = [node.checkType, node.extendsType, node.trueType, node.falseType].map((part) =>
        readType(reading, part, own),
      );
      return either(yes ?? UNKNOWN, no ?? UNKNOWN);
    }
    case "TSInferType":
      place.scope.add({ name: node.typeParameter.name.name, line: reading.lineOf(node), value: UNKNOWN });
      return UNKNOWN;
    case "TSMappedType":
      return readMapped(reading, node, inBlock(place));
    case "TSTypePredicate":
      inner(node.typeAnnotation);
      return PRIMITIVE;
    default:
      for (const child of childrenOf(node)) inner(child);
      return KEYWORDS[node.type] ?? UNKNOWN;
  }
}

function readReference(reading: Reading, node: Extract<Node, { type: "TSTypeReference" }>, place: ScriptContext): Term {
  const name = node.typeName.type === "Identifier" ? node.typeName.name : "";
  const [first, second] = node.typeArguments?.params ?? [];
  if (name === "ReturnType") return resultOf(readType(reading, first, place));
  if (name === "Parameters") {
    const of = readType(reading, first, place);
    return tupleOf(
      "Array",
      [0, 1, 2].map((at) => ({ is: "parameter", of, at })),
    );
  }
  if ((name === "Pick" || name === "Omit") && second) {
    const object = readType(reading, first, place);
    readKeys(reading, second, object, place);
    return object;
  }
  const type = withTypeArguments(reading, readType(reading, node.typeName, place), node.typeArguments, place);
  const isProps = /ComponentProps\w*$/.test(reading.text.slice(node.typeName.start, node.typeName.end));
  return isProps && type.is === "generic" ? { is: "parameter", of: type.arguments[0] ?? UNKNOWN, at: 0 } : type;
}

/** The members that a type such as `"a" | "b"` names. */
function readKeys(reading: Reading, node: Node, object: Term, place: ScriptContext): Term[] {
  if (node.type === "TSUnionType") return node.types.flatMap((part) => readKeys(reading, part, object, place));
  const name = node.type === "TSLiteralType" ? plainKey(node.literal, true) : undefined;
  if (name !== undefined) return [reading.member(object, name, reading.lineOf(node), "type")];
  readType(reading, node, place);
  return [];
}

/** `{ [K in keyof T]: … }` has the members of `T`. Any other mapped type is a dictionary. */
function readMapped(reading: Reading, node: Extract<Node, { type: "TSMappedType" }>, place: ScriptContext): Term {
  const { constraint } = node;
  const isKeyof = constraint.type === "TSTypeOperator" && constraint.operator === "keyof";
  const source = readType(reading, isKeyof ? constraint.typeAnnotation : constraint, place);
  place.scope.add({ name: node.key.name, line: reading.lineOf(node.key), value: UNKNOWN });
  readType(reading, node.nameType, place);
  const value = readType(reading, node.typeAnnotation, place);
  return isKeyof ? source : libraryType("Record", UNKNOWN, value);
}

function imported(reading: Reading, qualifier: Maybe<Node>, specifier: string): Term {
  if (qualifier?.type === "TSQualifiedName") {
    return reading.member(
      imported(reading, qualifier.left, specifier),
      qualifier.right.name,
      reading.lineOf(qualifier.right),
      "type",
    );
  }
  const module: Term = { is: "module", specifier };
  return qualifier?.type === "Identifier"
    ? reading.member(module, qualifier.name, reading.lineOf(qualifier), "type")
    : module;
}

export function withTypeArguments(
  reading: Reading,
  of: Term,
  given: Maybe<TSTypeParameterInstantiation>,
  place: ScriptContext,
): Term {
  return given ? { is: "generic", of, arguments: given.params.map((part) => readType(reading, part, place)) } : of;
}

/** Declares them in the place's scope, which should be one of their own. */
export function readVariables(
  reading: Reading,
  node: Maybe<TSTypeParameterDeclaration>,
  place: ScriptContext,
): TypeVariable[] | undefined {
  return node?.params.map(({ name, constraint, default: fallback }) => {
    const variable: TypeVariable = { is: "variable" };
    place.scope.add({ name: name.name, line: reading.lineOf(name), value: variable });
    const limits = [fallback, constraint].flatMap((part) => (part ? readType(reading, part, place) : []));
    if (limits.length > 0) variable.bound = firstOf(...limits);
    return variable;
  });
}

type Signature = Extract<
  Node,
  {
    type:
      | "TSFunctionType"
      | "TSConstructorType"
      | "TSMethodSignature"
      | "TSCallSignatureDeclaration"
      | "TSConstructSignatureDeclaration";
  }
>;

function readSignature(reading: Reading, node: Signature, outer: ScriptContext): FunctionTerm {
  const place = inBlock(outer);
  const variables = readVariables(reading, node.typeParameters, place);
  const parameters = node.params.map((parameter) => readType(reading, annotationOf(parameter), place));
  return { is: "function", parameters, returns: readType(reading, node.returnType, place), variables };
}

export function annotationOf(node: Node): Node | undefined {
  if (node.type === "AssignmentPattern") return annotationOf(node.left);
  return ("typeAnnotation" in node && node.typeAnnotation) || undefined;
}

/** The members of an interface or of a type literal. One that can be called is a function too. */
export function readSignatures(reading: Reading, shape: Shape, members: readonly Node[], place: ScriptContext): Term {
  const calls: Term[] = [];
  for (const member of members) {
    const line = reading.lineOf("key" in member ? member.key : member);
    if (member.type === "TSIndexSignature") {
      const value = readType(reading, member.typeAnnotation, place);
      shape.members.push({ name: "$index", line, value }, { name: "$any", line, value });
    } else if (member.type === "TSCallSignatureDeclaration" || member.type === "TSConstructSignatureDeclaration") {
      calls.push(readSignature(reading, member, place));
    } else if (member.type === "TSPropertySignature" || member.type === "TSMethodSignature") {
      const type =
        member.type === "TSMethodSignature"
          ? readSignature(reading, member, place)
          : readType(reading, member.typeAnnotation, place);
      const isGetter = member.type === "TSMethodSignature" && member.kind === "get";
      const name = plainKey(member.key, member.computed);
      if (name === undefined) reading.expression(member.key, place);
      else shape.members.push({ name, line, value: isGetter ? resultOf(type) : type });
    }
  }
  return shape.members.length === 0 && calls.length > 0 ? either(...calls) : shape;
}
