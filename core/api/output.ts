import type { CodeMap, MappedFile } from "./map.ts";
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

/** An output with a part for each file, in the order of their paths. A commit renders only the parts that it changes. */
export interface SectionedOutput extends Omit<Output, "render"> {
  /** Lines of comment. Spaces are added to the first, so that the stamp above it can change without moving the rest. */
  header: string;
  /** A pure function of this file, its edges included. */
  section(file: MappedFile): string | Uint8Array;
  /** What follows the last section. It is rendered every time. */
  footer?(map: CodeMap): string;
}

export function defineOutput(output: Output | SectionedOutput): Plugin {
  return { name: output.name, apply: (hooks) => hooks.outputs.tap(output.name, (add) => add(output)) };
}
