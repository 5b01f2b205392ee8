// For an output whose lines about a file depend on that file alone. They are cached with it, so a commit renders only
// the files that it changed.
import type { CodeMap, CodeSymbol, ExtractEvent, Hooks, Import, MappedFile } from "orchestration-kit";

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

/** `linesOf` renders afresh the few files whose symbols depend on other files, such as those with routes. */
export function keptLines(
  map: CodeMap,
  name: string,
  header: string,
  linesOf?: (file: FileContents) => string,
): Uint8Array {
  const none = new Uint8Array();
  const bytesOf = (file: MappedFile) => {
    if (!linesOf || !file.revised) return file.keptBytes(name) ?? none;
    const { path, symbols, specifiers, generated } = file;
    return Buffer.from(linesOf({ path, result: { symbols, imports: specifiers, generated } }));
  };
  return Buffer.concat([Buffer.from(header), ...map.files.map(bytesOf)]);
}
