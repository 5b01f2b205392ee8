// Reads a Jupyter notebook as the Python of its code cells. Lines are those of the JSON file, where an agent edits it.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import type { ExtractContext, Extraction, Skip, UsageReader } from "orchestration-kit";
import { lineFinder } from "orchestration-kit/kits";

/** A cell that starts with any other `%%` magic holds another language. */
const OTHER_LANGUAGE = /^\s*%%(?!(?:time|timeit|capture|prun)\b)/;
const MAGIC = /^(\s*)(?:%{1,2}[a-z]|![^=]|\?|[\w.]+\?{1,2}$).*/;
const ASSIGNED_MAGIC = /^(\s*[\w, ]+=\s*)[%!].*/;

interface Program {
  code: string;
  /** The file's line for one of the code's. */
  lineOf(line: number): number;
}

function programOf(text: string): Program | Skip {
  const root = parseTree(text);
  const at = (node: Node | undefined, ...path: string[]) => node && findNodeAtLocation(node, path);
  const cells = at(root, "cells")?.children;
  if (!cells) return { skip: "not a notebook of format 4: it has no list of cells" };
  const kernel = at(root, "metadata", "kernelspec", "language") ?? at(root, "metadata", "language_info", "name");
  if (kernel && !/python/i.test(kernel.value)) return { skip: "a notebook in another language than Python" };

  const lineAt = lineFinder(text);
  const lines = cells
    .filter((cell) => at(cell, "cell_type")?.value === "code")
    .flatMap((cell) => {
      const source = at(cell, "source");
      const pieces = (source?.children ?? [source]).filter((piece): piece is Node => piece?.type === "string");
      if (OTHER_LANGUAGE.test(pieces[0]?.value ?? "")) return [];
      return pieces.flatMap(({ value, offset }) =>
        String(value)
          .replace(/\r?\n$/, "")
          .split(/\r?\n/)
          .map((code) => ({ code, line: lineAt(offset) })),
      );
    });
  return {
    code: lines.map(({ code }) => `${code.replace(MAGIC, "$1pass").replace(ASSIGNED_MAGIC, "$1None")}\n`).join(""),
    lineOf: (line) => (lines[line - 1] ?? lines.at(-1))?.line ?? 1,
  };
}

export async function extract({ text, embed }: ExtractContext): Promise<Extraction | Skip> {
  const program = programOf(text);
  if ("skip" in program) return program;
  const { code, lineOf } = program;
  const { symbols, imports, problems } = await embed("python", code);
  return {
    symbols: symbols.map((one) => ({ ...one, line: lineOf(one.line), endLine: lineOf(one.endLine ?? one.line) })),
    imports,
    problems: problems.map(({ message, line = 1 }) => ({ message, line: lineOf(line) })),
  };
}

export const reader: UsageReader = {
  async read({ text, embed }) {
    const program = programOf(text);
    const usage = "code" in program && (await embed("python", program.code));
    if (!usage) return { uses: [], declarations: [], shapes: [] };
    const { uses, declarations, exports = [], shapes } = usage;
    const placed = new Set([...uses, ...declarations, ...exports, ...shapes.flatMap(({ members }) => members)]);
    for (const one of placed) if (one.line > 0) one.line = program.lineOf(one.line);
    return usage;
  },
};
