import type { CodeMap } from "./map.ts";
import type { Plugin } from "./plugin.ts";

/** How a format writes a comment: what opens one, such as `"#"`, or that and what closes it. `false` if it has none. */
export type CommentSyntax = string | readonly [open: string, close: string] | false;

export interface Output {
  name: string;
  /** A plain file name, for the maps' folder. */
  file: string;
  /** For the stamp that core puts on line 1. By default that is an HTML comment, and a `.json` file gets none. */
  comment?: CommentSyntax;
  /**
   * Returns text, or its UTF-8 bytes. A pure function of the map: it is not called again while the snapshot and the
   * config stay the same.
   */
  render(map: CodeMap): string | Uint8Array | Promise<string | Uint8Array>;
}

export function defineOutput(output: Output): Plugin {
  return { name: output.name, apply: (hooks) => hooks.outputs.tap(output.name, (add) => add(output)) };
}
