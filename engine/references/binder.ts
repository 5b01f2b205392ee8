// Finds the declaration that a name or a member means: through imports, barrels, bases and extension methods.
import type { Declaration, MemberTerm, NameTerm, Shape, Term } from "orchestration-kit";
import type { Evaluator } from "./evaluator.ts";
import { closest, takes } from "./overloads.ts";
import {
  type Binding,
  type Context,
  collect,
  type Declared,
  mayShareNamespace,
  named,
  type ShapeValue,
  UNBOUND,
  type Value,
} from "./values.ts";

/** A type and all that it inherits from, nearest first. */
export interface Lineage {
  shapes: ShapeValue[];
  /** The last names of its bases outside the repo. An unknown base is "". */
  foreign: string[];
  /** It has more ancestors than were followed. */
  isCut: boolean;
}

/** A dictionary declares this member to stand for all that it does not name. */
export const ANY_MEMBER = "$any";
/** Languages name what a loop, brackets or `await` give as `$item` or `__item`, and the places of a tuple by number. */
const CONTENTS = /^(?:\$|__|\d)/;
const MAX_LINEAGE = 60;

export class Binder {
  readonly #evaluator: Evaluator;
  readonly #lineages = new WeakMap<ShapeValue, Lineage>();
  /** Aliases and barrels that are being followed. They can lead in a circle. */
  readonly #following = new Set<Declaration | string>();
  /** How often one did. What was found meanwhile may lack a part. */
  #circles = 0;
  readonly #exports = new Map<string, Binding[]>();

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
  }

  bind(term: Term, context: Context): Promise<Binding[]> {
    const { budget } = this.#evaluator;
    return budget.spend(UNBOUND, async () => {
      const bindings = await this.#bind(term, context);
      budget.charge(bindings.length);
      return bindings;
    });
  }

  async #bind(term: Term, context: Context): Promise<Binding[]> {
    if (term.is === "name") return this.#name(term, context);
    if (term.is === "member") return this.#member(term, context);
    if (term.is === "either") return collect(term.of, (part) => this.bind(part, context));
    if (term.is !== "first") return [{ to: "value", values: await this.#evaluator.valuesOf(term, context) }];
    for (const part of term.of) {
      const found = await this.bind(part, context);
      if (
        found.some((one) => (one.to === "value" ? one.values.length > 0 : one.to !== "unknown" && one.to !== "missing"))
      )
        return found;
    }
    return UNBOUND;
  }

  async lineageOf(shape: ShapeValue): Promise<Lineage> {
    const known = this.#lineages.get(shape);
    if (known) return known;
    const { budget } = this.#evaluator;
    const refusals = budget.refusals;
    const lineage: Lineage = { shapes: [], foreign: [], isCut: false };
    const visited = new Set<Shape>();
    const visit = async (type: ShapeValue) => {
      visited.add(type.term);
      lineage.shapes.push(type);
      // Depth first, so that a class's own ancestors come before the interfaces that it lists after them.
      const bases = await this.#values(type.term.bases, type.context);
      const parts = await this.#evaluator.parts.of(type);
      // Parts are the type itself, so they come before any base, and do not count against the limit.
      lineage.shapes.push(...parts);
      budget.charge(parts.length);
      for (const part of parts) bases.push(...(await this.#values(part.term.bases, part.context)));
      if (type === shape) bases.push(...(await this.#evaluator.parts.implicitBasesOf(type)));
      for (const base of bases) {
        if (base.is !== "shape") lineage.foreign.push(base.is === "foreign" ? lastName(base.name) : "");
        else if (visited.has(base.term)) continue;
        else if (visited.size < MAX_LINEAGE) await visit(base);
        else lineage.isCut = true;
      }
    };
    await budget.spend(undefined, () => visit(shape));
    lineage.isCut ||= budget.refusals > refusals;
    if (lineage.isCut) lineage.foreign.push("");
    if (lineage.shapes.length === 0) return { ...lineage, shapes: [shape] };
    this.#lineages.set(shape, lineage);
    return lineage;
  }

  async #values(terms: readonly Term[], context: Context): Promise<Value[]> {
    return this.#evaluator.plain(await collect(terms, (term) => this.#evaluator.valuesOf(term, context)));
  }

  async #name(term: NameTerm, context: Context): Promise<Binding[]> {
    const { name, declarations = [] } = term;
    const { usage, library } = context.source;
    const isLocal = declarations.length > 0 && declarations[0] !== named(usage.declarations, name)[0];
    if (isLocal) return this.#declared(declarations, context);
    const members = term.within ? await this.#withoutReceiver(term, context) : [];
    if (members.length > 0) return members;

    const own = declarations.filter((declaration) => hasTypeArity(declaration, term));
    const everywhere = usage.seesNeighbours ? await this.#inNeighbours(name, context) : [];
    const inSight = everywhere.filter(
      ({ declaration }) => hasTypeArity(declaration, term) && usage.namespaces?.includes(declaration.namespace ?? ""),
    );
    const neighbours = inSight.length > 0 ? inSight : everywhere;
    // A neighbour counts beside the file's own declaration only as another part of a partial type.
    const parts = neighbours.filter(
      ({ declaration }) => hasTypeArity(declaration, term) && own.every((one) => mayShareNamespace(one, declaration)),
    );
    if (own.length + parts.length > 0) return [...(await this.#declared(own, context)), ...parts];

    for (const opened of await this.#values(usage.opens ?? [], context)) {
      const bindings = opened.is === "foreign" ? [] : await this.#memberOf(opened, { ...term, is: "member", of: term });
      if (bindings.some(({ to }) => to === "declaration" || to === "value")) return bindings;
    }
    return inLibrary(library, name) ?? [{ to: "value", values: [{ is: "foreign", name }] }];
  }

  /** A member of an enclosing type, used by its bare name. */
  async #withoutReceiver(term: NameTerm, context: Context): Promise<Binding[]> {
    for (let shape: Shape | undefined = term.within; shape; shape = shape.outer) {
      const owners = (await this.#evaluator.valuesOf(shape, context)) as ShapeValue[];
      const members = await collect(owners, (owner) => this.#inherited(owner, term));
      const fitting = members.filter(({ declaration }) => !term.isType || isNestedType(declaration));
      if (fitting[0] && !(await this.#meansItsType(term, fitting[0]))) return fitting;
    }
    return [];
  }

  /** In `Color.Red`, a property `Color Color` gives way to its type. */
  async #meansItsType({ name, before }: NameTerm, property: Declared): Promise<boolean> {
    if (before === undefined || isNestedType(property.declaration)) return false;
    const types = await this.#evaluator.valuesBound(property);
    return types.some(
      (type) =>
        type.is === "shape" &&
        type.term.name === name &&
        named(type.term.members, before).some(({ isStatic }) => isStatic),
    );
  }

  async #inNeighbours(name: string, context: Context, namespace = ""): Promise<Declared[]> {
    return collect(await this.#evaluator.sources.neighbours(context, name), (neighbour) =>
      named(neighbour.source.usage.declarations, name)
        .filter((one) => !one.isAlias && `.${one.namespace}`.endsWith(namespace && `.${namespace}`))
        .map((declaration): Declared => ({ to: "declaration", declaration, context: neighbour })),
    );
  }

  #declared(declarations: readonly Declaration[], context: Context): Promise<Binding[]> {
    return collect(declarations, (declaration): Binding[] | Promise<Binding[]> =>
      declaration.isAlias
        ? this.#follow(declaration, () => this.bind(declaration.value, context))
        : [{ to: "declaration", declaration, context }],
    );
  }

  async #follow(step: Declaration | string, work: () => Promise<Binding[]>): Promise<Binding[]> {
    if (this.#following.has(step)) {
      this.#circles++;
      return [];
    }
    this.#following.add(step);
    const bindings = await this.#evaluator.budget.spend(UNBOUND, work);
    this.#following.delete(step);
    return bindings;
  }

  async #member(term: MemberTerm, context: Context): Promise<Binding[]> {
    const receivers = await this.#values([term.of], context);
    const bindings = await collect(receivers, async (receiver) => {
      if (receiver.is !== "foreign") return this.#memberOf(receiver, term);
      return this.#inNamespace(receiver, term.name, context);
    });
    // Where an import leads to a package's several files, the one that has the name settles it.
    const declared = bindings.filter(({ to }) => to === "declaration");
    if (declared.length > 0 && receivers.every(({ is }) => is === "module")) return declared;
    if (!context.source.usage.seesNeighbours) return bindings;
    const members = bindings.filter((one) => one.to === "declaration");
    // Only a method that a call fits hides an extension method. A property of the same name does not.
    const methods = members.filter(({ declaration }) => declaration.value.is === "function");
    if (members.length > 0 && term.arity === undefined) return bindings;
    const extensions = await this.#extensions(term, receivers, context);
    if (extensions.length === 0 || methods.length === 0) return extensions.length > 0 ? extensions : bindings;
    // The type's own method would win if its parameters' types fit too, which is not worked out.
    return [...bindings, ...extensions.map((one) => ({ ...one, isGuess: true }))];
  }

  /** A member of something that the repo does not declare, which may be one of the repo's own namespaces. */
  async #inNamespace(receiver: Extract<Value, { is: "foreign" }>, name: string, context: Context): Promise<Binding[]> {
    if (name === "default") return [{ to: "value", values: [receiver] }];
    // What a library's collection holds may be the repo's own.
    if (CONTENTS.test(name)) return UNBOUND;
    const { name: owner, isOpen } = receiver;
    const { usage, library } = context.source;
    if (usage.seesNeighbours) {
      const own = named(usage.declarations, name).filter(({ namespace }) => `.${namespace}`.endsWith(`.${owner}`));
      const found = [...(await this.#declared(own, context)), ...(await this.#inNeighbours(name, context, owner))];
      if (found.length > 0) return found;
    }
    return (
      inLibrary(library, `${lastName(owner).replace(/\W/g, "_")}$${name}`) ?? [{ to: "foreign", owner, name, isOpen }]
    );
  }

  async #memberOf(receiver: Value, term: MemberTerm): Promise<Binding[]> {
    if (receiver.is === "module") {
      const found = await this.#exported(receiver.path, term);
      return found.length > 0 ? found : UNBOUND;
    }
    if (receiver.is !== "shape") return UNBOUND;
    const found = await this.#inherited(receiver, term);
    if (found.length > 0) {
      return collect(found, (one) =>
        one.declaration.isAlias ? this.#declared([one.declaration], one.context) : [one],
      );
    }
    const { foreign, shapes } = await this.lineageOf(receiver);
    if (foreign.includes("")) return UNBOUND;
    const anyKey = await this.#inherited(receiver, { name: ANY_MEMBER });
    if (anyKey.length > 0) return anyKey;
    return [
      { to: "missing", receiver, isOpen: foreign.length > 0 || shapes.some(({ context }) => !context.source.file) },
    ];
  }

  async #inherited(receiver: ShapeValue, { name, arity }: Pick<MemberTerm, "name" | "arity">): Promise<Declared[]> {
    const membersOf = (owner: ShapeValue) =>
      named(owner.term.members, name).map(
        (declaration): Declared => ({ to: "declaration", declaration, context: owner.context, owner }),
      );
    const isSettled = ({ declaration }: Declared) => !declaration.isImplied && takes(declaration, arity);
    // The type's own member spares reading the files of all its bases.
    const own = membersOf(receiver).filter(isSettled);
    if (own.length > 0) return closest(own, arity);
    const implied: Declared[] = [];
    for (const owner of (await this.lineageOf(receiver)).shapes) {
      const members = membersOf(owner);
      implied.push(...members.filter(({ declaration }) => declaration.isImplied));
      if (members.some(isSettled)) return [...implied, ...closest(members.filter(isSettled), arity)];
    }
    return implied;
  }

  /** Without the memory, each use behind a chain of barrels would walk all of it again. */
  async #exported(path: string, term: MemberTerm): Promise<Binding[]> {
    const key = `${path}\0${term.name}\0${term.arity}`;
    const known = this.#exports.get(key);
    if (known) return known;
    const cuts = () => this.#evaluator.budget.refusals + this.#circles;
    const before = cuts();
    const bindings = await this.#findExported(path, term);
    if (cuts() === before && bindings.every(({ to }) => to === "declaration") && bindings.length > 0)
      this.#exports.set(key, bindings);
    return bindings;
  }

  async #findExported(path: string, term: MemberTerm): Promise<Binding[]> {
    const { sources } = this.#evaluator;
    const file = sources.map.file(path);
    if (!file || !sources.mayOffer(file, term.name)) return [];
    const context = await sources.open(file);
    const { exports, declarations, passesOn = [], value } = context.source.usage;
    const own = named(exports ?? declarations, term.name);
    if (own.length > 0) return this.#declared(own, context);
    if (term.name === "default") return value ? this.bind(value, context) : [];
    return this.#follow(`${path}\0${term.name}`, async () => {
      for (const source of await this.#values(value ? [value, ...passesOn] : passesOn, context)) {
        const found = source.is === "foreign" ? [] : await this.#memberOf(source, term);
        if (found.some(({ to }) => to !== "unknown" && to !== "missing")) return found;
      }
      return [];
    });
  }

  /** The extension methods in reach that could be called on such a receiver. */
  async #extensions(term: MemberTerm, receivers: Value[], context: Context): Promise<Declared[]> {
    const holders = [context, ...(await this.#evaluator.sources.neighbours(context, term.name))];
    const arity = term.arity === undefined ? undefined : term.arity + 1;
    const candidates = await collect(holders, (holder) =>
      collect(holder.source.usage.shapes, (shape) =>
        named(shape.members, term.name)
          .filter((declaration) => declaration.extends && takes(declaration, arity))
          .map((declaration): Declared => {
            const owner: ShapeValue = { is: "shape", term: shape, context: holder };
            return { to: "declaration", declaration, context: holder, owner, receiver: receivers };
          }),
      ),
    );
    const judged = await collect(candidates, async (candidate) => {
      const fit = await this.#fit(
        receivers,
        await this.#values([candidate.declaration.extends as Term], candidate.context),
      );
      return fit === "no" ? [] : [{ ...candidate, isGuess: fit === "maybe" }];
    });
    const firm = judged.filter(({ isGuess }) => !isGuess);
    return closest(firm.length > 0 ? firm : judged, arity);
  }

  async #fit(receivers: Value[], [extended]: Value[]): Promise<"yes" | "maybe" | "no"> {
    const [receiver] = receivers;
    if (extended?.is === "unknown" && receiver && receiver.is !== "unknown") return "yes";
    if (!extended || (extended.is !== "shape" && extended.is !== "foreign")) return "maybe";
    if (receiver?.is === "foreign") {
      if (extended.is === "foreign") return lastName(extended.name) === lastName(receiver.name) ? "yes" : "maybe";
      // What is foreign here may be a member of a library's type, which can hold one of the repo's.
      return extended.context.source.file && !receiver.name.includes(".") ? "no" : "maybe";
    }
    if (receiver?.is !== "shape") return "maybe";
    const { shapes, foreign } = await this.lineageOf(receiver);
    const isDerived =
      extended.is === "shape"
        ? shapes.some(({ term }) => term === extended.term)
        : foreign.includes(lastName(extended.name));
    // A library does not say which of its collections implement which, so any fits any other.
    const root =
      extended.is === "shape" && !extended.context.source.file
        ? (await this.lineageOf(extended)).shapes.at(-1)
        : undefined;
    if (isDerived || shapes.some(({ term }) => term === root?.term)) return "yes";
    const isOwnType = extended.is === "shape" && extended.context.source.file !== undefined;
    return isOwnType && !foreign.includes("") ? "no" : "maybe";
  }
}

/** The library names a member of `@a/b` `_a_b$member`, since it cannot declare the package itself. */
function inLibrary(library: Context | undefined, name: string): Binding[] | undefined {
  const found = library ? named(library.source.usage.declarations, name) : [];
  return library && found.length > 0
    ? found.map((declaration) => ({ to: "declaration", declaration, context: library }))
    : undefined;
}

export const lastName = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);

/** A delegate is a function that takes no part in overloading. */
const isNestedType = ({ name, value }: Declaration): boolean =>
  value.is === "shape" ? value.name === name : value.is === "function" && value.variables !== undefined && !value.arity;

function hasTypeArity({ value, isAlias }: Declaration, { typeArity }: NameTerm): boolean {
  return typeArity === undefined || isAlias === true || ((value as Shape).variables?.length ?? 0) === typeArity;
}
