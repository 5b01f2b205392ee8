/** What the pipeline knows about a repo. Paths are relative to its root, with forward slashes. */
import type { SourceFile } from "./language.ts";
import type { FileUsage } from "./usage.ts";

export type SymbolKind =
  | "component"
  | "hook"
  | "function"
  | "class"
  | "interface"
  | "type"
  | "enum"
  | "struct"
  | "record"
  | "delegate"
  | "constant"
  | "variable"
  | "method"
  | "property"
  | (string & {});

export type ExportType = "default" | "named" | "internal";

export interface CodeSymbol {
  /** Bare: `refresh`, not `AuthClient.refresh`. */
  name: string;
  /** The type that this is a member of. */
  parent?: string;
  kind: SymbolKind;
  /** Where the name stands, from 1. */
  line: number;
  /** The declaration's last line. Defaults to `line`. */
  endLine?: number;
  export: ExportType;
  /**
   * The declaration as the compaction prints it, a member's name qualified by its parent:
   * `async AuthClient.refresh(token: string): Promise<Session>`. Never a body or a value, which may be a secret.
   */
  signature: string;
  /** Printed after the signature, for facts that callers do not depend on, such as a component's hooks. */
  detail?: string;
  /** It has no line of its own in the outline and the compaction, where its parent's stands for it, as an enum's does. */
  folded?: boolean;
}

/** Only static imports make a cycle. */
export type ImportKind = "static" | "type" | "lazy";

export interface Import {
  /** As written in the source. */
  specifier: string;
  /** Defaults to `static`. */
  kind?: ImportKind;
  /** The names taken, as the target calls them; `default` is one. Absent when the whole module is taken. */
  names?: string[];
  /** The file passes these names on to its own importers. */
  reexport?: boolean;
  /** For a re-export that renames: the name given out → the name taken, or `*` for the whole module. */
  aliases?: Record<string, string>;
  /** The language that resolves it, where that is not the file's own. `embed` sets it. */
  language?: string;
  /** A tool or a framework makes it, and no compiler would see it: a bundler's alias, a glob, a module in a string. */
  inferred?: boolean;
}

/** Where an import leads. A `builtin` is part of the language's standard library; an `asset` is not source. */
export type Target =
  | { to: "file"; path: string }
  | { to: "package"; name: string }
  | { to: "builtin" | "asset" }
  /**
   * `sought` are the paths that would have answered, perhaps without an extension, so that a commit check can tell code
   * that is generated there. Where the language cannot know the whole path, it is a glob with a `*`.
   * The list is empty for a name that stands for no place in the repo, such as a bundler's virtual module.
   */
  | { to: "unresolved"; sought?: string[] };

export type ResolvedImport = Import & Target;

export interface Edge {
  path: string;
  kind: ImportKind;
  /** Set if every import behind it is inferred. */
  inferred?: true;
}

/** Something in a file that could not be read. The rest of the file is still mapped. */
export interface Problem {
  message: string;
  line?: number;
}

/** What is customary in a language's repos. Patterns are tested against paths, and must not have the `g` flag. */
export interface Conventions {
  /** Test files, besides those of any language: in a folder such as `tests/`, or named like `a.test.x` or `a_test.x`. */
  tests?: RegExp;
  /** Whether a test file can be run, unlike a helper. By default, whether it is named like `a.test.x` or `test_a.x`. */
  runsAsTest?(path: string, text: () => string): boolean;
  /** Whether a symbol of a source file is a test or holds some, as Rust's `mod tests` does. */
  holdsTests?(symbol: CodeSymbol): boolean;
  /** `false` where a `test` folder below the root is more often a library for writing tests, as `django/test` is. */
  nestedTestFolders?: boolean;
  /** Files that hold settings, besides those of any language: dot files, and names like `a.config.x`. */
  configs?: RegExp;
  /** Files that start a program, wherever they are. */
  programs?: RegExp;
  /** Names of the files that mark a package's folder. */
  manifests?: string[];
  /** The entry points that a manifest names, relative to its folder. */
  declaredEntries?(manifestText: string): string[];
  /** A package's front files, by their path within it, besides `index`, `main`, `cli`, `app` and `server`. */
  frontFiles?: RegExp;
  /** Folders of build output. No language's files in them are mapped, unless `include` names the folder. */
  buildFolders?: string[];
  /** Names of the members that run when their type is instantiated, besides `constructor` and the type's name. */
  constructors?: string[];
  /** Replacements that shorten a signature in the outline, by dropping words that a reader supplies. */
  trims?: [pattern: RegExp, replacement: string][];
}

