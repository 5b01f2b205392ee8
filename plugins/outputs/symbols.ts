import { defineOutput, definePlugin } from "orchestration-kit";
import {
  clipped,
  type FileContents,
  header,
  keepLines,
  keptLines,
  qualifiedName,
  quoted,
} from "orchestration-kit/kits";

const NAME = "symbols";
const MAX_NAME = 200;
const HEADER = header("One symbol per line: NAME KIND EXPORT PATH:LINE. A member's name starts with its parent's.");

/** `symbols.md`: where each name is declared. */
export const symbols = definePlugin({
  name: NAME,
  threads: true,
  provides: () => [
    defineOutput({
      name: NAME,
      file: "symbols.md",
      header: HEADER,
      section: (file) => keptLines(file, NAME, linesOf),
    }),
  ],
  apply: (hooks) => keepLines(hooks, NAME, linesOf),
});

function linesOf({ path, result }: FileContents): string {
  const file = quoted(path);
  let lines = "";
  for (const symbol of result.symbols) {
    const name = quoted(clipped(qualifiedName(symbol), MAX_NAME));
    lines += `${name} ${quoted(symbol.kind)} ${symbol.export} ${file}:${symbol.line}\n`;
  }
  return lines;
}
