// The members of a type, and the functions among top-level statements.
import { MEMBER, qualify, USE } from "../facts.ts";
import { addExtension, addMethod, addValue, flagsOf } from "./member-facts.ts";
import {
  accessOf,
  type Block,
  exportOf,
  type Head,
  isType,
  type Member,
  type Outline,
  type Prefix,
  type Receiver,
} from "./outline.ts";
import { clipped, print, printAttributes } from "./signature.ts";
import {
  ACCESS,
  blockEnd,
  constraintsEnd,
  headerEnd,
  readParameters,
  readTypeParameters,
  semicolonAfter,
} from "./syntax.ts";
import { ROLE, setOf, type Tokens } from "./tokens.ts";

const AFTER_FIELD = setOf("= , ; [");
const MAX_OPERATOR_TOKENS = 5;

/** Returns the member's end, or -1 if there is none here. */
export function readMember(outline: Outline, block: Block, prefix: Prefix, receiver: Receiver | undefined): number {
  const { tokens } = outline;
  const head = readHead(tokens, prefix.end, block);
  if (!head) return -1;
  const { name, nameAt, typeEnd, pathAt, typeParameters } = head;
  const member = { name, nameAt, typeEnd, pathAt, typeParameters, end: head.end, outline, block, prefix, receiver };
  const next = tokens.text(head.end);
  let end = -1;
  if (next === "(") end = readMethod(member);
  else if (!isType(block)) return -1;
  else if (next === "{" || next === "=>" || name === "this[]") end = readProperty(member);
  else if (AFTER_FIELD.has(next)) end = readFields(member);
  if (end < 0) return end;
  tokens.roles.fill(ROLE.type, prefix.end, nameAt);
  tokens.roles[nameAt] = ROLE.ignored;
  if (prefix.modifiers.includes("override") && tokens.isName(nameAt)) block.uses.add(`${USE.access}${name}//`);
  outline.regions.push({ from: prefix.from, to: end, block, typeParameters, receiver });
  return end;
}

function readHead(tokens: Tokens, from: number, block: Block): Head | undefined {
  const first = tokens.text(from);
  const own = first === "~" ? from + 1 : from;
  if (tokens.name(own) === block.symbol?.name && tokens.text(own + 1) === "(") {
    return { name: tokens.name(own), nameAt: own, typeEnd: from, pathAt: from, typeParameters: [], end: own + 1 };
  }
  const isConversion = first === "implicit" || first === "explicit";
  const typeEnd = isConversion ? from + 1 : tokens.typeEnd(from);
  if (typeEnd < 0) return undefined;
  let nameAt = typeEnd;
  let generics = readTypeParameters(tokens, nameAt + 1);
  while (tokens.isName(nameAt) && (tokens.text(generics.end) === "." || tokens.text(generics.end) === "::")) {
    nameAt = generics.end + 1;
    generics = readTypeParameters(tokens, nameAt + 1);
  }
  const head = {
    name: tokens.name(nameAt),
    nameAt,
    typeEnd,
    pathAt: typeEnd,
    typeParameters: generics.names,
    end: generics.end,
  };
  if (tokens.isName(nameAt)) return head;
  if (head.name === "this" && tokens.text(nameAt + 1) === "[") return { ...head, name: "this[]" };
  if (head.name !== "operator") return undefined;
  const operand = tokens.text(nameAt + 1) === "checked" ? nameAt + 2 : nameAt + 1;
  let end = isConversion ? tokens.typeEnd(operand) : operand;
  while (!isConversion && end < operand + MAX_OPERATOR_TOKENS && tokens.text(end) !== "(") end++;
  if (tokens.text(end) !== "(") return undefined;
  if (isConversion) tokens.roles.fill(ROLE.type, operand, end);
  return { ...head, name: `operator ${print(tokens, nameAt + 1, end)}`, typeParameters: [], end };
}

