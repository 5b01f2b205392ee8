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
  /** For each cycle, in the order of their numbers, one real loop in it. */
  loops: string[][];
}
