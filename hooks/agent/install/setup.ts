// What a client supplies in order to be installed. Installing, uninstalling and checking are the same for all clients.
import type { Repo } from "../../../core/git/locate.ts";

/** Throughout this folder, a `repo` that is `undefined` means the user's own settings, which hold for every repo. */
export interface Setup {
  /** As in `orch install NAME`. */
  name: string;
  title: string;
  parts(repo: Repo | undefined): Part[];
  /** What the client will ask of the user before it runs what we registered. */
  trust(repo: Repo | undefined): string[];
  /** Settings of the user's that keep the client from running it, each with its remedy. */
  obstacles?(repo: Repo): string[];
}

/** The words that run `orch`. */
export type Program = readonly string[];

/** Something that we put in one of a client's files. Each function is given the file's text, and throws if it is bad. */
export interface Part {
  name: "hooks" | "MCP server" | "instructions" | "status line";
  file: string;
  /**
   * By default, a file that we create is personal, and one that was there is shared unless git ignores it. A personal
   * file names this machine's paths and is kept out of git. A shared one may be committed, so it names none.
   */
  audience?: "personal" | "shared";
  /** Set where the client cannot read this file if it starts with a byte order mark. */
  failsOnByteOrderMark?: boolean;
  /** What a new file starts as. */
  blank?: string;
  /** Replaces what any version of ours put there. Text that is up to date comes back as it is. */
  add(text: string, program: Program): string;
  remove(text: string): string;
  /** `undefined` if the part is not there, and empty if it runs nothing. */
  programIn(text: string): Program | undefined;
  /** Whether the user has written the like by hand, which then stays as it is. */
  isHandWritten?(text: string): boolean;
}
