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

type Awaitable<Value> = Value | Promise<Value>;

export interface SourceFile {
  path: string;
  /** Decoded, with no byte order mark, and every line ending turned into `\n`. */
  text: string;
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
  /** All of this language's files, sorted by path. */
  readonly files: readonly ExtractedFile<Data>[];
  /**
   * Set when these edits are all that happened since the last link: no path came or went, and nothing that `link`
   * has `read` differs. It may then answer for the affected files alone; the others keep their links.
   */
  readonly edits?: readonly { before: ExtractedFile<Data>; after: ExtractedFile<Data> }[];
}

export interface Language<Data = unknown, Ast = unknown> {
  name: string;
  /** Globs. Where two languages match a file, the one listed later in the config takes it. */
  files: string[];
  /** A pure function of the path and the text: its result is cached. */
  extract(file: SourceFile): Awaitable<Extraction<Data, Ast> | Skip>;
  /** Resolves imports for the whole language at once, by importing path. */
  link?(context: LinkContext<Data>): Awaitable<ReadonlyMap<string, readonly ResolvedImport[]>>;
  /**
   * A shorthand for `link`: the path or paths that one specifier means, or another target. `undefined` asks for the
   * default, by which a relative specifier is a path and any other is a package.
   */
  resolve?(specifier: string, from: string, repo: RepoFiles): string | readonly string[] | Target | undefined;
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
  /** Globs that narrow the base language's files. */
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