/** One file after extraction. Its larger fields are decoded from the cache when first read. */
export interface ExtractedFile<Data = unknown> {
  readonly path: string;
  /** Changes whenever the content does. */
  readonly id: string;
  /** The language plugin that took the file. */
  readonly plugin: string;
  readonly language: string;
  readonly generated: boolean;
  /** It is a test or serves tests, to judge by its path and the config. */
  readonly test: boolean;
  /** It holds settings, to judge by its path. */
  readonly config: boolean;
  /** The conventions of the language that took the file. */
  readonly conventions: Conventions;
  readonly problems: readonly Problem[];
  readonly symbols: readonly Readonly<CodeSymbol & { endLine: number }>[];
  /** A `link` tap changes its symbols, so what was kept at extraction may not agree with them. */
  readonly revised: boolean;
  /** The imports as written. */
  readonly specifiers: readonly Import[];
  /** What the language's `extract` returned as `data`. */
  readonly data: Data;
  /** What an `extract` tap stored under this name with `keep`. */
  kept<Value>(name: string): Value | undefined;
  /**
   * What it stored with `keepBytes`: a view of the cache, which must not be changed. Where every file keeps 32-bit
   * numbers under this name, the view is aligned for them.
   */
  keptBytes(name: string): Uint8Array | undefined;
}

export interface MappedFile extends ExtractedFile {
  /** One edge per file, sorted by path. */
  readonly imports: readonly Edge[];
  readonly importedBy: readonly Edge[];
  readonly packages: readonly string[];
  readonly unresolved: readonly string[];
}

export interface SkippedFile {
  path: string;
  reason: string;
}

/** Every file of a snapshot, source or not. */
export interface RepoFiles {
  /** Only while linking: tells the user, once, of a manifest that cannot be parsed. */
  warn?(message: string): void;
  /** Sorted. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  /** Whether any file lies in or below a folder, which is given with a slash at its end. */
  hasFolder(folder: string): boolean;
  /**
   * The paths that match, sorted. The pattern must not have the `g` flag. In `link`, prefer this to `paths`: a language
   * that reads those is linked afresh whenever any path comes or goes.
   */
  matching(pattern: RegExp): string[];
  /** The snapshot's text, which may not be the text on disk. */
  read(path: string): string | undefined;
}

/** A file's text as it may be printed. */
export interface ShownText {
  /** With `…` for each secret. Empty for a file that is withheld, or is not there. */
  readonly lines: readonly string[];
  /** The numbers, from 1, of the lines that hold such a mask, and so are not as they are in the file. */
  readonly masked: ReadonlySet<number>;
}

/** The text files that no language takes. Lock files, dependencies and what the config excludes are not among them. */
export interface TextFiles {
  /** Sorted. They are judged by their paths alone. */
  readonly paths: readonly string[];
  /** Reads some of `paths` at once, and leaves out those that are binary, minified or over 1 MB. */
  read(paths: readonly string[]): SourceFile[];
  /** Leaves out paths whose text surely has none of the words in any case, in much less time than reading them takes. */
  mayHold(paths: readonly string[], words: readonly string[]): readonly string[];
}

/** Depends only on the snapshot and the config, so that the same input always renders the same bytes. */
export interface CodeMap {
  /** Sorted by path. */
  readonly files: readonly MappedFile[];
  file(path: string): MappedFile | undefined;
  /** Each group of files that reach each other through static imports. */
  readonly cycles: readonly (readonly string[])[];
  /** `false` for a file whose language has `cycles: false`. It is then in none of `cycles`, whatever it imports. */
  seeksCycles(file: ExtractedFile): boolean;
  readonly skipped: readonly SkippedFile[];
  /** As `importedBy`, and also for a file that was skipped. */
  importersOf(path: string): readonly Edge[];
  readonly repo: RepoFiles;
  readonly texts: TextFiles;
  /** Take every line that you print from here, and not from `repo.read`. */
  show(path: string): ShownText;
  /** How many source and text files this map lacks because the agent that asked may not read them. Outputs always get 0. */
  readonly withheld: number;
  /** How each import resolved, by importing file. This links afresh, so prefer `imports` where edges will do. */
  resolutions(): Promise<ReadonlyMap<string, readonly ResolvedImport[]>>;
  /** The same for one file, which is much less work. */
  resolutionsOf(path: string): Promise<readonly ResolvedImport[]>;
  /** How a file uses names, with its language's library. `undefined` where its language cannot say. */
  usageOf(path: string): Promise<FileUsage | undefined>;
}

/** A map, and where it stands in history. */
export interface RepoMap extends CodeMap {
  readonly commit: string | null;
  /** How many mapped files differ from that commit's. */
  readonly uncommitted: number;
}
