// What terms come to, once the resolver has followed them across files.
import type { Declaration, FileUsage, FunctionTerm, MappedFile, Shape, Term, TypeVariable } from "orchestration-kit";
import { groupBy, remembered } from "orchestration-kit";

/** A file that has been read, or a language's library, which has no `file`. */
export interface Source extends Omit<FileUsage, "library"> {
  file?: MappedFile;
  /** The library of its language. */
  library?: Context;
}

/** A type argument. It is worked out only if it is needed, which most never are. */
export type Argument = () => Promise<Value[]>;

/** Where a term is evaluated: its file, and what the type parameters around it stand for. */
export class Context {
  readonly source: Source;
  readonly known = new Map<Term, Value[]>();
  readonly #arguments: ReadonlyMap<TypeVariable, Argument>;

  constructor(source: Source, typeArguments: ReadonlyMap<TypeVariable, Argument> = new Map()) {
    this.source = source;
    this.#arguments = typeArguments;
  }

  argumentFor(variable: TypeVariable): Argument | undefined {
    return this.#arguments.get(variable);
  }

  with(typeArguments: (readonly [TypeVariable, Argument])[]): Context {
    return typeArguments.length === 0
      ? this
      : new Context(this.source, new Map([...this.#arguments, ...typeArguments]));
  }
}

export interface Closure<Kind extends Term> {
  is: Kind["is"];
  term: Kind;
  context: Context;
}

export type ShapeValue = Closure<Shape>;
export type FunctionValue = Closure<FunctionTerm> & {
  /** For an extension method: what it was called on, which is its first argument. */
  receiver?: Value[];
};

export type Value =
  | ShapeValue
  | FunctionValue
  | Closure<Extract<Term, { is: "alias" }>>
  | { is: "module"; path: string }
  /**
   * Declared outside the repo, under this dotted name, unless that is one of the repo's namespaces. The members of an
   * open one, such as a generic container, may hold the repo's own values.
   */
  | { is: "foreign"; name: string; isOpen?: boolean }
  | { is: "unknown" };

export const UNKNOWN_VALUE: Value[] = [{ is: "unknown" }];

/** One thing that a name or a member may be bound to. */
export type Binding =
  | Declared
  | { to: "value"; values: Value[] }
  /** A member of something from outside the repo, which is called `owner` there. */
  | { to: "foreign"; owner: string; name: string; isOpen?: boolean }
  /** The receiver's type is known and has no such member, as where the code narrows that type first. */
  | { to: "missing"; receiver: ShapeValue; isOpen: boolean }
  | { to: "unknown" };

export interface Declared {
  to: "declaration";
  declaration: Declaration;
  context: Context;
  owner?: ShapeValue;
  /** Set for an extension method. */
  receiver?: Value[];
  /** An extension method that fits by its name alone. */
  isGuess?: boolean;
}

export const UNBOUND: Binding[] = [{ to: "unknown" }];

export const isKnown = (values: readonly Value[]): boolean => values.some(({ is }) => is !== "unknown");

const MAX_ALTERNATIVES = 40;

/** Each value once. Past a limit, the others count as unknown. */
export function distinct(values: Value[]): Value[] {
  if (values.length < 2) return values;
  const isSame = (a: Value, b: Value) =>
    "term" in a && "term" in b
      ? a.term === b.term && a.context === b.context
      : a.is === b.is && (a as { name?: string }).name === (b as { name?: string }).name && a.is !== "module";
  const kept: Value[] = [];
  for (const value of values) {
    if (kept.length === MAX_ALTERNATIVES) return [...kept, ...UNKNOWN_VALUE];
    if (!kept.some((other) => isSame(value, other))) kept.push(value);
  }
  return kept;
}

/** `flatMap` for steps that wait. They run in turn, since the resolver tells a loop by what is in progress. */
export async function collect<Item, Result>(
  items: Iterable<Item>,
  step: (item: Item) => Result[] | Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) for (const result of await step(item)) results.push(result);
  return results;
}

interface Named {
  name?: string;
}

const indexes = new WeakMap<readonly Named[], Map<string | undefined, Named[]>>();
const SHORT_LIST = 12;

/** The declarations or symbols in a list that have a name. The list must not change afterwards. */
export function named<Item extends Named>(list: readonly Item[], name: string): Item[] {
  if (list.length <= SHORT_LIST) return list.filter((one) => one.name === name);
  return (remembered(indexes, list, () => groupBy(list, (one) => one.name)).get(name) ?? []) as Item[];
}

/** A file that takes its namespace from its project, as a Razor file does, gives none, and may be in any. */
export const mayShareNamespace = (a: Declaration, b: Declaration | undefined): boolean =>
  a.namespace === undefined || b?.namespace === undefined || a.namespace === b.namespace;
