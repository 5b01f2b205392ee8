// Turns declarations into symbols: their kind, their class, their decorators and whether they are exported.
import type { CodeSymbol } from "orchestration-kit";
import { qualifiedName } from "orchestration-kit/kits";
import type { Declaration } from "./declarations.ts";
import type { Block, Item } from "./outline.ts";
import { withoutLiterals } from "./signatures.ts";

const PROPERTY = /@(?:[\w.]*property|[\w.]+\.(?:setter|getter|deleter)) /;
/** Callers never pass it, and it would be a tenth of an outline. */
const RECEIVER = /^\((?:self|cls)(?:, (?:\/(?:, |(?=\))))?|(?=\)))/;
/** Every member repeats its class's name, so an absurd one would be multiplied. */
const MAX_PATH = 500;

const isPrivate = (name: string) => name.startsWith("_") && !(name.startsWith("__") && name.endsWith("__"));

export class Symbols {
  readonly #all: CodeSymbol[] = [];
  readonly #attributes = new Set<CodeSymbol>();
  readonly #isExported: (name: string) => boolean;
  readonly #classes = new Map<Item, { symbol: CodeSymbol; path: string }>();
  readonly #assigned = new Map<Block | Item, Set<string>>();
  #decorators = "";

  /** `isExported` speaks for the module's own names. A member goes with its class, unless it is private. */
  constructor(isExported: (name: string) => boolean) {
    this.#isExported = isExported;
  }

  /** An attribute that its class also declares, as a field or a property, is left to that declaration. */
  get all(): CodeSymbol[] {
    const attributes = this.#attributes;
    if (attributes.size === 0) return this.#all;
    const declared = new Set(this.#all.filter((symbol) => !attributes.has(symbol)).map(qualifiedName));
    return this.#all.filter((symbol) => !attributes.has(symbol) || !declared.has(qualifiedName(symbol)));
  }

  add(item: Item, declarations: readonly Declaration[]): void {
    if (item.role === "decorator") {
      for (const { name } of declarations) this.#decorators += `@${name} `;
      return;
    }
    for (const declaration of declarations) {
      if (item.role === "assignment") this.#addVariable(item, declaration);
      else if (item.role === "def") this.#addFunction(item, declaration);
      else this.#push(item, declaration, item.role, `${this.#decorators}${item.role} `);
    }
    this.#decorators = "";
  }

  #addFunction(item: Item, { name, rest, line }: Declaration): void {
    const before = this.#decorators + (item.code.startsWith("async") ? "async def " : "def ");
    if (!item.block.owner) this.#push(item, { name, rest, line }, "function", before);
    else {
      const shown = before.includes("@staticmethod ") ? rest : rest.replace(RECEIVER, "(");
      this.#push(item, { name, rest: shown, line }, PROPERTY.test(before) ? "property" : "method", before);
    }
  }

  #addVariable(item: Item, declaration: Declaration): void {
    const { block } = item;
    const { name, rest } = declaration;
    const scope = (block.isInit && block.owner) || block;
    const assigned = this.#assigned.get(scope) ?? new Set();
    const isConstant =
      (name === name.toUpperCase() && name !== name.toLowerCase()) || /^: (?:\w+\.)?Final\b/.test(rest);
    const isNoise =
      name === "_" || (block.isLoop && !block.isInit && !isConstant) || (block.owner && name.startsWith("_"));
    if (isNoise || assigned.has(name)) return;
    this.#assigned.set(scope, assigned.add(name));
    const kind = isConstant ? "constant" : block.owner ? "property" : "variable";
    const shown = { ...declaration, rest: withoutLiterals(rest, isConstant) };
    this.#push(item, shown, /^: (?:\w+\.)?TypeAlias$/.test(rest) ? "type" : kind, "");
  }

  #push(item: Item, { name, rest, line }: Declaration, kind: string, before: string): void {
    const owner = item.block.owner && this.#classes.get(item.block.owner);
    if (item.block.owner && !owner) return;
    const path = owner ? `${owner.path}.${name}` : name;
    const isNamed = owner ? owner.symbol.export === "named" && !isPrivate(name) : this.#isExported(name);
    const symbol: CodeSymbol = {
      name,
      parent: owner?.symbol.name.slice(-MAX_PATH),
      kind,
      line,
      endLine: item.endLine,
      export: isNamed ? "named" : "internal",
      signature: before + path + rest,
    };
    if (item.role === "class") this.#classes.set(item, { symbol, path: path.slice(-MAX_PATH) });
    this.#all.push(symbol);
    if (item.block.isInit) this.#attributes.add(symbol);
  }
}
