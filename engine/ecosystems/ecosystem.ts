// The shape of a row in the table of ecosystems.
import type { ProjectFolder } from "./project-folder.ts";

/** A glob that a file of the project matches, such a file that holds certain text, or any other test. */
export type Condition = string | { file: string; holds: RegExp } | ((folder: ProjectFolder) => boolean);

export interface Choice<Value = string> {
  /** Any one of these will do. Without them, the choice always holds. */
  when?: Condition[];
  use: Value;
}

/** `testFile` has `{file}` or `{folder}` where the test's path goes. */
export type Job = "install" | "test" | "testFile" | "build" | "typecheck" | "lint";

/** A file that decides which tests run, or whether a failure counts. */
export interface TestSetting {
  /** Globs, which match in any folder. */
  files: string[];
  /** For JSON or TOML that also holds other things, such as dependencies: the dotted keys that decide. */
  keys?: string[];
  /** For any other file that also holds other things: the lines that decide. */
  lines?: RegExp;
}

export interface TestSyntax {
  /** The paths of files that may hold tests. */
  files: RegExp;
  /** The start of a test, which captures `name`. */
  declaration: RegExp;
  /** A line that keeps a test from running, or from failing. */
  skip: RegExp;
  /** Where a runner finds a test by what encloses it: that kind of suite, given the file's text up to the test. */
  suiteOf?(textBefore: string): string;
}

export interface Ecosystem {
  name: string;
  /** A folder is a project of this ecosystem if any one of these holds. */
  markers: Condition[];
  /** What `{word}` stands for in the commands. A command with a word that has no value is left out. */
  words?: Record<string, Choice[] | ((folder: ProjectFolder) => string | undefined)>;
  /** For each job, the first choice that holds is the command. An install must refuse a stale lock file if it can. */
  jobs: Partial<Record<Job, Choice[]>>;
  /** For a machine that lacks the program which a lock file names: words that start with it, and others that do. */
  standIns?: Record<string, string>;
  /** In a command line, a test runner whose name is not followed by `test`. */
  runners?: RegExp;
  /** Any one of these makes the projects below a folder its members, which its own install covers. */
  workspaces?: Condition[];
  /** The folders to run a job in, where one run at the top would leave some out. "." is the top. */
  modules?(folder: ProjectFolder): string[];
  /**
   * Whether a project's tests include those of one below it in the same ecosystem. Without this, they always do.
   * `script` is the text of the outer project's test script.
   */
  covers?(outer: ProjectFolder, inner: ProjectFolder, script: string): boolean;
  /** The first words of what an agent may run unasked, besides the jobs. Every choice that holds counts. */
  allowed: Choice<string[] | ((folder: ProjectFolder) => string[])>[];
  /** Globs for the files that say what is to be installed, and for those that pin it. */
  manifests?: string[];
  lockFiles?: string[];
  /** The names of ignored folders that tools fill, and can fill again. */
  caches?: string[];
  /** The file in which a project names its own commands, and how to read them from its text. */
  scripts?: { file: string; read(text: string): Record<string, string> };
  testSettings?: TestSetting[];
  testSyntax?: TestSyntax;
}

/** `under("go", "test, vet")` is `["go test", "go vet"]`. */
export const under = (program: string, words: string): string[] =>
  words.split(", ").map((word) => `${program} ${word}`);
