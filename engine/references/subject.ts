// What is asked about, and how a use's bindings relate to it.
import type { CodeSymbol, Declaration, MappedFile, Shape, Term, Use } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { type Lineage, lastName } from "./binder.ts";
import { declarationsOf } from "./declarations.ts";
import type { Evaluator } from "./evaluator.ts";
import { takes } from "./overloads.ts";
import { type Binding, type Context, type Declared, mayShareNamespace, named, type ShapeValue } from "./values.ts";

/** A symbol with its file. For a private member that the maps leave out, it is made up from the declaration. */
export interface Located {
  file: MappedFile;
  symbol: Readonly<CodeSymbol & { endLine: number }>;
  /** It was picked by its line, so its overloads are not meant. */
  isOneOverload?: boolean;
}

export type Verdict = "certain" | "uncertain" | undefined;

/** All that the types which declare a member inherit from. */
interface Ancestry {
  shapes: Set<Shape>;
  foreign: Set<string>;
  isCut: boolean;
  /** The members that it overrides or implements. */
  above: Map<Declaration, Declared>;
}

/** Any number of symbols of one name. They are judged together, so that each use is looked at once. */
export class Subject {
  readonly name: string;
  /** With overloads. Empty where only the map knows of it, as of a route. */
  readonly declarations = new Set<Declaration>();
  /** The types that declare it, each with its own declarations. */
  readonly owners = new Map<Shape, { owner: ShapeValue; declarations: Declaration[] }>();
  readonly #evaluator: Evaluator;
  /** The paths of the files that declare it outside any type. */
  readonly #homes = new Set<string>();
  readonly #languages = new Set<string | undefined>();
  readonly #arities = new Map<number | undefined, boolean>();
  #isOneOverload = false;
  #ancestry: Ancestry | undefined;

  static async of(evaluator: Evaluator, targets: readonly Located[]): Promise<Subject> {
    const subject = new Subject(evaluator, targets[0]?.symbol.name ?? "");
    for (const target of targets) await subject.#add(target, await evaluator.sources.open(target.file));
    return subject;
  }

  private constructor(evaluator: Evaluator, name: string) {
    this.#evaluator = evaluator;
    this.name = name;
  }

  async #add(target: Located, context: Context): Promise<void> {
    const { owners, declarations } = declarationsOf(target, context.source);
    for (const declaration of declarations) this.declarations.add(declaration);
    for (const term of owners) this.owners.set(term, { owner: { is: "shape", term, context }, declarations });
    this.#isOneOverload ||= target.isOneOverload === true;
    this.#languages.add(context.source.usage.language);
    if (owners.length > 0) return;
    this.#homes.add(target.file.path);
    // A function's body and its declaration in a header are one thing. Both are what its name means where it stands.
    if (declarations[0]?.value.is !== "function" || declarations[0].namespace === undefined) return;
    for (const part of await this.#evaluator.binder.bind({ is: "name", name: this.name, declarations }, context))
      if (part.to === "declaration") this.declarations.add(part.declaration);
  }

