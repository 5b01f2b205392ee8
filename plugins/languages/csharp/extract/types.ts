// Classes, structs, interfaces, records, enums and delegates, and the `extension` blocks inside classes.
import type { CodeSymbol } from "orchestration-kit";
import { MEMBER, qualify, type Reference } from "../facts.ts";
import { addValue } from "./member-facts.ts";
import {
  accessOf,
  addBlock,
  type Block,
  exportOf,
  type Outline,
  type Prefix,
  type Receiver,
  typeFacts,
} from "./outline.ts";
import { clipped, print, printAttributes } from "./signature.ts";
import { blockEnd, constraintsEnd, extendedType, headerEnd, readParameters, readTypeParameters } from "./syntax.ts";
import { ROLE, setOf, type Tokens } from "./tokens.ts";

const KINDS = setOf("class struct interface enum record delegate");
const MAX_LISTED_VALUES = 40;

/** Where the type's name is, if a type is declared at `at`. */
function findName(tokens: Tokens, at: number): number {
  const kind = tokens.text(at);
  if (!KINDS.has(kind)) return -1;
  let name = at + 1;
  if (kind === "record" && (tokens.text(name) === "class" || tokens.text(name) === "struct")) name++;
  if (kind === "delegate") {
    while (tokens.text(name) === "ref" || tokens.text(name) === "readonly") name++;
    name = tokens.typeEnd(name);
  }
  return tokens.isName(name) && tokens.text(name + 1) !== "=" ? name : -1;
}

/** Reads a type as far as its members. `inside` is set if those follow. */
export function readType(outline: Outline, outer: Block, prefix: Prefix): { end: number; inside?: Block } | undefined {
  const { tokens } = outline;
  const nameAt = findName(tokens, prefix.end);
  if (nameAt < 0) return undefined;
  const kind = tokens.text(prefix.end);
  const name = tokens.name(nameAt);
  const generics = readTypeParameters(tokens, nameAt + 1);
  const block = addBlock(outline, outer, generics.names.length > 0 ? `${name}\`${generics.names.length}` : name);
  if (generics.names.length > 0) block.typeParameters = new Set(generics.names);
  tokens.roles.fill(ROLE.ignored, prefix.end, nameAt + 1);
  if (kind === "delegate") tokens.roles.fill(ROLE.type, prefix.end, nameAt);

  let parametersEnd = generics.end;
  if (tokens.text(parametersEnd) === "(") {
    for (const parameter of readParameters(tokens, parametersEnd)) {
      if (kind !== "delegate")
        addValue(block, parameter.name, parameter.typeName, kind === "record" ? 0 : MEMBER.private);
    }
    parametersEnd = tokens.next(parametersEnd);
  }
  const bases = readBases(tokens, parametersEnd);
  const headerLast = constraintsEnd(tokens, bases.end);
  // Whatever stands between the header and a brace must not cost the members.
  const resumed = headerEnd(tokens, headerLast, KINDS);
  const body = tokens.text(resumed) === "{" ? resumed : headerLast;
  const hasBody = tokens.text(body) === "{";
  const hasMembers = hasBody && kind !== "enum";
  let end = hasBody || tokens.text(body) === ";" ? body + 1 : body;
  if (end === body || body > headerLast) {
    outline.problems.push({ message: `the body of ${name} should start here`, line: outline.lineOf(headerLast) });
  }
  if (hasBody && !hasMembers) end = blockEnd(tokens, body);

  const values = hasBody && !hasMembers ? readEnumValues(tokens, block, body, end) : [];
  const symbol: CodeSymbol = {
    name,
    kind,
    line: outline.lineOf(nameAt),
    endLine: outline.lineOf(end - 1),
    export: exportOf(prefix, outer),
    signature:
      printAttributes(tokens, outline.source, prefix.from, prefix.attributesEnd) +
      `${print(tokens, prefix.attributesEnd, nameAt)} ${qualify(outer.symbol?.name ?? "", name)}` +
      print(tokens, nameAt + 1, parametersEnd) +
      bases.printed +
      (headerLast > bases.end ? ` ${print(tokens, bases.end, headerLast)}` : "") +
      printEnumValues(tokens, values),
  };
  if (outer.symbol) symbol.parent = outer.symbol.name;
  else if (outer.namespace) symbol.detail = `namespace ${outer.namespace}`;
  block.symbol = symbol;
  const { modifiers } = prefix;
  block.scope.type = typeFacts(kind, accessOf(modifiers, outer), modifiers.includes("partial"), bases.references);
  outline.symbols.set(tokens.offset(nameAt), symbol);
  for (const at of values) {
    const value = tokens.name(at);
    outline.symbols.set(tokens.offset(at), {
      name: value,
      parent: name,
      kind: "constant",
      line: outline.lineOf(at),
      export: symbol.export,
      signature: qualify(name, value),
      folded: true,
    });
  }
  outline.regions.push({ from: prefix.from, to: end, block, typeParameters: [] });
  return hasMembers ? { end, inside: block } : { end };
}

