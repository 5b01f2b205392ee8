// For an output whose lines about a file depend on that file alone. They are cached with it, so a first run renders
// them on every thread, and a later one need not decode the file's symbols.
import type { CodeSymbol, ExtractEvent, Hooks, Import, MappedFile } from "orchestration-kit";

/** Later than any tap that changes the result, or the lines would disagree with the symbols that queries see. */
const STAGE = 1_000_000;

export function keepLines(hooks: Hooks, name: string, linesOf: (file: ExtractEvent) => string): void {
  hooks.extract.tap({ name, stage: STAGE }, (file) => file.keepBytes(name, Buffer.from(linesOf(file))));
}

/** What lines can be made from at either time: when a file is extracted, or after its symbols were revised. */
export interface FileContents {
  path: string;
  result: { symbols: readonly CodeSymbol[]; imports?: readonly Import[]; generated?: boolean };
}

/** A file's section. `linesOf` renders afresh the few files whose symbols depend on other files, such as by routes. */
export function keptLines(
  file: MappedFile,
  name: string,
  linesOf: (file: FileContents) => string,
): Uint8Array | string {
  if (!file.revised) return file.keptBytes(name) ?? "";
  const { path, symbols, specifiers, generated } = file;
  return linesOf({ path, result: { symbols, imports: specifiers, generated } });
}
