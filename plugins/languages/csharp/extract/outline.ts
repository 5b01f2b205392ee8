// What reading a file's declarations builds up.
import type { CodeSymbol, Problem } from "orchestration-kit";
import type { Extension, Reference, Scope, TypeFacts } from "../facts.ts";
import type { Tokens } from "./tokens.ts";

/** A scope while it is being read. */
export interface Block {
  scope: Scope;
  index: number;
  depth: number;
  outer: Block | undefined;
  namespace: string;
  typeParameters: ReadonlySet<string> | undefined;
  /** The entries of `TypeFacts.members`. */
  members: Set<string>;
  /** Each member's `typeName`, empty for a method. */
  values: Map<string, string>;
  uses: Set<string>;
  /** A type's own symbol. */
  symbol?: CodeSymbol;
}

export const isType = (block: Block): boolean => block.symbol !== undefined;

/** What an `extension(…) { }` block says of each member in it. */
export interface Receiver extends Pick<Extension, "receiver" | "isGeneric"> {
  typeParameters: ReadonlySet<string>;
  /** The name that members call the receiver by. */
  name: string;
  /** The block's header, as printed. */
  header: string;
}

/** A run of tokens whose locals are its own: a member, a type's header, a top-level statement. */
export interface Region {
  from: number;
  to: number;
  block: Block;
  typeParameters: readonly string[];
  receiver?: Receiver | undefined;
}

/** The attributes and modifiers that start a declaration. */
export interface Prefix {
  from: number;
  attributesEnd: number;
  modifiers: readonly string[];
  end: number;
}

/** A member up to its parameters, its accessors or its value. */
export interface Head {
  name: string;
  nameAt: number;
  /** The end of the type, which is empty for a constructor. */
  typeEnd: number;
  /** Where the name starts, with the export interface that it may be qualified by. */
  pathAt: number;
  typeParameters: string[];
  end: number;
}

export interface Member extends Head {
  outline: Outline;
  block: Block;
  prefix: Prefix;
  receiver: Receiver | undefined;
}

export interface Outline {
  tokens: Tokens;
  source: string;
  /** The line of a token. */
  lineOf(at: number): number;
  blocks: Block[];
  regions: Region[];
  /** By the offset of their names. */
  symbols: Map<number, CodeSymbol>;
  problems: Problem[];
}

export function addBlock(outline: Outline, outer: Block | undefined, name: string): Block {
  const block: Block = {
    scope: { parent: outer?.index ?? -1, name, type: undefined, usings: undefined, uses: undefined },
    index: outline.blocks.length,
    depth: (outer?.depth ?? 0) + 1,
    outer,
    namespace: outer?.namespace ?? "",
    typeParameters: undefined,
    members: new Set(),
    values: new Map(),
    uses: new Set(),
    symbol: undefined,
  };
  outline.blocks.push(block);
  return block;
}

export const typeFacts = (
  kind: string,
  access: TypeFacts["access"],
  isPartial: boolean,
  bases: Reference[],
): TypeFacts => ({ kind, access, isPartial, bases, members: "", extensions: [] });

/** `public` is named, where the enclosing types are too. */
export function exportOf({ modifiers }: Prefix, block: Block): CodeSymbol["export"] {
  return accessOf(modifiers, block) === "public" ? (block.symbol?.export ?? "named") : "internal";
}

export function accessOf(modifiers: readonly string[], { scope }: Block): TypeFacts["access"] {
  if (modifiers.includes("public")) return "public";
  if (modifiers.includes("protected") || modifiers.includes("internal")) return "internal";
  if (modifiers.includes("file")) return "file";
  if (!scope.type) return "internal";
  return scope.type.kind === "interface" && !modifiers.includes("private") ? "public" : "private";
}
