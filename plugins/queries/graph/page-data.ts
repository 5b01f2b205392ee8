import type { GraphFile } from "./tree.ts";

/** A file that imports a symbol, and the barrel that it takes it from, if any. Both are places in the list of files. */
export type Taker = [place: number, barrel?: number];

export interface PageFile extends GraphFile {
  /** Its exported top-level symbols. */
  names: string[];
  /** `takers[i]` import `names[i]`. */
  takers: Taker[][];
  /** How imports name it, where its path does not show that: `@shop/cart`. */
  aliases: string[];
  packages: readonly string[];
  unresolved: readonly string[];
  /** Its language, if cycles are not sought in that. */
  exemptAs?: string;
}

/** What `orch graph --html` embeds for the page's script. */
export interface PageData {
  title: string;
  /** The commit, and how far the files are from it. */
  state: string;
  files: PageFile[];
  /**
   * On a page for a part of the repo, the other files that its lists must name to be true: imports, importers, and
   * the rest of its cycles. Their places follow those of `files`.
   */
  outside: PageFile[];
  /** The folders of which the page holds only a part, each with the number of files that it really has. */
  partFolders: [path: string, files: number][];
}