function readBases(tokens: Tokens, from: number): { references: Reference[]; printed: string; end: number } {
  const references: Reference[] = [];
  let printed = "";
  let at = from;
  while (tokens.text(at) === (at === from ? ":" : ",")) {
    const end = tokens.typeEnd(at + 1);
    if (end < 0) break;
    if (tokens.isName(at + 1)) references.push(tokens.reference(at + 1, tokens.nameEnd(at + 1)));
    tokens.roles.fill(ROLE.type, at + 1, end);
    printed += `${at === from ? " :" : ","} ${print(tokens, at + 1, end)}`;
    at = tokens.text(end) === "(" ? tokens.next(end) : end;
  }
  return { references, printed, end: at };
}

/** Returns where their names stand. */
function readEnumValues(tokens: Tokens, block: Block, open: number, end: number): number[] {
  const values: number[] = [];
  for (let at of tokens.items(open + 1, end - 1)) {
    while (tokens.text(at) === "[") at = tokens.next(at);
    if (!tokens.isName(at)) continue;
    tokens.roles[at] = ROLE.ignored;
    values.push(at);
    addValue(block, tokens.name(at), "", MEMBER.static);
  }
  return values;
}

function printEnumValues(tokens: Tokens, values: readonly number[]): string {
  const names = values.map((at) => tokens.name(at));
  if (names.length > MAX_LISTED_VALUES) names.splice(MAX_LISTED_VALUES, names.length, "…");
  return names.length > 0 ? ` { ${names.join(", ")} }` : "";
}

/** Reads `extension<T>(Receiver name) where … {`. */
export function readExtensionBlock(
  outline: Outline,
  block: Block,
  prefix: Prefix,
): { end: number; receiver: Receiver } | undefined {
  const { tokens } = outline;
  if (tokens.text(prefix.end) !== "extension" || block.scope.name === "extension") return undefined;
  const { names: typeParameters, end: open } = readTypeParameters(tokens, prefix.end + 1);
  const [parameter] = tokens.text(open) === "(" ? readParameters(tokens, open) : [];
  if (!parameter) return undefined;
  const body = constraintsEnd(tokens, tokens.next(open));
  if (tokens.text(body) !== "{") return undefined;
  tokens.roles[prefix.end] = ROLE.ignored;
  outline.regions.push({ from: prefix.from, to: body, block, typeParameters });
  const receiver = extendedType(tokens, parameter.typeName, typeParameters, tokens.next(open));
  const header = clipped(print(tokens, prefix.end, tokens.next(open)));
  const isGeneric = typeParameters.length > 0;
  return {
    end: body + 1,
    receiver: { receiver, isGeneric, typeParameters: new Set(typeParameters), name: parameter.name, header },
  };
}
