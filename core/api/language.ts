import type {
  CodeSymbol,
  Conventions,
  ExtractedFile,
  Import,
  Problem,
  RepoFiles,
  ResolvedImport,
  Target,
} from "./map.ts";
import type { Plugin } from "./plugin.ts";
import type { UsageReader } from "./usage.ts";

type Awaitable<Value> = Value | Promise<Value>;

export interface SourceFile {
  path: string;
  /** Decoded, with no byte order mark, and every line ending turned into `\n`. */
  text: string;
}

export interface EmbedOptions {
  /** The file's line on which the part starts. Defaults to 1. */
  line?: number;
  /** A file extension, such as `tsx`. The language sees the file's path with this added, as in `Cart.vue.tsx`. */
  dialect?: string;
}

/** What a language found in a part of another's file. Its lines are those of the whole file. */
export interface Embedded<Ast = unknown> {
  symbols: CodeSymbol[];
  /** Each is resolved by the language that found it, if `extract` returns it. */
  imports: Import[];
  /** A part that its language would skip has no symbols, and the reason is given here. */
  problems: Problem[];
  ast?: Ast;
}

/** What `extract` is given. */
export interface ExtractContext extends SourceFile {
  /** Runs another language, with its refinements, on a part of the file. That language's `link` gets the part's `data`. */
  embed<Ast = unknown>(language: string, text: string, options?: EmbedOptions): Promise<Embedded<Ast>>;
  /** Caches JSON apart from `data`, so that it can be read without decoding that. Read it back with `kept(name)`. */
  keep(name: string, data: unknown): void;
  /** The same for bytes. Read them back with `keptBytes(name)`. */
  keepBytes(name: string, data: Uint8Array): void;
  /**
   * Call it before native code that this text might crash. The file is first extracted in a process of its own, which
   * takes a tenth of a second. If that one dies, this throws, and the file is skipped until it changes.
   */
  rehearse(): void;
}

export interface Extraction<Data = unknown, Ast = unknown> {
  symbols: CodeSymbol[];
  imports?: Import[];
  /** JSON, cached with the file and handed to `link`. */
  data?: Data;
  /** Handed to `refine` and to `extract` taps, so that they need no second parse. Never cached. */
  ast?: Ast;
  /** Shown in the export. Defaults to the plugin's name. */
  language?: string;
  /** Defaults to whether a comment at the top says so. */
  generated?: boolean;
  /** Syntax errors: return them with whatever could be read, rather than throw. */
  problems?: Problem[];
}

/** Leaves a file out of the maps. `orch status` gives the reason. */
export interface Skip {
  skip: string;
}

export interface LinkContext<Data = unknown> extends RepoFiles {
  /**
   * All of this language's files, sorted by path. A file that embeds the language is among them, with only the
   * `specifiers` and the `data` that this language found in it.
   */
  readonly files: readonly ExtractedFile<Data>[];
  /** Whether any language maps this path, so that an import of it can be an edge. */
  isMapped(path: string): boolean;
  /**
   * Keeps JSON that was worked out from the repo's paths and texts, such as a parsed manifest, for as long as later
   * runs get `edits`. It must not depend on `files`, nor be changed afterwards.
   */
  remember<Value>(name: string, work: () => Value): Value;
  /**
   * Only for an `incremental` language. Set when all that `link` has asked of the repo would get the same answer as at
   * the last link. These edits, with `added` and `removed`, are then all that happened to its files.
   */
  readonly edits?: readonly { before: ExtractedFile<Data>; after: ExtractedFile<Data> }[];
  /** Beside `edits`. Empty unless `incremental` is `"paths"`. */
  readonly added?: readonly ExtractedFile<Data>[];
  readonly removed?: readonly ExtractedFile<Data>[];
}

export interface Language<Data = unknown, Ast = unknown> {
  name: string;
  /** Globs. Where two languages match a file, the one listed later in the config takes it. */
  files: string[];
  /** Also takes a file with no extension whose `#!` line names one of these programs. Leave out versions: `python`. */
  interpreters?: string[];
  /** Its files hold data on very long lines, as notebooks do. They would otherwise be skipped as minified. */
  hasLongLines?: boolean;
  /** A pure function of the path and the text: its result is cached. */
  extract(file: ExtractContext): Awaitable<Extraction<Data, Ast> | Skip>;
  /** Joins the `data` of two parts of one file. Without it, a file can embed only one part that has `data`. */
  mergeData?(earlier: Data, later: Data): Data;
  /** Resolves imports for the whole language at once, by importing path. */
  link?(context: LinkContext<Data>): Awaitable<ReadonlyMap<string, readonly ResolvedImport[]>>;
  /**
   * Gives `link` the `edits`, and lets it answer for the affected files alone: the others keep their links. Otherwise
   * each answer is whole, and a file that it leaves out has no links. With `"paths"`, it is also trusted with the
   * files that were `added` and `removed`.
   */
  incremental?: boolean | "paths";
  /**
   * A shorthand for `link`: the path or paths that one specifier means, or another target. `undefined` asks for the
   * default, by which a relative specifier is a path and any other is a package.
   */
  resolve?(specifier: string, from: string, repo: RepoFiles): string | readonly string[] | Target | undefined;
  /**
   * Loads the code that says how a file uses names, for `orch refs` and `orch trace`. Without it, whole words are
   * matched, and marked uncertain.
   */
  usage?(): Awaitable<UsageReader>;
  /** The encoding that a file without a byte order mark declares, as a `TextDecoder` label. */
  encoding?(bytes: Uint8Array): string | undefined;
  /** `false` where mutual use is normal, and so is no cycle. */
  cycles?: boolean;
  conventions?: Conventions;
  /** Files that `extract` depends on besides its code, such as a grammar. A change to one empties the cache. */
  assets?: (string | URL)[];
  /** See `Plugin.threads`. */
  threads?: boolean;
}

/** Adds to another language's result, in the same pass. */
export interface Refinement<Data = unknown, Ast = unknown> {
  name: string;
  extends: string;
  /** Globs that narrow the base language's files. For a new kind of file, define a language that uses `embed`. */
  files?: string[];
  /** Changes `result` in place, or returns a new one. */
  refine(
    file: SourceFile & { ast: Ast; result: Extraction<Data, Ast> },
    // biome-ignore lint/suspicious/noConfusingVoidType: `undefined` would reject a function with no return statement
  ): Awaitable<Extraction<Data, Ast> | void>;
  assets?: (string | URL)[];
  threads?: boolean;
}

export function defineLanguage<Data = unknown, Ast = unknown>(
  language: Language<Data, Ast> | Refinement<Data, Ast>,
): Plugin {
  return {
    name: language.name,
    threads: language.threads,
    apply: (hooks) => hooks.languages.tap(language.name, (add) => add(language as Language | Refinement)),
  };
}
