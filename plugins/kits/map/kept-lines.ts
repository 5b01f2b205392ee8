// For an output whose lines about a file depend on that file alone. They are cached with it, so a commit renders only
// the files that it changed.
import type { CodeMap, ExtractEvent, Hooks } from "orchestration-kit";

/** Later than any tap that changes the result, or the lines would disagree with the symbols that queries see. */
const STAGE = 1_000_000;

export function keepLines(hooks: Hooks, name: string, linesOf: (file: ExtractEvent) => string): void {
  hooks.extract.tap({ name, stage: STAGE }, (file) => file.keepBytes(name, Buffer.from(linesOf(file))));
}

export function keptLines(map: CodeMap, name: string, header: string): Uint8Array {
  const none = new Uint8Array();
  return Buffer.concat([Buffer.from(header), ...map.files.map((file) => file.keptBytes(name) ?? none)]);
}
