// The tree-sitter kit: a grammar and a query in, a language's `extract` out.
import {
  type CodeSymbol,
  type Extraction,
  type Import,
  type Language,
  messageOf,
  type SourceFile,
  UserError,
} from "orchestration-kit";
import type { Query, QueryMatch } from "web-tree-sitter";
import { type Grammar, loadGrammar, type SyntaxNode, syntaxProblems, TOO_TANGLED, workLimit } from "./grammar.ts";
import { signatureOf } from "./signature.ts";

/** The nodes of one match, by capture name. They are freed when the file is done. */
export type Captures = Partial<Record<string, SyntaxNode>>;

export interface TreeSitterOptions {
  /** A `.wasm` file: an absolute path, or a file URL. */
  grammar: string | URL;
  /**
   * Patterns with these captures, as in a grammar's own `tags.scm`:
   * - `@definition.KIND` and `@name`: a symbol. Where two patterns find one name, the earlier wins.
   * - `@parent`: the name of its type, if that is not the definition around it.
   * - `@hide` and `@omit`: a node that signatures print as `…`, or not at all.
   * - `@import`, `@import.type`, `@import.lazy`: a specifier, with or without quotes.
   */
  query: string;
  /** Adjusts a symbol, or drops it by returning `undefined`. Every symbol starts as a `named` export. */
  symbol?(symbol: CodeSymbol, captures: Captures): CodeSymbol | undefined;
  /** Adjusts an import, or drops it by returning `undefined`. */
  import?(entry: Import, captures: Captures): Import | undefined;
}

interface TreeSitterLanguage extends Pick<Language, "assets"> {
  extract(file: SourceFile): ReturnType<Language["extract"]>;
}

interface Definition {
  kind: string;
  node: SyntaxNode;
  name: SyntaxNode;
  pattern: number;
  captures: Captures;
}

const DEFINITION = "definition.";
const IMPORT_KINDS = { import: "static", "import.type": "type", "import.lazy": "lazy" } as const;
/** What is declared inside one of these is a local, and no symbol. */
const HOLDS_LOCALS = new Set(["function", "method", "constructor", "constant", "variable", "property"]);
const MAX_LOOSE_TOKENS = 2000;
/** Each name of `var a, b, c` repeats the whole declaration, up to this many. */
const MAX_SHARED_SIGNATURES = 20;

/** Spread the result into `defineLanguage`. The parser is loaded by the first file that needs it. */
export function treeSitter(options: TreeSitterOptions): TreeSitterLanguage {
  let loading: Promise<[Grammar, Query]> | undefined;
  return {
    assets: [/^file:/.test(String(options.grammar)) ? new URL(options.grammar) : options.grammar],
    async extract({ text }) {
      loading ??= loadGrammar(options.grammar).then((grammar) => [grammar, compile(grammar, options.query)]);
      const [grammar, query] = await loading;
      return grammar.parse(text, (root) => {
        if (hasHugeError(root)) return TOO_TANGLED;
        const isSpent = workLimit(text);
        const matches = query.matches(root, { progressCallback: isSpent });
        return isSpent() ? TOO_TANGLED : { ...read(text, matches, options), problems: syntaxProblems(root) };
      });
    },
  };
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

function read(text: string, matches: QueryMatch[], options: TreeSitterOptions): Extraction {
  const definitions = new Map<number, Definition>();
  const replacements = new Map<number, string>();
  const imports: Import[] = [];
  for (const { captures: found, patternIndex: pattern } of matches) {
    const captures: Captures = Object.fromEntries(found.map(({ name, node }) => [name, node]));
    for (const { name: capture, node } of found) {
      if (capture === "hide" || capture === "omit") replacements.set(node.id, capture === "hide" ? "…" : " ");
      else if (Object.hasOwn(IMPORT_KINDS, capture)) {
        const kind = IMPORT_KINDS[capture as keyof typeof IMPORT_KINDS];
        const entry = { specifier: node.text.replace(/^["'`<]|["'`>]$/g, ""), kind };
        const adjusted = options.import ? options.import(entry, captures) : entry;
        if (adjusted?.specifier) imports.push(adjusted);
      } else if (capture.startsWith(DEFINITION)) {
        const { name } = captures;
        if (!name) throw new UserError(`A pattern has @${capture} but no @name.`, "Capture the name in it too.");
        // The parser makes up an empty name where the source has none.
        if (name.text && pattern < (definitions.get(name.id)?.pattern ?? Infinity)) {
          definitions.set(name.id, { kind: capture.slice(DEFINITION.length), node, name, pattern, captures });
        }
      }
    }
  }
  return { symbols: toSymbols(text, [...definitions.values()], replacements, options), imports };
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

    const parent = (captures.parent ?? outer?.name)?.text;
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
