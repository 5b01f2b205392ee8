import type { CodeMap } from "../../api/map.ts";
import { messageOf } from "../../errors.ts";
import type { Host } from "../../host.ts";
import { isOutputName } from "../registries.ts";

/** By file name. Bytes stay bytes unless someone asks for text, since decoding megabytes would slow every commit. */
export type Rendered = Map<string, string | Uint8Array>;

export function asText(rendered: Rendered): Map<string, string> {
  const decoded = (content: string | Uint8Array) =>
    content instanceof Uint8Array ? Buffer.from(content).toString() : content;
  return new Map([...rendered].map(([file, content]) => [file, decoded(content)]));
}

/** An output that fails is left out, and so its file is removed rather than left stale. */
export async function renderMap(host: Host, map: CodeMap, warn: (message: string) => void): Promise<Rendered> {
  let rendered: Rendered = new Map();
  for (const { item } of host.collect("outputs")) {
    try {
      rendered.set(item.file, await item.render(map));
    } catch (error) {
      warn(`${item.file}: plugin "${item.name}" failed: ${messageOf(error)}`);
    }
  }
  if (host.tappers("render").length > 0) {
    const outputs = asText(rendered);
    for (const failure of await host.fire("render", { map, outputs })) warn(failure);
    rendered = outputs;
  }
  for (const [file, content] of rendered) {
    if (isOutputName(file) && (typeof content === "string" || content instanceof Uint8Array)) continue;
    warn(`${file} was not written: an output needs a plain file name, and must return a string.`);
    rendered.delete(file);
  }
  return rendered;
}
