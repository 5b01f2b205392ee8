// Declares a name according to the value that it is given: a function, a class with its members, or anything else.

import {
  type Callable,
  type Declaration,
  isCallable,
  isClass,
  joinWords,
  keyName,
  printCallSignature,
  printDecorators,
  printHeritage,
  printValueType,
  UNREAD,
  withoutCasts,
} from "orchestration-kit/kits";
import type { Class, Node, ObjectExpression } from "oxc-parser";
import type { Scope } from "./declarations.ts";

export type Binding = Pick<Declaration, "name" | "at" | "end" | "exported" | "parent" | "type">;

export const qualified = ({ name, parent }: Pick<Binding, "name" | "parent">): string =>
  parent ? `${parent.name}.${name}` : name;

/** `keyword` is how a plain value was declared: `const`, `let`, `var`, or nothing for an export. */
export function declareValue(scope: Scope, binding: Binding, given: Node | null, keyword = ""): Declaration {
  const value = given ? withoutCasts(given) : undefined;
  if (isClass(value)) return declareClass(scope, binding, value);
  const name = binding.name === "default" ? "" : qualified(binding);
  const type = printValueType(scope.text, binding.type ?? castOf(given), keyword !== "let" && keyword !== "var");
  if (!isCallable(value)) {
    const kind = keyword === "let" || keyword === "var" ? "variable" : "constant";
    return scope.add({ ...binding, kind, value, signature: joinWords(keyword, name + type) });
  }
  const head = joinWords(value.async && "async", value.generator ? "function*" : "function");
  const call = printCallSignature(scope.text, value);
  const signature = type
    ? `${joinWords(keyword, name + type)} = ${joinWords(value.async && "async", call)} => …`
    : `${head} ${name}${call}`;
  return scope.add({ ...binding, kind: "function", value, signature });
}

function castOf(node: Node | null): Node | undefined {
  if (node?.type !== "TSAsExpression" && node?.type !== "TSSatisfiesExpression") return undefined;
  const type = node.typeAnnotation;
  const isConst =
    type.type === "TSTypeReference" && type.typeName.type === "Identifier" && type.typeName.name === "const";
  return isConst ? undefined : type;
}

function declareClass(scope: Scope, binding: Binding, node: Class): Declaration {
  const { text } = scope;
  const parent = scope.add({
    ...binding,
    kind: "class",
    value: node,
    decorators: printDecorators(node.decorators),
    signature:
      joinWords(node.abstract && "abstract", "class", binding.name !== "default" && qualified(binding)) +
      printHeritage(text, node),
  });
  for (const member of node.body.body) {
    if (!("key" in member) || keyName(member.key) === UNREAD) continue;
    const access = member.accessibility === "public" ? undefined : member.accessibility;
    const isPrivate = access === "private" || member.key.type === "PrivateIdentifier";
    const isMethod = member.type === "MethodDefinition" || member.type === "TSAbstractMethodDefinition";
    const value = member.value && withoutCasts(member.value);
    const callable = isMethod ? member.value : isCallable(value) ? value : undefined;
    if (isPrivate && !callable) continue;
    const readonly = "readonly" in member && member.readonly && "readonly";
    declareMember(scope, parent, {
      name: keyName(member.key, member.computed),
      at: member.key.start,
      end: member.end,
      isPrivate,
      decorators: printDecorators(member.decorators),
      modifiers: joinWords(
        access,
        member.static && "static",
        member.type.startsWith("TSAbstract") && "abstract",
        readonly,
      ),
      accessor: isMethod && (member.kind === "get" || member.kind === "set") ? member.kind : undefined,
      isOptional: member.optional,
      isConstant: member.static && Boolean(readonly),
      callable,
      type: ("typeAnnotation" in member && member.typeAnnotation) || undefined,
    });
  }
  return parent;
}

interface Member extends Pick<Declaration, "name" | "at" | "end" | "isPrivate" | "decorators" | "type" | "folded"> {
  modifiers?: string;
  accessor?: "get" | "set";
  isOptional?: boolean;
  isConstant?: boolean;
  callable?: Callable;
}

export function declareMember(scope: Scope, parent: Declaration, member: Member): Declaration {
  const { name, at, end, isPrivate, modifiers, accessor, callable } = member;
  const label = `${callable?.generator ? "*" : ""}${parent.name}.${name}${member.isOptional ? "?" : ""}`;
  return scope.add({
    name,
    kind: callable && !accessor ? "method" : "property",
    parent,
    at,
    end,
    exported: "internal",
    isPrivate,
    folded: member.folded,
    decorators: member.decorators,
    signature: joinWords(modifiers, callable?.async && "async", accessor, label + shapeOf(scope, member)),
    value: callable,
  });
}

function shapeOf({ text }: Scope, { accessor, callable, type, isConstant }: Member): string {
  if (accessor === "get") return `()${printValueType(text, callable?.returnType)}`;
  return callable && !type ? printCallSignature(text, callable) : printValueType(text, type, isConstant);
}

/** The methods of an object that serves as a prototype. */
export function declareMethods(scope: Scope, parent: Declaration, object: ObjectExpression): void {
  for (const property of object.properties) {
    if (property.type !== "Property" || property.computed || !isCallable(property.value)) continue;
    const { key, end, kind, value } = property;
    const accessor = kind === "init" ? undefined : kind;
    declareMember(scope, parent, { name: keyName(key), at: key.start, end, accessor, callable: value });
  }
}
