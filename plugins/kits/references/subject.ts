// What is asked about, and how a use's bindings relate to it.
import type { CodeSymbol, Declaration, MappedFile, Shape, Use } from "orchestration-kit";
import { type Lineage, lastName } from "./binder.ts";
import type { Evaluator } from "./evaluator.ts";
import {
  type Binding,
  type Context,
  collect,
  type Declared,
  mayShareNamespace,
  named,
  type ShapeValue,
} from "./values.ts";

/** A symbol with its file. For a private member that the maps leave out, it is made up from the declaration. */
export interface Located {
  file: MappedFile;
  symbol: Readonly<CodeSymbol & { endLine: number }>;
}

export type Verdict = "certain" | "uncertain" | undefined;

export class Subject {
  readonly name: string;
  readonly context: Context;
  /** With its overloads. Empty where only the map knows of it, as of a route. */
  readonly declarations: Declaration[];
  /** The types that declare it. */
  readonly owners: ShapeValue[];
  readonly #evaluator: Evaluator;
  readonly #lines: ReadonlySet<number>;
  #lineages: Lineage[] | undefined;
  #above: Declared[] | undefined;

  static async of(evaluator: Evaluator, { file, symbol }: Located): Promise<Subject> {
    return new Subject(evaluator, await evaluator.sources.open(file), { file, symbol });
  }

  private constructor(evaluator: Evaluator, context: Context, { file, symbol }: Located) {
    const { name, parent, line } = symbol;
    const { usage } = context.source;
    const namesakes = file.symbols.filter((one) => one.name === name && one.parent === parent);
    const lines = new Set([line, ...namesakes.map((one) => one.line)]);
    const holdsIt = (list: readonly Declaration[]) =>
      named(list, name).some((one) => lines.has(one.line) && !one.isAlias);
    const owners = parent === undefined ? [] : usage.shapes.filter(({ members }) => holdsIt(members));
    // A default export without a name has its symbol on the line of `export default`.
    const locals = context.source
      .usesOf(name)
      .flatMap(({ term }) =>
        term.is === "name" && term.name === name && term.declarations ? [term.declarations] : [],
      );
    const lists =
      owners.length > 0
        ? owners.map(({ members }) => members)
        : [usage.declarations, usage.exports ?? [], ...new Set(locals)].filter(holdsIt);

    this.name = name;
    this.context = context;
    const declarations = [...new Set(lists.flatMap((list) => named(list, name)))].filter(({ isAlias }) => !isAlias);
    // A field and a method of one name are no overloads of each other.
    const { isField } = declarations.find((one) => one.line === line) ?? {};
    this.declarations = declarations.filter((one) => one.isField === isField);
    this.owners = owners.map((term) => ({ is: "shape", term, context }));
    this.#evaluator = evaluator;
    this.#lines = lines;
  }

  /** The members that it overrides or implements. */
  async above(): Promise<Declared[]> {
    const ancestors = (await this.#lineagesOf()).flatMap(({ shapes }) => shapes.slice(1));
    this.#above ??= ancestors.flatMap((owner) =>
      named(owner.term.members, this.name)
        .filter((declaration) => owner.context.source.file && this.#couldOverride(declaration))
        .map((declaration): Declared => ({ to: "declaration", declaration, context: owner.context, owner })),
    );
    return this.#above;
  }

  /** Whether a member of this type would override or implement it. */
  async isBelow(owner: ShapeValue, declaration: Declaration): Promise<boolean> {
    if (this.owners.length === 0 || this.#isOwner(owner.term) || !this.#couldOverride(declaration)) return false;
    return (await this.#evaluator.binder.lineageOf(owner)).shapes.some(({ term }) => this.#isOwner(term));
  }

  /** Whether a use means it. `undefined` where the source binds the use to something else. */
  async judge(use: Use, context: Context): Promise<Verdict> {
    const bindings = await this.#evaluator.binder.bind(use.term, context);
    const declared = bindings.filter((one) => one.to === "declaration");
    const own = declared.filter((one) => this.#isOwn(one));
    if (own.length > 0)
      return own.every(({ isGuess }) => isGuess) || hasRival(declared.filter(({ isGuess }) => !isGuess))
        ? "uncertain"
        : "certain";
    if (use.name !== this.name) return undefined;
    if (this.owners.length > 0 && declared.length > 0) {
      const above = await this.above();
      if (declared.some(({ declaration }) => above.some((one) => one.declaration === declaration))) return "certain";
      for (const { owner, declaration } of declared)
        if (owner && (await this.isBelow(owner, declaration))) return "uncertain";
    }
    if (use.isWeak) return undefined;
    if (bindings.length === 0)
      return this.#mayBe({ to: "unknown" }, use, context).then((may) => (may ? "uncertain" : undefined));
    for (const binding of bindings) if (await this.#mayBe(binding, use, context)) return "uncertain";
    return undefined;
  }

  /** Whether a binding leaves it open that the use means it. */
  async #mayBe(binding: Binding, use: Use, context: Context): Promise<boolean> {
    const isBare = use.term.is === "name";
    if (this.owners.length === 0) {
      // A global, or a name that a tool imports by itself.
      const isFree = binding.to === "value" && use.term.is === "name" && !use.term.declarations;
      if (isFree) return !context.source.usage.seesNeighbours;
      // An unknown receiver could be the module itself only in a file that imports one of the repo's whole.
      return binding.to === "unknown" && (isBare || use.kind === "import" || this.#takesWholeModule(context));
    }
    if (isBare) return false;
    if (binding.to === "foreign")
      return (await this.#lineagesOf()).some(({ foreign }) => foreign.includes(lastName(binding.owner)));
    if (binding.to !== "missing") return binding.to === "unknown";
    if (!binding.isOpen) return true;
    // The member is likelier to be inherited from outside the repo, unless the code narrows the receiver to our type.
    return (await this.#lineagesOf()).some(({ shapes }) => shapes.some(({ term }) => term === binding.receiver.term));
  }

  #takesWholeModule({ source: { file } }: Context): boolean {
    const home = this.context.source.file?.path;
    return file?.imports.some(({ path }) => path === home) === true && file.specifiers.some(({ names }) => !names);
  }

  #isOwn({ declaration, context }: Declared): boolean {
    if (context.source !== this.context.source) return false;
    return (
      this.declarations.includes(declaration) ||
      (declaration.name === this.name &&
        this.owners.length === 0 &&
        this.#lines.has(declaration.line) &&
        this.declarations.length === 0)
    );
  }

  #isOwner(shape: Shape): boolean {
    return this.owners.some(({ term }) => term === shape);
  }

  /** An overload that takes another number of arguments is a member of its own. */
  #couldOverride({ value, isField }: Declaration): boolean {
    if (isField !== this.declarations[0]?.isField) return false;
    const most = value.is === "function" ? value.arity?.[1] : undefined;
    return (
      most === undefined ||
      this.declarations.some((own) => own.value.is !== "function" || own.value.arity?.[1] === most)
    );
  }

  async #lineagesOf(): Promise<Lineage[]> {
    this.#lineages ??= await collect(this.owners, async (owner) => [await this.#evaluator.binder.lineageOf(owner)]);
    return this.#lineages;
  }
}

/** Two types of one name, from namespaces that the file uses both, or two extension methods that fit alike. */
function hasRival([first, ...others]: Declared[]): boolean {
  return others.some(
    ({ declaration, owner, receiver }) =>
      !mayShareNamespace(declaration, first?.declaration) || (receiver && owner?.term !== first?.owner?.term),
  );
}
