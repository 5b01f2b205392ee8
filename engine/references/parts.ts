// Finds what belongs to a type without being written in it: members that stand elsewhere, and implicit interfaces.

import { type Declaration, groupBy, type MappedFile, remembered, type Shape } from "orchestration-kit";
import { identifiersIn } from "../text/whole-word.ts";
import { holdersOf } from "../words/holders.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Located } from "./subject.ts";
import { collect, named, type ShapeValue } from "./values.ts";

/** What the symbols of one language tell, so that few files need be read. */
interface Index {
  /** By a type's name, the files that declare members of such a type. */
  holders: Map<string, Set<MappedFile>>;
  /** By a method's name, the interfaces that declare one themselves. */
  declarers: Map<string, Located[]>;
  /** By a method's name, the names of the types that have one, with a file of each. */
  owners: Map<string, { file: MappedFile; name: string }[]>;
  /** The names that are only other names for a type. */
  aliases: Set<string>;
}

type Methods = Map<string, Declaration>;

export class Parts {
  readonly #evaluator: Evaluator;
  readonly #indexes = new Map<string, Index>();
  readonly #methods = new Map<Shape, Methods>();
  readonly #embedders = new WeakMap<readonly Shape[], Map<string | undefined, { term: Shape }[]>>();

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
  }

  /** The shapes that add members to a type. Those that implement nothing come first: they win a shared name. */
  async of(type: ShapeValue): Promise<ShapeValue[]> {
    const { name = "", hasParts } = type.term;
    const home = type.context.source.file;
    if (!hasParts || !home) return [];
    const holders = this.#indexOf(home).holders.get(name) ?? [];
    const parts = await collect(new Set([home, ...holders]), async (file) => {
      const context = await this.#evaluator.sources.open(file);
      return collect(named(context.source.usage.shapes, name), async (term): Promise<ShapeValue[]> => {
        const wholes = term.partOf ? await this.#evaluator.valuesOf(term.partOf, context) : [];
        const isPart = wholes.some((whole) => whole.is === "shape" && whole.term === type.term);
        return isPart ? [{ is: "shape", term, context }] : [];
      });
    });
    return parts.sort((a, b) => a.term.bases.length - b.term.bases.length);
  }

  /** The interfaces whose method a part supplies, for its own type or for one that embeds that. */
  async implicitBasesOf({ term, context }: ShapeValue): Promise<ShapeValue[]> {
    const { file, usage } = context.source;
    const [method] = term.members;
    if (!term.partOf || !usage.hasImplicitInterfaces || !file || !method) return [];
    const wholes = (await this.#evaluator.valuesOf(term.partOf, context)).filter((whole) => whole.is === "shape");
    let embedders: ShapeValue[] | undefined;
    return collect(this.#indexOf(file).declarers.get(method.name) ?? [], (declarer) =>
      this.#evaluator.budget.spend([], async () => {
        const [wanted] = await this.#typeOf(declarer.file, declarer.symbol.name);
        if (!wanted || !this.#fits(method, named(wanted.term.members, method.name)[0], file)) return [];
        for (const whole of wholes) if (await this.#satisfies(whole, wanted)) return [wanted];
        embedders ??= await collect(wholes, (whole) => this.#embeddersOf(whole));
        for (const outer of embedders) {
          const isPromoted = (await this.#methodsOf(outer)).get(method.name) === method;
          if (isPromoted && (await this.#satisfies(outer, wanted))) return [wanted];
        }
        return [];
      }),
    );
  }

  /** The types that implement an interface without saying so in their own declarations. */
  async implementersOf({ file, symbol }: Located): Promise<ShapeValue[]> {
    const [wanted] = /^(?:interface|trait)$/.test(symbol.kind) ? await this.#typeOf(file, symbol.name) : [];
    if (!wanted?.term.hasParts) return [];
    if (!wanted.context.source.usage.hasImplicitInterfaces) return this.#withPartFor(wanted, file);
    const { owners } = this.#indexOf(file);
    const lists = [...(await this.#methodsOf(wanted)).keys()].map((name) => owners.get(name) ?? []);
    const [fewest = []] = lists.sort((a, b) => a.length - b.length);
    const owning = await collect(fewest, (owner) => this.#typeOf(owner.file, owner.name));
    const candidates = [...owning, ...(await collect([wanted, ...owning], (type) => this.#embeddersOf(type)))];
    return collect(candidates, async (type) =>
      type.term !== wanted.term && (await this.#satisfies(type, wanted)) ? [type] : [],
    );
  }

  /** The types with a part that names an interface as its base, as `impl Trait for Type` does. */
  #withPartFor(wanted: ShapeValue, home: MappedFile): Promise<ShapeValue[]> {
    const { sources } = this.#evaluator;
    const files = sources.map.files.filter(({ plugin }) => plugin === home.plugin);
    return collect(holdersOf(files, wanted.term.name ?? ""), async (file) => {
      const context = await sources.open(file);
      return collect(context.source.usage.shapes, async ({ partOf, bases }) => {
        const values = partOf ? await collect(bases, (base) => this.#evaluator.valuesOf(base, context)) : [];
        if (!partOf || !values.some((value) => value.is === "shape" && value.term === wanted.term)) return [];
        return (await this.#evaluator.valuesOf(partOf, context)).filter((value) => value.is === "shape");
      });
    });
  }

  /** A type that a file declares, or adds methods to. */
  async #typeOf(file: MappedFile, name: string): Promise<ShapeValue[]> {
    const context = await this.#evaluator.sources.open(file);
    const { declarations, shapes } = context.source.usage;
    const term = named(declarations, name)[0]?.value ?? named(shapes, name)[0]?.partOf;
    return (term ? await this.#evaluator.valuesOf(term, context) : []).filter((value) => value.is === "shape");
  }

  /** The types that embed a type directly. */
  async #embeddersOf(type: ShapeValue): Promise<ShapeValue[]> {
    const { sources } = this.#evaluator;
    const { name = "" } = type.term;
    const home = type.context.source.file;
    const users = home ? [home, ...home.importedBy.flatMap(({ path }) => sources.map.file(path) ?? [])] : [];
    const embeds = new RegExp(String.raw`(?:^|[{;])[ \t]*\*?(?:\w+\.)?${name}(?:\[.*\])?[ \t]*(?:$|[;}\x60/])`, "m");
    return collect(users, async (file) => {
      if (!sources.mayOffer(file, name) || !embeds.test(sources.map.repo.read(file.path) ?? "")) return [];
      const context = await sources.open(file);
      const { shapes } = context.source.usage;
      const byBase = remembered(this.#embedders, shapes, () => {
        const pairs = shapes.flatMap((term) =>
          term.bases.map((base) => ({ term, base: base.is === "generic" ? base.of : base })),
        );
        return groupBy(pairs, ({ base }) => ("name" in base ? base.name : undefined));
      });
      return (byBase.get(name) ?? []).map(({ term }): ShapeValue => ({ is: "shape", term, context }));
    });
  }

  async #satisfies(type: ShapeValue, wanted: ShapeValue): Promise<boolean> {
    const own = await this.#methodsOf(type);
    const { file } = wanted.context.source;
    for (const [name, method] of await this.#methodsOf(wanted))
      if (!file || !this.#fits(own.get(name), method, file)) return false;
    return true;
  }

  /** With those of its parts and of what it embeds. The nearest of a name hides the others. */
  async #methodsOf(type: ShapeValue): Promise<Methods> {
    const known = this.#methods.get(type.term);
    if (known) return known;
    const { shapes, isCut } = await this.#evaluator.binder.lineageOf(type);
    const members = shapes.flatMap(({ term }) => term.members).filter(({ value }) => value.is === "function");
    const methods = new Map(members.reverse().map((member) => [member.name, member]));
    if (!isCut) this.#methods.set(type.term, methods);
    return methods;
  }

  /** Whether two methods have one signature. An alias or a type parameter may stand for any type. */
  #fits(own: Declaration | undefined, wanted: Declaration | undefined, file: MappedFile): boolean {
    if (own?.value.is !== "function" || wanted?.value.is !== "function") return false;
    const { spelled: first = [] } = own.value;
    const { spelled: second = [] } = wanted.value;
    const isOpen = (type = "") =>
      identifiersIn(type).some((name) => /^[A-Z]\w?$/.test(name) || this.#indexOf(file).aliases.has(name));
    return (
      first.length === second.length &&
      first.every((type, at) => type === second[at] || isOpen(type) || isOpen(second[at]))
    );
  }

  #indexOf({ plugin }: MappedFile): Index {
    return remembered(this.#indexes, plugin, () =>
      indexOf(this.#evaluator.sources.map.files.filter((file) => file.plugin === plugin)),
    );
  }
}

function indexOf(files: MappedFile[]): Index {
  const index: Index = { holders: new Map(), declarers: new Map(), owners: new Map(), aliases: new Set() };
  for (const file of files) {
    let latest: Located | undefined;
    for (const symbol of file.symbols) {
      const { name, parent, kind, signature } = symbol;
      if (kind === "interface") latest = { file, symbol };
      if (kind === "type" && signature.includes(" = ")) index.aliases.add(name);
      if (!parent) continue;
      remembered(index.holders, parent, () => new Set()).add(file);
      if (latest?.symbol.name === parent) remembered(index.declarers, name, () => []).push(latest);
      else if (kind === "method") remembered(index.owners, name, () => []).push({ file, name: parent });
    }
  }
  return index;
}
