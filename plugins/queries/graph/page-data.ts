import type { GraphFile } from "./tree.ts";

export interface PageFile extends GraphFile {
  /** Its exported top-level symbols. */
  names: string[];
  packages: readonly string[];
  unresolved: readonly string[];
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
  outside: GraphFile[];
  /** The folders of which the page holds only a part, each with the number of files that it really has. */
  partFolders: [path: string, files: number][];
  /** For each cycle, in the order of their numbers, one real loop in it. Empty for a cycle that is not on the page. */
  loops: string[][];
}
