// How a language says which names a file uses, and what the source tells of each. It looks at one file only, and leaves
// the rest to a resolver that all languages share.
import type { EmbedOptions, SourceFile } from "./language.ts";
import type { CodeSymbol } from "./map.ts";

/**
 * What an expression or a type stands for, as far as one file can say. A type and a value of that type are the same
 * thing here, as are a class and its instances: all that matters is which members they have. Terms may share parts and
 * form loops.
 */
export type Term = NameTerm | MemberTerm | CallTerm | FunctionTerm | Shape | TypeVariable | OtherTerm;

export interface NameTerm {
  is: "name";
  name: string;
  /** What it means in this file. Without them, the resolver looks beyond the file. */
  declarations?: Declaration[];
  /** The type whose members it may mean without a receiver, in a language that allows that. */
  within?: Shape;
  /** Only a type can stand here. */
  isType?: boolean;
  /** How many type arguments it has, in a language where that tells types apart. */
  typeArity?: number;
  /** The member that is taken from it. Where a property bears its type's name, a static one means the type. */
  before?: string;
  /** How many arguments it is called with, which tells overloads apart. */
  arity?: number;
}

export interface MemberTerm {
  is: "member";
  of: Term;
  name: string;
  arity?: number;
}

export interface CallTerm {
  is: "call";
  of: Term;
  arguments: Term[];
}

export interface FunctionTerm {
  is: "function";
  parameters: Term[];
  returns: Term;
  variables?: TypeVariable[];
  /** The fewest and the most arguments that it takes, in a language with overloads. */
  arity?: [least: number, most: number];
  /** The types of its parameters and results as text, in a language where equal ones make a type implement an interface. */
  spelled?: string[];
}

/** A class, an interface, an enum, a namespace or an object literal. */
export interface Shape {
  is: "shape";
  name?: string;
  members: Declaration[];
  /** All that it extends, implements or spreads. */
  bases: Term[];
  variables?: TypeVariable[];
  /** The type that it is nested in. */
  outer?: Shape;
  /** The parameters of its constructor. */
  creates?: FunctionTerm;
  /** It adds its members and bases to this type, whose name it bears, as Rust's `impl` and Go's methods do. */
  partOf?: Term;
  /** Such parts of it may stand in any file. */
  hasParts?: boolean;
}

/** A type parameter. It is known by its identity, so each declaration makes one and all its uses share it. */
export interface TypeVariable {
  is: "variable";
  bound?: Term;
}

export type OtherTerm =
  /** The module that one of the file's imports leads to, or else the file at the path `beside` from there. */
  | { is: "module"; specifier: string; beside?: string }
  /** Any of these, as with a union. With none, it is a value that has no members, such as `null`. */
  | { is: "either"; of: Term[] }
  /** The first of these about which anything is known. */
  | { is: "first"; of: Term[] }
  /**
   * `of`, with these in place of its type parameters. The members of a type from outside the repo are taken to hold
   * nothing of the repo's, unless it stands in one of these, even with no arguments.
   */
  | { is: "generic"; of: Term; arguments: Term[] }
  /** A type alias that has type parameters. */
  | { is: "alias"; of: Term; variables: TypeVariable[] }
  /** What a function takes in this place. */
  | { is: "parameter"; of: Term; at: number }
  /** What a call expects of one of its arguments, given the others. */
  | { is: "expected"; call: CallTerm; at: number }
  | { is: "unknown" };

export interface Declaration {
  name: string;
  /** Where the name stands, as in its symbol. */
  line: number;
  value: Term;
  /** It only gives another name to `value`, as an import does. */
  isAlias?: boolean;
  /** It is made by an assignment, so it is the same member as any of that name that a base has. */
  isImplied?: boolean;
  isStatic?: boolean;
  /** A call never means it, though a method may share its name. */
  isField?: boolean;
  /** Another way to write its name, as `[Route]` is for `RouteAttribute`. */
  alsoSpelled?: string;
  /** For an extension method: the type whose values it can be called on. */
  extends?: Term;
  /** The namespace or package of a top-level declaration, in a language whose code names those. */
  namespace?: string;
}

/** A function that is passed as a value is read. A re-export is an import. */
export type UseKind = "call" | "read" | "write" | "type" | "import";

export interface Use {
  /** As it is spelled in the source. */
  name: string;
  line: number;
  kind: UseKind;
  term: Term;
  /** For an import or an export that renames: the new name. */
  as?: string;
  /** It may as well mean nothing, like a keyword argument. So it is listed only where it can be bound. */
  isWeak?: boolean;
  /** The name stands in a string, as in `getattr(a, "b")`, so the use is never certain. */
  isQuoted?: boolean;
}

export interface Usage {
  /** In the order of their lines. Uses of locals are left out. */
  uses: Use[];
  /** The name of each such local, with the lines that declare or use it. */
  locals?: { name: string; lines: number[] }[];
  /** What the file declares or imports outside any function. */
  declarations: Declaration[];
  /** What importers can take, where that is not simply all of the above. */
  exports?: Declaration[];
  /** Modules and other terms whose members the file passes on, as `export *` does. */
  passesOn?: Term[];
  /** Terms whose members the file can use by their bare names, as after `from a import *`. */
  opens?: Term[];
  /** What the module is when it is used as a value, as after `module.exports = main`. */
  value?: Term;
  /** Every shape that has members, wherever it is declared. */
  shapes: Shape[];
  /** A name can mean a declaration of any file that this one has an edge to, with no import to say so. */
  seesNeighbours?: boolean;
  /** A type implements each interface whose members its parts have, without saying so. */
  hasImplicitInterfaces?: boolean;
  /** The namespaces that the file stands in or opens. Of two neighbours with one name, that in one of these is meant. */
  namespaces?: string[];
  /** The language whose `library` applies. Defaults to the one that took the file. */
  language?: string;
}

export interface UsageFile extends SourceFile {
  symbols: readonly CodeSymbol[];
  /** The text is a part that another language handed over, and not a file that `extract` has already been through. */
  isEmbedded: boolean;
  /** Reads text in another language, which should have the file's own lines. */
  embed(language: string, text: string, options?: Pick<EmbedOptions, "dialect">): Promise<Usage | undefined>;
}

export interface UsageReader {
  /** A pure function of the file: its result is cached. It runs only for files that a query needs. */
  read(file: UsageFile): Usage | Promise<Usage>;
  /**
   * Declarations, in the language itself, for the library types that carry the repo's own: lists, maps, promises. A name
   * that the repo does not declare is looked up here.
   */
  library?: SourceFile;
}

/** A `Usage` as queries get it. */
export interface FileUsage {
  usage: Omit<Usage, "uses">;
  /** The usage of its language's `library`. */
  library?: Omit<Usage, "uses">;
  /** The uses that are spelled so. */
  usesOf(name: string): Use[];
  /** The uses in a range of lines. */
  usesIn(first: number, last: number): Use[];
}
