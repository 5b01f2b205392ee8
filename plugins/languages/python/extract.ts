import {
  type ExtractContext,
  type Extraction,
  type Import,
  packagePath,
  remembered,
  type Skip,
} from "orchestration-kit";
import { loadGrammar, RouteTable } from "orchestration-kit/kits";
import { type Declaration, declarationsIn, salvage } from "./declarations.ts";
import { Exports } from "./exports.ts";
import { importsOf } from "./imports.ts";
import { namedModuleReader } from "./inferred/strings.ts";
import { addedFolders } from "./inferred/sys-path.ts";
import type { NamedModules } from "./inferred/table.ts";
import { type Item, type Outline, outline } from "./outline.ts";
import { parseItems } from "./parse.ts";
import { readPlain } from "./plain.ts";
import { MAY_HAVE_ROUTES, readRoutes } from "./routes/read.ts";
import { LimitError } from "./statements.ts";
import { Symbols } from "./symbols.ts";

export interface PythonData {
  /** It has an `if __name__ == "__main__"` block. */
  isScript?: true;
  /** The folders that it puts on `sys.path`. */
  addsToPath?: string[];
}

/** Finding each broken declaration takes several parses, so a file with more than this would stall the commit. */
const MAX_BROKEN = 1000;
const GRAMMAR = packagePath("dist", "grammars", "tree-sitter-python.wasm");
const namedReaders = new WeakMap<readonly NamedModules[], (source: string) => Import[]>();

export async function extract(
  { path, text, keep }: ExtractContext,
  namedModules: readonly NamedModules[] = [],
): Promise<Extraction<PythonData | undefined> | Skip> {
  try {
    const result = await read(path, outline(text));
    const routes = new RouteTable();
    if (MAY_HAVE_ROUTES.test(text)) readRoutes(text, routes);
    const readNamed = remembered(namedReaders, namedModules, () => namedModuleReader(namedModules));
    result.imports.push(...readNamed(text));
    const addsToPath = addedFolders(path, text);
    const data = addsToPath.length > 0 ? { ...result.data, addsToPath } : result.data;
    return { ...result, data, symbols: routes.keepWith(result.symbols, keep) };
  } catch (error) {
    if (error instanceof LimitError) return { skip: error.message };
    throw error;
  }
}

async function read(path: string, { items, module, problems, isScript }: Outline) {
  const declared = new Map<Item, Declaration[]>();
  const unread = items.filter((item) => {
    const plain = readPlain(item);
    if (plain) declared.set(item, [plain]);
    return !plain;
  });

  const exports = new Exports();
  if (unread.length > 0) {
    let broken = 0;
    parseItems(await loadGrammar(GRAMMAR), unread, ({ item, node, source }) => {
      if (!node && ++broken > MAX_BROKEN) throw new LimitError(`over ${MAX_BROKEN} declarations have syntax errors`);
      if (!node && !item.isBroken) problems.push({ message: "syntax error", line: item.line });
      if (item.role === "all") exports.apply(node, item.block !== module);
      else if (item.role !== "import") declared.set(item, node ? declarationsIn(item, node, source) : salvage(item));
    });
  }

  const symbols = new Symbols((name) => exports.has(name));
  const imports: Import[] = [];
  for (const item of items) {
    if (item.role === "import") for (const entry of importsOf(item, path, exports)) imports.push(entry);
    else symbols.add(item, declared.get(item) ?? []);
  }
  problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { symbols: symbols.all, imports, problems, data: isScript ? { isScript } : undefined };
}