  /** The members that it overrides or implements. */
  async above(): Promise<Declared[]> {
    return [...(await this.#ancestors()).above.values()];
  }

  /** Whether a member of this type would override or implement it. */
  async isBelow(owner: ShapeValue, declaration: Declaration): Promise<boolean> {
    return this.#isInheritedBy(await this.#evaluator.binder.lineageOf(owner), declaration);
  }

  #isInheritedBy({ shapes: [own, ...ancestors] }: Lineage, declaration: Declaration): boolean {
    return ancestors.some(({ term }) => {
      const overridden = term === own?.term ? undefined : this.owners.get(term)?.declarations;
      return overridden !== undefined && couldOverride(declaration, overridden);
    });
  }

  /** Whether a use means it. `undefined` where the source binds the use to something else. */
  async judge(use: Use, context: Context): Promise<Verdict> {
    const { binder, budget } = this.#evaluator;
    const refusals = budget.refusals;
    const bindings = await binder.bind(use.term, context);
    // A name that one language cannot bind is no candidate for a symbol of another.
    const mayGuess = this.#languages.has(context.source.usage.language) || this.#languages.has(undefined);
    if (budget.refusals > refusals) return mayGuess ? "uncertain" : undefined;
    const declared = bindings.filter((one) => one.to === "declaration");
    const own = declared.filter(({ declaration }) => this.declarations.has(declaration));
    if (own.length > 0) {
      const mayBeOtherOverload = this.#isOneOverload && own.length < declared.length;
      const firm = declared.filter(({ isGuess }) => !isGuess);
      const isDoubtful = mayBeOtherOverload || own.every(({ isGuess }) => isGuess) || hasRival(firm);
      return isDoubtful ? "uncertain" : "certain";
    }
    if (use.name !== this.name || !mayGuess) return undefined;
    const byInheritance = this.owners.size > 0 ? await this.#judgeRelatives(declared) : undefined;
    if (byInheritance || use.isWeak) return byInheritance;
    for (const binding of bindings.length > 0 ? bindings : [{ to: "unknown" } as const]) {
      if (this.#mayBeTopLevel(binding, use, context) || (await this.#mayBeMember(binding, use))) return "uncertain";
    }
    return undefined;
  }

  /** A call of what it overrides runs it. A call of what overrides it may lead to it. */
  async #judgeRelatives(declared: Declared[]): Promise<Verdict> {
    if (declared.length === 0) return undefined;
    const { above, isCut } = await this.#ancestors();
    if (declared.some(({ declaration }) => above.has(declaration))) return "certain";
    for (const { owner, declaration } of declared) {
      const lineage = owner && (await this.#evaluator.binder.lineageOf(owner));
      if (lineage && (isCut || lineage.isCut || this.#isInheritedBy(lineage, declaration))) return "uncertain";
    }
    return undefined;
  }

  #mayBeTopLevel(binding: Binding, use: Use, { source: { file, usage } }: Context): boolean {
    if (this.#homes.size === 0) return false;
    // A global, or a name that a tool imports by itself.
    const isFree = binding.to === "value" && use.term.is === "name" && !use.term.declarations;
    if (isFree) return !usage.seesNeighbours;
    if (binding.to !== "unknown") return false;
    if (use.term.is === "name" || use.kind === "import") return true;
    // An unknown receiver could be the module itself only in a file that imports one of the repo's whole.
    return (
      file?.imports.some(({ path }) => this.#homes.has(path)) === true && file.specifiers.some(({ names }) => !names)
    );
  }

  async #mayBeMember(binding: Binding, use: Use): Promise<boolean> {
    if (this.owners.size === 0 || use.term.is === "name") return false;
    // Whatever the receiver is, a call means no field, and no method that takes another number of arguments.
    const arity = use.term.is === "member" ? use.term.arity : undefined;
    if (!this.#fitsArity(arity)) return false;
    if (binding.to === "foreign" && startsUndeclared(use.term)) return true;
    if (binding.to === "foreign") return (await this.#ancestors()).foreign.has(lastName(binding.owner));
    if (binding.to !== "missing") return binding.to === "unknown";
    // The member is likelier to be inherited from outside the repo, unless the code narrows the receiver to our type.
    return !binding.isOpen || (await this.#ancestors()).shapes.has(binding.receiver.term);
  }

  #fitsArity(arity: number | undefined): boolean {
    return remembered(this.#arities, arity, () =>
      [...this.declarations].some((one) => one.extends || takes(one, arity)),
    );
  }

  async #ancestors(): Promise<Ancestry> {
    if (this.#ancestry) return this.#ancestry;
    const ancestry: Ancestry = { shapes: new Set(), foreign: new Set(), isCut: false, above: new Map() };
    for (const { owner, declarations } of this.owners.values()) {
      const { shapes, foreign, isCut } = await this.#evaluator.binder.lineageOf(owner);
      ancestry.isCut ||= isCut;
      for (const name of foreign) ancestry.foreign.add(name);
      // A part may add to a library's type, as `impl From<Span> for Range` does.
      if (owner.term.partOf && owner.term.name) ancestry.foreign.add(owner.term.name);
      for (const { term } of shapes) ancestry.shapes.add(term);
      for (const base of shapes.slice(1).filter(({ context }) => context.source.file)) {
        for (const declaration of named(base.term.members, this.name)) {
          if (!couldOverride(declaration, declarations)) continue;
          ancestry.above.set(declaration, { to: "declaration", declaration, context: base.context, owner: base });
        }
      }
    }
    this.#ancestry = ancestry;
    return ancestry;
  }
}

/** What a language gives every file, besides the types, whose names have a capital. */
const GLOBALS = new Set(
  `console process module exports require document navigator location history localStorage sessionStorage performance crypto
  jest vi expect cy test it describe str bytes dict list set tuple int float object type bool string char long double
  decimal byte java javax org com net io std core alloc`.split(/\s+/),
);

/** Whether a term is a member of a variable that no reader declared. That is a gap in the reader, and no library. */
function startsUndeclared(term: Term): boolean {
  if (term.is !== "member" || term.of.is !== "name") return false;
  const { name, declarations, within } = term.of;
  return !declarations && !within && /^\p{Ll}/u.test(name) && !GLOBALS.has(name);
}

/** An overload that takes another number of arguments is a member of its own. */
function couldOverride({ value, isField }: Declaration, overloads: readonly Declaration[]): boolean {
  if (!isField !== !overloads[0]?.isField) return false;
  const most = value.is === "function" ? value.arity?.[1] : undefined;
  return most === undefined || overloads.some((own) => own.value.is !== "function" || own.value.arity?.[1] === most);
}

/** Two types of one name, from namespaces that the file uses both, or two extension methods that fit alike. */
function hasRival([first, ...others]: Declared[]): boolean {
  return others.some(
    ({ declaration, owner, receiver }) =>
      !mayShareNamespace(declaration, first?.declaration) || (receiver && owner?.term !== first?.owner?.term),
  );
}
