// Turns parsed declarations into symbols.
import type { CodeSymbol } from "orchestration-kit";
import type { SyntaxNode } from "orchestration-kit/kits";
import type { Block, Item } from "./outline.ts";
import type { Parsed } from "./parse.ts";
import { aliasText, decoratorText, withoutValues } from "./signatures.ts";

const PROPERTY = /^@(?:[\w.]*property|[\w.]+\.(?:setter|getter|deleter))$/;
const PATTERNS = new Set(["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"]);
const BROKEN_NAME = /^(?:(async\s+def|def|class|type)\s+)?([\p{ID_Start}_]\p{ID_Continue}*)\s*([:=]?)/u;

const isUpperCase = (name: string) => name === name.toUpperCase() && name !== name.toLowerCase();
const isPrivate = (name: string) => name.startsWith("_") && !(name.startsWith("__") && name.endsWith("__"));

export class Symbols {
  readonly #all: { symbol: CodeSymbol; owner: CodeSymbol | undefined }[] = [];
  readonly #classes = new Map<Item, { symbol: CodeSymbol; path: string }>();
  readonly #assigned = new Map<Block, Set<string>>();
  #decorators: string[] = [];

  add({ item, node, source }: Parsed): void {
    if (item.role === "decorator") {
      if (node) this.#decorators.push(decoratorText(source, node));
      return;
    }
    if (!node) this.#addBroken(item);
    else if (item.role === "assignment") this.#addAssignment(item, node, source);
    else this.#addDefinition(item, node, source);
    this.#decorators = [];
  }

  /** `isExported` speaks for the module's own names. A member goes with its class, unless it is private. */
  finish(isExported: (name: string) => boolean): CodeSymbol[] {
    return this.#all.map(({ symbol, owner }) => {
      const isNamed = owner ? owner.export === "named" && !isPrivate(symbol.name) : isExported(symbol.name);
      symbol.export = isNamed ? "named" : "internal";
      return symbol;
    });
  }

  #addDefinition(item: Item, node: SyntaxNode, source: string): void {
    const isAlias = item.role === "type";
    const name = isAlias ? node.descendantsOfType("identifier")[0] : node.childForFieldName("name");
    if (!name) return;
    // A header was given a one-character body after its colon.
    const rest = withoutValues(source, node, name.endIndex, isAlias ? node.endIndex : node.endIndex - 2);
    const keyword = item.code.startsWith("async") ? "async def" : item.role;
    const before = [...this.#decorators, keyword].join(" ");
    const isProperty = this.#decorators.some((decorator) => PROPERTY.test(decorator));
    const callable = item.block.owner ? (isProperty ? "property" : "method") : "function";
    const after = isAlias ? aliasText(rest.replace(/^= ?/, " = ")) : rest;
    this.#push(
      item,
      name.text,
      item.role === "def" ? callable : item.role,
      lineOf(item, node, name),
      `${before} `,
      after,
    );
  }

  #addAssignment(item: Item, statement: SyntaxNode, source: string): void {
    for (let node = statement.firstNamedChild; node?.type === "assignment"; node = node.childForFieldName("right")) {
      const type = node.childForFieldName("type");
      const annotation = type ? `: ${withoutValues(source, type, type.startIndex, type.endIndex)}` : "";
      for (const name of namesIn(node.childForFieldName("left"))) {
        this.#addVariable(item, name.text, lineOf(item, statement, name), annotation);
      }
    }
  }

  #addVariable(item: Item, name: string, line: number, annotation: string): void {
    const { block } = item;
    const assigned = this.#assigned.get(block) ?? new Set();
    const isConstant = isUpperCase(name) || /^: (?:\w+\.)?Final\b/.test(annotation);
    const isNoise = name === "_" || (block.isLoop && !isConstant) || (block.owner && name.startsWith("_"));
    if (isNoise || assigned.has(name)) return;
    this.#assigned.set(block, assigned.add(name));
    const plain = block.owner ? "property" : "variable";
    const kind = /^: (?:\w+\.)?TypeAlias$/.test(annotation) ? "type" : isConstant ? "constant" : plain;
    this.#push(item, name, kind, line, "", annotation);
  }

  /** The name is nearly always intact. The rest is not shown, since a value in it cannot be told from a type. */
  #addBroken(item: Item): void {
    const [, keyword, name, operator] = BROKEN_NAME.exec(item.code) ?? [];
    if (!name) return;
    if (item.role === "assignment") {
      if (operator) this.#addVariable(item, name, item.line, "");
    } else if (keyword) {
      const kind = item.role !== "def" ? item.role : item.block.owner ? "method" : "function";
      this.#push(item, name, kind, item.line, `${keyword} `, item.role === "def" ? "(…)" : "");
    }
  }

  #push(item: Item, name: string, kind: string, line: number, before: string, after: string): void {
    const owner = item.block.owner && this.#classes.get(item.block.owner);
    if (item.block.owner && !owner) return;
    const path = owner ? `${owner.path}.${name}` : name;
    const signature = before + path + after;
    const symbol: CodeSymbol = { name, kind, line, endLine: item.endLine, export: "named", signature };
    if (owner) symbol.parent = owner.symbol.name;
    if (item.role === "class") this.#classes.set(item, { symbol, path });
    this.#all.push({ symbol, owner: owner?.symbol });
  }
}

const lineOf = (item: Item, statement: SyntaxNode, name: SyntaxNode) =>
  item.line + name.startPosition.row - statement.startPosition.row;

/** The plain names that a target binds: not `a.b` or `a[0]`. */
function namesIn(target: SyntaxNode | null): SyntaxNode[] {
  if (target?.type === "identifier") return [target];
  return target && PATTERNS.has(target.type) ? target.namedChildren.flatMap(namesIn) : [];
}
