// Records what linking needs to know of a type's members.
import { CALL, type Extension, MEMBER, shapeOf } from "../facts.ts";
import { accessOf, type Block, type Member } from "./outline.ts";
import { extendedType, type Parameter } from "./syntax.ts";

const UNLIMITED = 999;

/** Records a member that is not a method. */
export function addValue(block: Block, name: string, typeName: string, flags: number): void {
  const isNamedAsType = typeName === name || typeName.endsWith(`.${name}`);
  block.members.add(`${name}:${flags | (isNamedAsType ? MEMBER.namedAsType : 0)}${typeMark(block, typeName)}`);
  block.values.set(name, typeName);
}

export function addMethod(member: Member, parameters: readonly Parameter[], constraintsAt: number): void {
  const { outline, block, prefix, name, typeParameters } = member;
  const returned = outline.tokens.typeName(prefix.end, member.typeEnd);
  const flags = flagsOf(member) | (returned === block.scope.name ? MEMBER.fluent : 0);
  const type = typeParameters.includes(returned) ? "" : typeMark(block, returned);
  const hidesExtensions = !(flags & MEMBER.static) && accessOf(prefix.modifiers, block) === "public";
  const shape = hidesExtensions
    ? `:${shapeOf(
        parameters.map(({ type }) => type),
        typeParameters.length > 0,
      )}`
    : "";
  block.members.add(`${name}:${flags}${type && type + CALL}${shape}`);
  block.values.set(name, "");
  const [first] = parameters;
  if (member.receiver)
    addExtension(member, member.receiver.receiver, parameters, returned === member.receiver.receiver);
  else if (first?.isThis) {
    const receiver = extendedType(outline.tokens, first.typeName, typeParameters, constraintsAt);
    addExtension(member, receiver, parameters.slice(1), returned === first.typeName);
  }
}

/** A type parameter says nothing of what a caller gets. */
function typeMark(block: Block, typeName: string): string {
  for (let outer: Block | undefined = block; outer; outer = outer.outer) {
    if (outer.typeParameters?.has(typeName)) return "";
  }
  return typeName && typeName !== "void" ? `=${typeName}` : "";
}

export function flagsOf({ prefix: { modifiers }, block }: Member): number {
  const isStatic = modifiers.includes("static") || modifiers.includes("const");
  return (isStatic ? MEMBER.static : 0) | (accessOf(modifiers, block) === "private" ? MEMBER.private : 0);
}

export function addExtension(
  member: Member,
  receiver: string,
  parameters?: readonly Parameter[],
  isFluent = false,
): void {
  const extension: Extension = {
    name: member.name,
    receiver,
    least: parameters?.filter(({ isOptional, isParams }) => !isOptional && !isParams).length ?? 0,
    most: parameters?.at(-1)?.isParams ? UNLIMITED : (parameters?.length ?? 0),
  };
  if (parameters) extension.parameters = parameters.map(({ type }) => type);
  if (member.typeParameters.length > 0 || member.receiver?.isGeneric) extension.isGeneric = true;
  if (member.receiver && member.prefix.modifiers.includes("static")) extension.isStatic = true;
  const first = parameters?.[0];
  if (first && !first.isParams) extension.first = member.typeParameters.includes(first.typeName) ? "*" : first.typeName;
  if (flagsOf(member) & MEMBER.private) extension.isPrivate = true;
  if (isFluent && receiver) extension.isFluent = true;
  member.block.scope.type?.extensions.push(extension);
}
