// Parses an outline's statements with tree-sitter: many at once, and in ever smaller groups around a broken one.
import type { Grammar, SyntaxNode } from "orchestration-kit/kits";
import type { Item } from "./outline.ts";

export interface Parsed {
  item: Item;
  /** Absent if the statement has a syntax error. */
  node: SyntaxNode | undefined;
  /** The text that the node's indices refer to. */
  source: string;
}

/** Bounds the memory that a tree takes. */
const MAX_AT_ONCE = 100_000;
const TYPE_PARAMETERS = /^(?:async\s+)?(?:def|class|type)\s+[\w\x80-\uffff]+\s*\[/;

/** Each statement stands alone, unindented, so that one node answers to one item. */
function standalone({ role, code }: Item): string {
  if (role === "def" || role === "class") return `${code}0`;
  // A decorator is an expression, once its @ is gone.
  if (role === "decorator") return code.slice(1).trimStart();
  return role === "import" ? code.replace(/^lazy\s+/, "") : code;
}

/** The grammar does not know defaults for type parameters. `T | int` parses where `T = int` does not. */
function forParser(code: string): string {
  const start = TYPE_PARAMETERS.exec(code)?.[0].length;
  if (start === undefined) return code;
  let depth = 1;
  const mend = (char: string) => {
    if (depth > 0 && char !== "=") depth += "[(".includes(char) ? 1 : -1;
    return depth === 1 && char === "=" ? "|" : char;
  };
  return code.slice(0, start) + code.slice(start).replace(/[=()[\]]/g, mend);
}

/** Calls `visit` for each item, in order. */
export function parseItems(grammar: Grammar, items: readonly Item[], visit: (parsed: Parsed) => void): void {
  const codes = items.map(standalone);
  const source = `${codes.join("\n")}\n`;
  const isDone =
    (items.length === 1 || source.length < MAX_AT_ONCE) &&
    !items.some(({ isBroken }) => isBroken) &&
    grammar.parse(`${codes.map(forParser).join("\n")}\n`, (root) => {
      const nodes = root.hasError ? [] : root.namedChildren.filter((node) => node.type !== "line_continuation");
      if (nodes.length !== items.length) return false;
      for (const [at, item] of items.entries()) visit({ item, node: nodes[at], source });
      return true;
    });
  if (isDone === true) return;
  const half = items.length >> 1;
  if (half === 0) visit({ item: items[0] as Item, node: undefined, source });
  else for (const part of [items.slice(0, half), items.slice(half)]) parseItems(grammar, part, visit);
}
