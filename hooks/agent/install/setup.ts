// What a client supplies in order to be installed. Installing, uninstalling and checking are the same for all clients.
import type { Repo } from "../../../core/git/locate.ts";

/** Throughout this folder, a `repo` that is `undefined` means the user's own settings, which hold for every repo. */
export interface Setup {
  /** As in `orch install NAME`. */
  name: string;
  title: string;
  /** The flags that its install takes besides `--global`, each with its description. */
  flags?: Record<string, string>;
  /** @param flags Those that the user gave to an install. */
  parts(repo: Repo | undefined, flags?: Flags): Part[];
  /** What the user is told: what the client will ask before it runs what we registered, and what we cannot see of it. */
  trust(repo: Repo | undefined): string[];
  /** Settings of the user's that keep the client from running it, each with its remedy. */
  obstacles?(repo: Repo): string[];
  /** Runs each hook once, and returns their events. Throws if one fails. */
  verify?(): string[];
}

export type Flags = Readonly<Record<string, boolean>>;

/** The words that run `orch`. */
export type Program = readonly string[];

/** Something that we put in one of a client's files. Each function is given the file's text, and throws if it is bad. */
export interface Part {
  name: "hooks" | "MCP server" | "instructions" | "status line";
  file: string;
  /** The checkout that holds the file, where that may be another than the one in which the command runs. */
  checkout?: Repo;
  /**
   * Set for a file that no teammate would commit, which we hide from git. No other file is hidden, since a pull
   * overwrites a hidden file without a word, and with it whatever the user has added.
   */
  isPersonal?: boolean;
  /** Runs this, whoever may read the file. By default a file that git could commit names no path of this machine. */
  program?: Program;
  /** Set if the other parts work without it. A fault in its file is then reported, and does not stop them. */
  isOptional?: boolean;
  /** Set to keep a copy of the file from before each change. */
  isBackedUp?: boolean;
  /** Set where the client cannot read this file if it starts with a byte order mark. */
  failsOnByteOrderMark?: boolean;
  /** What a new file starts as. */
  blank?: string;
  /** Brings our entries up to date, and keeps what the user has set in them. Text that is up to date stays as it is. */
  add(text: string, program: Program): string;
  /** @param original The file as the install found it, for a part that took the place of something. */
  remove(text: string, original?: string): string;
  /** `undefined` if the part is not there, and empty if it runs nothing. */
  programIn(text: string): Program | undefined;
  /** Whether the user has written the like by hand, which then stays as it is. */
  isHandWritten?(text: string): boolean;
}
