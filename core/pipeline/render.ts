import type { CodeMap } from "../api/map.ts";
import { messageOf } from "../errors.ts";
import type { Host } from "../host.ts";
import { isOutputName } from "./registries.ts";

/** Each output's text by file name. One that fails is left out, and so is removed rather than left stale. */
export async function renderMap(
  host: Host,
  map: CodeMap,
  warn: (message: string) => void,
): Promise<Map<string, string>> {
  const outputs = new Map<string, string>();
  for (const { item } of host.collect("outputs")) {
    try {
      outputs.set(item.file, await item.render(map));
    } catch (error) {
      warn(`${item.file}: plugin "${item.name}" failed: ${messageOf(error)}`);
    }
  }
  for (const failure of await host.fire("render", { map, outputs })) warn(failure);
  for (const [file, text] of outputs) {
    if (isOutputName(file) && typeof text === "string") continue;
    warn(`${file} was not written: an output needs a plain file name, and must return a string.`);
    outputs.delete(file);
  }
  return outputs;
}
