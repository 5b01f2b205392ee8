import type { CodeMap } from "./map.ts";
import type { Plugin } from "./plugin.ts";

export interface Output {
  name: string;
  /** A plain file name, for the maps' folder. Unless it ends in `.json`, core puts the stamp on line 1. */
  file: string;
  /**
   * Returns text, or its UTF-8 bytes. A pure function of the map: it is not called again while the snapshot and the
   * config stay the same.
   */
  render(map: CodeMap): string | Uint8Array | Promise<string | Uint8Array>;
}

export function defineOutput(output: Output): Plugin {
  return { name: output.name, apply: (hooks) => hooks.outputs.tap(output.name, (add) => add(output)) };
}