function readMethod(member: Member): number {
  const { outline, block } = member;
  const { tokens } = outline;
  if (tokens.partner(member.end) < 0) return -1;
  const afterParameters = tokens.next(member.end);
  // Among statements, `await Run();` has the look of a method too.
  if (!isType(block) && !/^(?:\{|=>|where)$/.test(tokens.text(afterParameters))) return -1;
  const parameters = readParameters(tokens, member.end);
  const signatureEnd = constraintsEnd(tokens, afterParameters);
  const end = bodyEnd(outline, tokens.text(signatureEnd) === ":" ? headerEnd(tokens, signatureEnd) : signatureEnd);
  addSymbol(member, isType(block) ? "method" : "function", end, print(tokens, member.pathAt, signatureEnd));
  if (tokens.text(member.prefix.end) === "implicit" && block.scope.type) block.scope.type.converts = true;
  const isCallable =
    tokens.isName(member.nameAt) && member.typeEnd > member.prefix.end && member.pathAt === member.nameAt;
  if (isCallable) addMethod(member, parameters, afterParameters);
  return end;
}

function readProperty(member: Member): number {
  const { outline, block, name, prefix } = member;
  const { tokens } = outline;
  const isIndexer = name === "this[]";
  if (isIndexer) readParameters(tokens, member.end);
  const body = isIndexer ? tokens.next(member.end) : member.end;
  let end = bodyEnd(outline, body);
  const accessors = tokens.text(body) === "{" ? printAccessors(tokens, body, end) : " { get; }";
  if (tokens.text(end) === "=") end = bodyEnd(outline, end);
  const isEvent = prefix.modifiers.includes("event");
  addSymbol(
    member,
    isEvent ? "event" : "property",
    end,
    print(tokens, member.pathAt, body) + (isEvent ? "" : accessors),
  );
  if (isIndexer || member.pathAt < member.nameAt) return end;
  if (member.receiver) addExtension(member, member.receiver.receiver);
  else addValue(block, name, tokens.typeName(prefix.end, member.typeEnd), flagsOf(member));
  return end;
}

/** The accessors that any caller may use. */
function printAccessors(tokens: Tokens, open: number, end: number): string {
  let printed = "";
  for (let at = open + 1; at < end; at = tokens.next(at)) {
    const text = tokens.text(at);
    const isAccessor =
      (text === "get" || text === "set" || text === "init") && /^(?:[{};\]]|readonly)$/.test(tokens.text(at - 1));
    if (isAccessor) printed += ` ${text};`;
  }
  return printed && ` {${printed} }`;
}

function readFields(member: Member): number {
  const { outline, block, prefix } = member;
  const { tokens } = outline;
  const end = bodyEnd(outline, member.end, true);
  const { modifiers } = prefix;
  const kind = modifiers.includes("const") ? "constant" : modifiers.includes("event") ? "event" : "field";
  const flags = flagsOf(member);
  const typeName = tokens.typeName(prefix.end, member.typeEnd);
  const lead = flags & MEMBER.private ? undefined : `${clipped(printLead(member).trimEnd())} `;
  for (const nameAt of tokens.items(member.nameAt, end)) {
    if (!tokens.isName(nameAt) || !AFTER_FIELD.has(tokens.text(nameAt + 1))) continue;
    const name = tokens.name(nameAt);
    tokens.roles[nameAt] = ROLE.ignored;
    addValue(block, name, typeName, flags);
    if (lead) addSymbol({ ...member, name, nameAt }, kind, end, name, lead);
  }
  return end;
}

/** The end of a block, or of whatever runs from `at` to a `;`. */
function bodyEnd({ tokens, problems, lineOf }: Outline, at: number, isValue = false): number {
  const text = tokens.text(at);
  if (text === "{") return blockEnd(tokens, at);
  const end = isValue || text === "=>" || text === "=" ? semicolonAfter(tokens, at) : at;
  if (tokens.text(end) === ";") return end + 1;
  problems.push({ message: "; is missing", line: lineOf(end - 1) });
  return end;
}

/** The signature up to the name. Most members are public, so that goes unsaid, and `private` is said. */
function printLead({ outline: { tokens, source }, block, prefix, typeEnd, pathAt, nameAt }: Member): string {
  let lead = printAttributes(tokens, source, prefix.from, prefix.attributesEnd);
  const hasType = typeEnd > prefix.end;
  const hasAccess = pathAt < nameAt || prefix.modifiers.some((modifier) => ACCESS.has(modifier));
  if (hasType && !hasAccess && accessOf(prefix.modifiers, block) === "private") lead += "private ";
  for (const modifier of prefix.modifiers) if (modifier !== "public") lead += `${modifier} `;
  return hasType ? `${lead}${print(tokens, prefix.end, typeEnd)} ` : lead;
}

/** `rest` is the signature from the name on. */
function addSymbol(member: Member, kind: string, end: number, rest: string, lead = printLead(member)): void {
  const { outline, block, prefix, name, nameAt, receiver } = member;
  const parent = block.symbol?.name;
  outline.symbols.set(outline.tokens.offset(nameAt), {
    name,
    parent,
    kind,
    line: outline.lineOf(nameAt),
    endLine: outline.lineOf(end - 1),
    export: exportOf(prefix, block),
    signature: lead + qualify(parent ?? "", rest),
    detail: receiver?.header,
  });
}
