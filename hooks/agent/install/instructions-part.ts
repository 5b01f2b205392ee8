import { attempt } from "../../../core/files.ts";
import { readExactly } from "./files.ts";
import type { Part } from "./setup.ts";
import { MarkedBlock } from "./text.ts";

const INSTRUCTIONS = [
  "## Finding code",
  "",
  "Ask the `orch` tools before you search or read source (without MCP, run them as `orch context` and so on).",
  "`context` takes the task in plain words, or names, and prints the code itself. `refs` lists every use of a",
  'symbol, and `trace` what it calls. After a change, call `impact` with `since: "HEAD"` and `tests: true`.',
];

/** A block in a file of standing instructions. It is marked for its client, since people link such files together. */
export function instructionsPart(client: string, file: string): Part {
  const block = new MarkedBlock(`<!-- orch install ${client} -->`, `<!-- end of orch install ${client} -->`);
  return {
    name: "instructions",
    file,
    add: (text) => block.put(text, INSTRUCTIONS),
    remove: (text) => block.remove(text),
    programIn: (text) => (block.isIn(text) ? [] : undefined),
  };
}

export function holdsOnlyInstructions(client: string, file: string): boolean {
  const text = attempt(() => readExactly(file));
  return Boolean(text) && attempt(() => instructionsPart(client, file).remove(text ?? "")) === "";
}
