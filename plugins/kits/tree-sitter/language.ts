// The tree-sitter kit: a grammar and a query in, a language's `extract` out.

import {
  type CodeSymbol,
  type ExtractContext,
  type Import,
  type Language,
  messageOf,
  type SourceFile,
  type Usage,
  type UsageFile,
  UserError,
} from "orchestration-kit";
import type { Query, QueryMatch } from "web-tree-sitter";
import { RouteTable } from "../routes/table.ts";
import { type Grammar, loadGrammar, type SyntaxNode, syntaxProblems, TOO_TANGLED, workLimit } from "./grammar.ts";
import { parseMended } from "./recovery.ts";
import type { UsageTable } from "./rules.ts";
import { checkOptions } from "./shape.ts";
import { signatureOf } from "./signature.ts";
import { TreeNode } from "./tree.ts";
import { TreeReader } from "./usage.ts";

/** The nodes of one match, by capture name. They are freed when the file is done. */
export type Captures = Partial<Record<string, SyntaxNode>>;

export interface TreeSitterOptions<Data = unknown> {
  /** A `.wasm` or `.wasm.gz` file: an absolute path, or a file URL. */
  grammar: string | URL;
  /**
   * Patterns with these captures, as in a grammar's own `tags.scm`:
   * - `@definition.KIND` and `@name`: a symbol. Where two patterns find one name, the earlier wins.
   * - `@parent`: the name of its type, if that is not the definition around it.
   * - `@hide` and `@omit`: a node that signatures print as `…`, or not at all.
   * - `@verbatim`: a node that they print although it follows a `=`.
   * - `@members` with `@parent`: a node that is no symbol, but holds members of that type.
   * - `@locals`: a node in which nothing is a symbol.
   * - `@import`, `@import.type`, `@import.lazy`: a specifier, with or without quotes.
   */
  query: string;
  /** Adjusts a symbol, or drops it by returning `undefined`. Every symbol starts as a `named` export. */
  symbol?(symbol: CodeSymbol, captures: Captures): CodeSymbol | undefined;
  /** Adjusts an import, or drops it by returning `undefined`. */
  import?(entry: Import, captures: Captures): Import | undefined;
  /** The name of the type in a `@parent` node. Defaults to the node's text. */
  parent?(node: SyntaxNode): string;
  /**
   * Mends the text for the parser. It must keep every line where it is. Of several texts, the first with the fewest
   * syntax errors is read.
   */
  prepare?(text: string): string | string[];
  /** How each type of node uses names, for `orch refs` and `orch trace`. */
  usage?: UsageTable;
  /** What `link` needs to know of a file's `usage`, such as its `mentionsIn`, or what its rules passed to `seek`. */
  data?(usage: Usage, root: TreeNode, seeks: string[]): Data;
  /** Adds what a query cannot say: routes, and symbols that an annotation makes. Routes need a `joinRoutes` tap. */
  add?(found: { symbols: CodeSymbol[]; routes: RouteTable; path: string }, root: TreeNode): void;
}

export interface TreeSitterLanguage<Data> extends Pick<Language, "assets" | "usage"> {
  extract(file: SourceFile & Partial<Pick<ExtractContext, "keep">>): ReturnType<Language<Data>["extract"]>;
}

interface Definition {
  kind: string;
  node: SyntaxNode;
  name: SyntaxNode;
  pattern: number;
  captures: Captures;
  isSymbol: boolean;
}

const DEFINITION = "definition.";
const MEMBERS = "members";
const LOCALS = "locals";
const IMPORT_KINDS = { import: "static", "import.type": "type", "import.lazy": "lazy" } as const;
/** What is declared inside one of these is a local, and no symbol. */
const HOLDS_LOCALS = new Set(["function", "method", "constructor", "constant", "variable", "property", LOCALS]);
const MAX_LOOSE_TOKENS = 2000;
/** Each name of `var a, b, c` repeats the whole declaration, up to this many. */
const MAX_SHARED_SIGNATURES = 20;

export function treeSitter<Data = unknown>(
  options: TreeSitterOptions<Data> & { usage: UsageTable },
): TreeSitterLanguage<Data> & Required<Pick<Language, "usage">>;
export function treeSitter<Data = unknown>(options: TreeSitterOptions<Data>): TreeSitterLanguage<Data>;
/** Spread the result into `defineLanguage`. The parser is loaded by the first file that needs it. */
export function treeSitter<Data = unknown>(options: TreeSitterOptions<Data>): TreeSitterLanguage<Data> {
  checkOptions(options);
  const { usage: table, prepare = (text) => text } = options;
  let loading: Promise<[Grammar, Query]> | undefined;
  return {
    assets: [/^file:/.test(String(options.grammar)) ? new URL(options.grammar) : options.grammar],
    ...(table && { usage: () => ({ library: table.library, read: (file) => readUsage(file, table) }) }),
    async extract({ path, text: source, keep = () => {} }) {
      loading ??= loadGrammar(options.grammar).then((grammar) => [grammar, compile(grammar, options.query)]);
      const [grammar, query] = await loading;
      return parseMended(soundest(prepare(source), grammar), grammar, (root, { text, problems: removed }) => {
        if (hasHugeError(root)) return TOO_TANGLED;
        const isSpent = workLimit(text);
        const matches = query.matches(root, { progressCallback: isSpent });
        if (isSpent()) return TOO_TANGLED;
        const { symbols, imports } = read(text, matches, options);
        const problems = [...removed, ...syntaxProblems(root)];
        if (!options.add && !(table && options.data)) return { symbols, imports, problems };
        const tree = TreeNode.of(root, text);
        const routes = new RouteTable();
        options.add?.({ symbols, routes, path }, tree);
        const all = routes.keepWith(symbols, keep);
        if (!table || !options.data) return { symbols: all, imports, problems };
        const reader = new TreeReader(table);
        const data = options.data(reader.readFile(tree, path, symbols), tree, [...reader.seeks]);
        return { symbols: all, imports: [...imports, ...reader.imports], problems, data };
      });
    },
  };

  async function readUsage({ path, text: source, symbols }: UsageFile, rules: UsageTable): Promise<Usage> {
    const grammar = await loadGrammar(options.grammar);
    const usage = parseMended(soundest(prepare(source), grammar), grammar, (root, { text }) =>
      new TreeReader(rules).readFile(TreeNode.of(root, text), path, symbols),
    );
    return "skip" in usage ? { uses: [], declarations: [], shapes: [] } : usage;
  }
}

