// The members of interfaces, object types and enums. Their owner's signature lists them, so they are folded into it.
import {
  type Declaration,
  joinWords,
  keyName,
  printAnnotation,
  printCallSignature,
  UNREAD,
} from "orchestration-kit/kits";
import type { Node, TSEnumMember } from "oxc-parser";
import type { Scope } from "./declarations.ts";

/** Generic types that have the members of their first argument. */
const SAME_MEMBERS = /^(?:Readonly|Partial|Required|\w*Prettify|Simplify|PropsWithChildren)$/;

export function declareTypeMembers(scope: Scope, parent: Declaration, type: Node): void {
  for (const member of membersOf(type)) {
    const isMethod = member.type === "TSMethodSignature";
    if ((!isMethod && member.type !== "TSPropertySignature") || member.computed) continue;
    const name = keyName(member.key);
    if (name === UNREAD) continue;
    const accessor = isMethod && member.kind !== "method" && member.kind;
    const shape = isMethod
      ? printCallSignature(scope.text, member)
      : printAnnotation(scope.text, member.typeAnnotation);
    scope.add({
      name,
      kind: isMethod && !accessor ? "method" : "property",
      parent,
      at: member.key.start,
      end: member.end,
      exported: "internal",
      signature: joinWords(accessor, `${parent.name}.${name}${member.optional ? "?" : ""}${shape}`),
      // A very long signature is cut, and the members that it loses need lines of their own.
      folded: parent.signature.includes(name) || undefined,
    });
  }
}

function membersOf(type: Node | undefined): Node[] {
  if (type?.type === "TSInterfaceBody") return type.body;
  if (type?.type === "TSTypeLiteral") return type.members;
  if (type?.type === "TSParenthesizedType") return membersOf(type.typeAnnotation);
  if (type?.type === "TSIntersectionType" || type?.type === "TSUnionType") return type.types.flatMap(membersOf);
  if (type?.type !== "TSTypeReference" || !SAME_MEMBERS.test(keyName(type.typeName))) return [];
  return membersOf(type.typeArguments?.params[0]);
}

export function declareEnumMembers(scope: Scope, parent: Declaration, members: readonly TSEnumMember[]): void {
  for (const { id, end } of members) {
    const name = keyName(id);
    if (name === UNREAD) continue;
    const signature = `${parent.name}.${name}`;
    scope.add({ name, kind: "constant", parent, at: id.start, end, exported: "internal", signature, folded: true });
  }
}
