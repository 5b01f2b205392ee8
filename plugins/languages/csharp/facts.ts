// What extraction tells linking about a file. Long lists are strings joined by spaces, which decode quickly.

/**
 * A dotted name with no type arguments, only their count: "Outer`1.Inner". One that starts at `global::` starts
 * with a dot.
 */
export type Reference = string;

export interface Using {
  /** Empty for an alias of a tuple or of a built-in type. */
  target: Reference;
  alias?: string;
  isStatic?: boolean;
  isGlobal?: boolean;
  /** The other types that the target names, as `Key` in `List<Key>`. */
  within?: Reference[];
}

export interface Extension {
  name: string;
  /** What it extends: a reference, a keyword, `[]` for any array, or nothing where that may be anything. */
  receiver: string;
  /** The types of the other parameters. A property has none. */
  parameters?: string[];
  /** How many arguments a call needs, and how many it may have. */
  least: number;
  most: number;
  /** The first parameter's type, named as `receiver` is, or `*` for a type parameter. */
  first?: string;
  isGeneric?: boolean;
  isStatic?: boolean;
  isPrivate?: boolean;
  /** It returns the type that it extends. */
  isFluent?: boolean;
}

export interface TypeFacts {
  kind: string;
  /** `private` is for nested types, and `file` for those that no other file sees. */
  access: "public" | "internal" | "private" | "file";
  isPartial: boolean;
  /** A part that was read with some `#if` symbol defined. */
  isConditional?: boolean;
  /** It declares an implicit conversion. */
  converts?: boolean;
  bases: Reference[];
  /** Each is `NAME:FLAGS`, then `=` and its type where that is sure, which for a method ends in `CALL`. A public instance method adds `:` and its `shapeOf`. */
  members: string;
  extensions: Extension[];
}

/**
 * The flags of a member. One that is `namedAsType`, as in `Color Color`, does not hide that type. A `fluent` method
 * returns its own type.
 */
export const MEMBER = { static: 1, private: 2, namedAsType: 4, fluent: 8 } as const;

/** Equal for two methods that take the same arguments. */
export const shapeOf = (parameters: readonly string[], isGeneric = false): string =>
  `${isGeneric ? "<" : "("}${parameters.join()}`;

/** The first character of a use says how the name stood. A reference follows it, except after `access`. */
export const USE = {
  /** Where only a type can stand. */
  type: ":",
  attribute: "[",
  /** Where a type or a value can, as in a pattern or `nameof`. */
  either: "~",
  /** In an expression, where a type can only lead to its static members. */
  value: "=",
  /**
   * `NAME/COUNT/RECEIVER/FIRST`, after a dot. COUNT is of a call's arguments, followed by `<` if it gives types.
   * RECEIVER and FIRST are the types of the receiver and of the first argument, where the file spells them out.
   */
  access: ".",
} as const;

/** In such a type, leads the name of each member that was read or called on it. */
export const STEP = "|";
/** Ends a step that is a call. */
export const CALL = "(";
/** In place of an argument's type. */
export const LAMBDA = "=>";

/** The file itself, one segment of a namespace, or a type. */
export interface Scope {
  /** Its place in the list, or -1 for the file. A file has one such root for each way that its `#if`s were read. */
  parent: number;
  /** A generic type's ends in its arity: "List`1". */
  name: string;
  type?: TypeFacts;
  usings?: Using[];
  uses?: string;
}

export type Facts = Scope[];

/** Kept apart from the facts, so that linking can tell which files it needs without decoding the others. */
export interface Summary {
  /** Type names, and the entries of `DECLARES`. */
  declares: string;
  /** Holds every name on whose meaning the file's links depend. */
  mentions: string;
}

/** What leads the other entries of `Summary.declares`. */
export const DECLARES = { namespace: "#", namespaceEnd: "$", extension: ".", globalUsings: "*" } as const;

export const words = (list: string | undefined): string[] => (list ? list.split(" ") : []);

export function withoutArity(name: string): string {
  const mark = name.indexOf("`");
  return mark < 0 ? name : name.slice(0, mark);
}

export const qualify = (outer: string, name: string): string => (outer ? `${outer}.${name}` : name);

export const usingText = ({ target, within = [] }: Using): string => [target, ...within].join(" ");