function soundest(prepared: string | string[], grammar: Grammar): string {
  const texts = [prepared].flat();
  let best = { text: texts[0] ?? "", errors: Infinity };
  for (const text of texts.length > 1 ? texts : []) {
    const errors = grammar.parse(text, (root) => syntaxProblems(root).length);
    if (typeof errors === "number" && errors < best.errors) best = { text, errors };
    if (errors === 0) break;
  }
  return best.text;
}

/** A query takes quadratic time over the loose tokens of one syntax error, and makes no progress calls meanwhile. */
function hasHugeError(root: SyntaxNode): boolean {
  return (
    root.hasError &&
    [root, ...root.descendantsOfType("ERROR")].some((node) => node.isError && node.childCount > MAX_LOOSE_TOKENS)
  );
}

function compile(grammar: Grammar, source: string): Query {
  try {
    return grammar.query(source);
  } catch (cause) {
    const { index } = cause as { index?: number };
    const place = index === undefined ? "" : ` on its line ${source.slice(0, index).split("\n").length}`;
    throw new UserError(
      `The query is wrong${place}: ${messageOf(cause)}.`,
      "Check it against the grammar's src/node-types.json.",
      { cause },
    );
  }
}

function read(text: string, matches: QueryMatch[], options: TreeSitterOptions) {
  const definitions = new Map<number, Definition>();
  const replacements = new Map<number, string>();
  const holders: Definition[] = [];
  const imports: Import[] = [];
  for (const { captures: found, patternIndex: pattern } of matches) {
    const captures: Captures = Object.fromEntries(found.map(({ name, node }) => [name, node]));
    for (const { name: capture, node } of found) {
      if (capture === "hide" || capture === "omit") replacements.set(node.id, capture === "hide" ? "…" : " ");
      else if (capture === "verbatim") replacements.set(node.id, node.text);
      else if (capture === MEMBERS || capture === LOCALS) {
        holders.push({ kind: capture, node, name: captures.parent ?? node, pattern, captures, isSymbol: false });
      } else if (Object.hasOwn(IMPORT_KINDS, capture)) {
        const kind = IMPORT_KINDS[capture as keyof typeof IMPORT_KINDS];
        const entry = { specifier: node.text.replace(/^["'`<]|["'`>]$/g, ""), kind };
        const adjusted = options.import ? options.import(entry, captures) : entry;
        if (adjusted?.specifier) imports.push(adjusted);
      } else if (capture.startsWith(DEFINITION)) {
        const { name } = captures;
        if (!name) throw new UserError(`A pattern has @${capture} but no @name.`, "Capture the name in it too.");
        // The parser makes up an empty name where the source has none.
        if (name.text && pattern < (definitions.get(name.id)?.pattern ?? Infinity)) {
          definitions.set(name.id, {
            kind: capture.slice(DEFINITION.length),
            node,
            name,
            pattern,
            captures,
            isSymbol: true,
          });
        }
      }
    }
  }
  return { symbols: toSymbols(text, [...definitions.values(), ...holders], replacements, options), imports };
}

function toSymbols(
  text: string,
  definitions: Definition[],
  replacements: Map<number, string>,
  options: TreeSitterOptions,
): CodeSymbol[] {
  definitions.sort((a, b) => a.node.startIndex - b.node.startIndex || a.name.startIndex - b.name.startIndex);
  const symbols: CodeSymbol[] = [];
  const around: Definition[] = [];
  for (const [at, definition] of definitions.entries()) {
    const { kind, node, name, captures } = definition;
    const encloses = (outer?: Definition) =>
      !outer || (outer.node.id !== node.id && outer.node.endIndex >= node.endIndex);
    while (!encloses(around.at(-1))) around.pop();
    const outer = around.at(-1);
    if (outer && HOLDS_LOCALS.has(outer.kind)) continue;
    around.push(definition);
    if (!definition.isSymbol) continue;

    const parentNode = captures.parent ?? outer?.name;
    const parent = parentNode && (options.parent?.(parentNode) ?? parentNode.text);
    if (parent) replacements.set(name.id, `${parent}.${name.text}`);
    const isCrowded = definitions[at - MAX_SHARED_SIGNATURES]?.node.id === node.id;
    const signature = isCrowded ? name.text : signatureOf(text, node, { replacements, isAlias: kind === "type" });
    replacements.delete(name.id);
    const { row, column } = node.endPosition;
    const symbol: CodeSymbol = {
      name: name.text,
      ...(parent && { parent }),
      kind: parent && kind === "function" ? "method" : kind,
      line: name.startPosition.row + 1,
      // In some grammars a declaration takes in its line break.
      endLine: column === 0 ? row : row + 1,
      export: "named",
      signature,
    };
    const adjusted = options.symbol ? options.symbol(symbol, captures) : symbol;
    if (adjusted) symbols.push(adjusted);
  }
  return symbols;
}
