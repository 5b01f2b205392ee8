// A syntax tree as plain objects. Each step through tree-sitter's own nodes is a call into WebAssembly, and reading a
// file's uses takes several steps for every node.
import { remembered } from "orchestration-kit";
import type { SyntaxNode } from "./grammar.ts";

/**
 * A way down from a node. A step is a field's name, `:TYPE` for the children of a type, a number for a named child
 * (from the end, if negative) or `*` for all of them. `a/b` takes one step after another. `a|b` is `a`, or else `b`.
 */
export type Selector = string;

const parsed = new Map<Selector, string[][]>();

export class TreeNode {
  readonly type: string;
  readonly field: string | null;
  readonly line: number;
  readonly isNamed: boolean;
  readonly parent: TreeNode | undefined;
  readonly previous: TreeNode | undefined;
  /** With punctuation and keywords, and without comments. */
  readonly children: TreeNode[] = [];
  readonly #source: string;
  readonly #start: number;
  readonly #end: number;

  static of(root: SyntaxNode, source: string): TreeNode {
    const cursor = root.walk();
    const top = new TreeNode(cursor, source, undefined);
    let parent: TreeNode | undefined = cursor.gotoFirstChild() ? top : undefined;
    while (parent) {
      const node: TreeNode = new TreeNode(cursor, source, parent);
      if (!node.type.endsWith("comment")) parent.children.push(node);
      if (cursor.gotoFirstChild()) parent = node;
      else while (parent && !cursor.gotoNextSibling()) parent = cursor.gotoParent() ? parent.parent : undefined;
    }
    cursor.delete();
    return top;
  }

  private constructor(cursor: ReturnType<SyntaxNode["walk"]>, source: string, parent: TreeNode | undefined) {
    this.type = cursor.nodeType;
    this.field = cursor.currentFieldName;
    this.isNamed = cursor.nodeIsNamed;
    this.line = cursor.startPosition.row + 1;
    this.parent = parent;
    this.previous = parent?.children.at(-1);
    this.#source = source;
    this.#start = cursor.startIndex;
    this.#end = cursor.endIndex;
  }

  get text(): string {
    return this.#source.slice(this.#start, this.#end);
  }

  get endLine(): number {
    return this.line + this.text.trimEnd().split("\n").length - 1;
  }

  /** The nodes of some types below it, in source order. What lies inside those is left out. */
  find(...types: string[]): TreeNode[] {
    const found: TreeNode[] = [];
    const pending = this.children.toReversed();
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (types.includes(node.type)) found.push(node);
      else for (const child of node.children.toReversed()) pending.push(child);
    }
    return found;
  }

  all(selector: Selector | undefined): TreeNode[] {
    if (selector === undefined) return [];
    const ways = remembered(parsed, selector, () => selector.split("|").map((way) => way.split("/")));
    for (const steps of ways) {
      let nodes: TreeNode[] = [this];
      for (const step of steps) nodes = nodes.flatMap((node) => node.#step(step));
      if (nodes.length > 0) return nodes;
    }
    return [];
  }

  one(selector: Selector | undefined): TreeNode | undefined {
    return this.all(selector)[0];
  }

  #step(step: string): TreeNode[] {
    if (step.startsWith(":")) return this.children.filter(({ type }) => type === step.slice(1));
    const named = this.children.filter(({ isNamed }) => isNamed);
    if (step === "*") return named;
    if (!/^-?\d/.test(step)) return named.filter(({ field }) => field === step);
    const child = named.at(Number(step));
    return child ? [child] : [];
  }
}
