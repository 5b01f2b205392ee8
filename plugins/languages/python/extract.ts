import { type Extraction, packagePath, type Skip, type SourceFile } from "orchestration-kit";
import { loadGrammar } from "orchestration-kit/kits";
import { Exports } from "./exports.ts";
import { importsOf } from "./imports.ts";
import { type Outline, outline } from "./outline.ts";
import { parseItems } from "./parse.ts";
import { LimitError } from "./statements.ts";
import { Symbols } from "./symbols.ts";

export interface PythonData {
  /** It has an `if __name__ == "__main__"` block. */
  isScript: true;
}

const GRAMMAR = packagePath("dist", "grammars", "tree-sitter-python.wasm");

export async function extract({ path, text }: SourceFile): Promise<Extraction<PythonData | undefined> | Skip> {
  try {
    return await read(path, outline(text));
  } catch (error) {
    if (error instanceof LimitError) return { skip: error.message };
    throw error;
  }
}

async function read(path: string, { items, module, problems, isScript }: Outline) {
  const symbols = new Symbols();
  const exports = new Exports();
  parseItems(await loadGrammar(GRAMMAR), items, (parsed) => {
    const { item, node } = parsed;
    if (!node && !item.isBroken) problems.push({ message: "syntax error", line: item.line });
    if (item.role === "all") exports.apply(node, item.block !== module);
    else if (item.role !== "import") symbols.add(parsed);
  });
  return {
    symbols: symbols.finish((name) => exports.has(name)),
    imports: items.flatMap((item) => (item.role === "import" ? importsOf(item, path, exports) : [])),
    problems: problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    data: isScript ? { isScript } : undefined,
  };
}
