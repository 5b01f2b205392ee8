// Loads a tree-sitter grammar from WebAssembly, and keeps a parse from leaking memory or running without end.

import { readFileSync } from "node:fs";
import { type Problem, remembered, type Skip, UserError } from "orchestration-kit";
import type { Node, Query } from "web-tree-sitter";

export type SyntaxNode = Node;

export interface Grammar {
  /** The tree is freed when `read` returns, so return plain data. Text that stalls the parser gives a `Skip`. */
  parse<Result>(text: string, read: (root: SyntaxNode) => Result): Result | Skip;
  /** Compiling takes tens of milliseconds, so keep the result. */
  query(source: string): Query;
}

const MAX_PROBLEMS = 5;

let runtime: Promise<typeof import("web-tree-sitter")> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

/** Loads each `.wasm` file once. Nothing of tree-sitter is loaded before the first call. */
export function loadGrammar(wasm: string | URL): Promise<Grammar> {
  return remembered(grammars, String(wasm), () => load(wasm));
}

async function startRuntime() {
  const [module, v8] = await Promise.all([import("web-tree-sitter"), import("node:v8")]);
  // By default V8 starts to optimise a parser within its first file, and Node waits for that before it exits, which
  // doubles the cost of a one-file run. With this budget only a long run gets that far.
  v8.setFlagsFromString("--wasm-tiering-budget=200000000");
  await module.Parser.init();
  return module;
}

async function load(wasm: string | URL): Promise<Grammar> {
  runtime ??= startRuntime();
  const { Language, Parser, Query } = await runtime;
  const parser = new Parser();
  try {
    const bytes = readFileSync(/^file:/.test(String(wasm)) ? new URL(wasm) : wasm);
    const isPacked = String(wasm).endsWith(".gz");
    parser.setLanguage(await Language.load(isPacked ? (await import("node:zlib")).gunzipSync(bytes) : bytes));
  } catch (cause) {
    throw new UserError(
      `The grammar ${wasm} could not be loaded: ${(cause as Error).message || "its format is not supported"}.`,
      "Name a .wasm file made by a current `tree-sitter build --wasm`.",
      { cause },
    );
  }
  const language = parser.language as InstanceType<typeof Language>;
  return {
    query: (source) => new Query(language, source),
    parse(text, read) {
      const tree = parser.parse(text, null, { progressCallback: workLimit(text) });
      if (!tree) {
        // Otherwise the next parse would resume this one.
        parser.reset();
        return TOO_TANGLED;
      }
      try {
        return read(tree.rootNode);
      } finally {
        tree.delete();
      }
    },
  };
}

export const TOO_TANGLED: Skip = { skip: "too tangled to parse" };

/**
 * A progress callback that says when to stop. Tree-sitter calls it every hundred steps, and real source takes under
 * two steps a character. Counting steps, not time, gives every machine the same map.
 */
export function workLimit(text: string): () => boolean {
  let left = 1000 + text.length / 5;
  return () => left-- < 0;
}

/** The outermost errors and the missing tokens of a tree, in order. */
export function* faultsIn(root: SyntaxNode): Generator<SyntaxNode> {
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const faulty = node.isError ? [] : node.children.filter((child) => child.hasError);
    if (faulty.length === 0) yield node;
    for (const child of faulty.reverse()) pending.push(child);
  }
}

/** The first few syntax errors in a tree. */
export function syntaxProblems(root: SyntaxNode): Problem[] {
  const problems: Problem[] = [];
  for (const node of faultsIn(root)) {
    const message = node.isMissing ? `syntax error: missing ${node.type}` : "syntax error";
    if (problems.push({ message, line: node.startPosition.row + 1 }) === MAX_PROBLEMS) break;
  }
  return problems;
}
