// Who uses a symbol, and what a symbol uses. Only the files that hold its name are read, and what they lead to.

import {
  type CodeMap,
  groupBy,
  type MappedFile,
  remembered,
  type Term,
  type Use,
  type UseKind,
} from "orchestration-kit";
import { throughBarrels } from "../map/barrels.ts";
import { identifiersIn, isInCode, linesHolding } from "../text/whole-word.ts";
import { Holders, holdersOf } from "../words/holders.ts";
import { ANY_MEMBER, type Lineage } from "./binder.ts";
import { declarationsOf, locate, symbolsOnLine } from "./declarations.ts";
import { Evaluator } from "./evaluator.ts";
import { requestsIn, wordOfRoute } from "./requests.ts";
import { isSilent, Sources } from "./sources.ts";
import { type Located, Subject } from "./subject.ts";
import { type Binding, type Context, collect, named, type ShapeValue } from "./values.ts";

export interface Reference {
  file: MappedFile;
  line: number;
  kind: UseKind;
  /** The source binds it to the declaration, or to a member that the declaration implements or overrides. */
  certain: boolean;
}

/** A use inside a symbol, and where it leads. */
export interface Outgoing {
  name: string;
  line: number;
  kind: UseKind;
  /** Empty where it leads out of the repo, or cannot be placed. */
  targets: Located[];
  /** Nothing is known of its receiver. */
  isUnplaced: boolean;
  /** Whether it could run this override of its target, which it cannot if that is in no subclass of its receiver's class. */
  mayRun(override: Located): Promise<boolean>;
}

/** Where a line has several uses, it is listed as the first of these. */
const KINDS: readonly UseKind[] = ["call", "write", "read", "type", "import"];
const HAS_BASES = /^(?:class|struct|record|interface|trait)$/;
const opened = new WeakMap<CodeMap, References>();

export class References {
  readonly #map: CodeMap;
  readonly #evaluator: Evaluator;
  readonly #holders: Holders;

  /** One for each map, so that commands that call each other read no file twice. Ask it one question at a time. */
  static of(map: CodeMap): References {
    return remembered(opened, map, () => new References(map));
  }

  private constructor(map: CodeMap) {
    this.#map = map;
    this.#holders = new Holders(map.files);
    this.#evaluator = new Evaluator(new Sources(map));
  }

  /** Every use of any of these, one for each line, in the order of paths and lines. */
  async to(...targets: Located[]): Promise<Reference[]> {
    return onePerLine(
      await collect(byName(targets.flatMap(withAccessors)), (namesakes) => this.#toNamesakes(namesakes)),
    );
  }

  async #toNamesakes(targets: Located[]): Promise<Reference[]> {
    const name = targets[0]?.symbol.name ?? "";
    if (targets.every(({ symbol }) => symbol.kind === "route")) return this.#requestsFor(targets);
    if (targets.every(({ symbol }) => symbol.kind === "rpc")) return this.#toRpc(targets, name);
    const types = targets.map(constructedBy);
    const creations = (await this.to(...types.filter((type) => type !== undefined))).filter(
      ({ kind }) => kind === "call",
    );
    // A constructor that bears its type's name has no uses but those.
    const others = targets.filter((_, at) => types[at]?.symbol.name !== name);
    if (others.length === 0) return creations;
    // Every class has a constructor, and only code that names this one can reach it.
    const holders = types.includes(undefined)
      ? this.holdersOf(name)
      : holdersOf([...new Set(types.flatMap((type) => this.holdersOf(type?.symbol.name ?? "")))], name);
    const { sources } = this.#evaluator;
    const undeclared = await collect(others, async (target) =>
      declarationsOf(target, (await sources.open(target.file)).source).declarations.length > 0 ? [] : [target],
    );
    const declared = others.filter((target) => !undeclared.includes(target));
    return [
      ...(declared.length > 0 ? await this.#bound(declared, holders) : []),
      ...(undeclared.length > 0 ? this.#byText(holders, undeclared, name) : []),
      ...creations,
    ];
  }

  /** Generated stubs are left to the mentions, since they would bury the handler and the callers. */
  #toRpc(targets: Located[], name: string): Reference[] {
    return spellingsOfRpc(name).flatMap((spelling) => {
      const written = this.holdersOf(spelling).filter(({ generated }) => !generated);
      return this.#byText(written, targets, spelling);
    });
  }

  #requestsFor(routes: Located[]): Reference[] {
    const word = routes[0] && wordOfRoute(routes[0]);
    return (word ? this.holdersOf(word) : [])
      .flatMap((file) => requestsIn(this.#map, file))
      .filter(({ route }) => routes.some(({ symbol }) => symbol === route.symbol))
      .map(({ file, line, certain }) => ({ file, line, kind: "call", certain }));
  }

  /** The members that they override or implement. */
  above(...targets: Located[]): Promise<Located[]> {
    return collect(byName(targets), async (namesakes) =>
      (await (await Subject.of(this.#evaluator, namesakes)).above()).flatMap(locate),
    );
  }

  /** The members that override or implement them. */
  below(...targets: Located[]): Promise<Located[]> {
    return collect(byName(targets), async (namesakes) => this.#below(await Subject.of(this.#evaluator, namesakes)));
  }

  async #below(subject: Subject): Promise<Located[]> {
    if (subject.owners.size === 0) return [];
    const declarers = this.holdersOf(subject.name).filter(({ symbols }) =>
      symbols.some(({ name }) => name === subject.name),
    );
    return collect(declarers, async (file) => {
      const context = await this.#evaluator.sources.open(file);
      return collect(context.source.usage.shapes, (term) =>
        collect(named(term.members, subject.name), async (declaration) => {
          const owner = { is: "shape" as const, term, context };
          const isBelow = term.name !== undefined && (await subject.isBelow(owner, declaration));
          return isBelow ? locate({ to: "declaration", declaration, context, owner }) : [];
        }),
      );
    });
  }

  /** The types that extend or implement a type, however indirectly, nearest first. */
  async subtypes(target: Located): Promise<Located[]> {
    if (!HAS_BASES.test(target.symbol.kind)) return [];
    const found = new Map([[target.symbol, target]]);
    for (const base of found.values()) {
      const { name } = base.symbol;
      for (const file of this.holdersOf(name)) {
        const isImported = file.specifiers.some(({ names }) => names?.includes(name));
        const isRenamed = isImported && this.#map.repo.read(file.path)?.includes(`${name} as `);
        // A type's signature lists its bases, which spares parsing the many files that only use one.
        const heirs = isRenamed ? file.symbols.filter(({ kind }) => HAS_BASES.test(kind)) : typesNaming(file, name);
        for (const symbol of heirs)
          if (!found.has(symbol) && (await this.#inherits({ file, symbol }, base))) found.set(symbol, { file, symbol });
      }
    }
    for (const { term, context } of await this.#evaluator.parts.implementersOf(target)) {
      const { file } = context.source;
      const symbol = named(file?.symbols ?? [], term.name ?? "").find(({ parent }) => !parent);
      if (file && symbol) found.set(symbol, { file, symbol });
    }
    return [...found.values()].slice(1);
  }

  /** The nearest member of this name that a type has from its bases. */
  async inherited(type: Located, name: string): Promise<Located[]> {
    const ancestors = (await this.#lineageOf(type))?.shapes ?? [];
    const owner = ancestors.find(({ term }) => named(term.members, name).length > 0);
    return named(owner?.term.members ?? [], name).flatMap((declaration) =>
      owner ? locate({ to: "declaration", declaration, context: owner.context, owner }) : [],
    );
  }

  /** The types that a type extends or implements, from outside the repo, by their last names. */
  async foreignBases(type: Located): Promise<string[]> {
    return (await this.#lineageOf(type))?.foreign ?? [];
  }

  async #inherits(type: Located, base: Located): Promise<boolean> {
    const { name, signature } = type.symbol;
    // The parts of a partial type are in its lineage too, and are not its bases.
    if (name === base.symbol.name && /\bpartial\b/.test(signature)) return false;
    const ancestors = (await this.#lineageOf(type))?.shapes.slice(1) ?? [];
    return ancestors.some(({ term, context }) => term.name === base.symbol.name && context.source.file === base.file);
  }

  async #lineageOf({ file, symbol }: Located): Promise<Lineage | undefined> {
    const context = await this.#evaluator.sources.open(file);
    const { shapes, declarations } = context.source.usage;
    // A type without members is not among the shapes.
    const terms = [...named(shapes, symbol.name), ...named(declarations, symbol.name).map(({ value }) => value)];
    const term = terms.filter((one) => one.is === "shape").find(({ name }) => name === symbol.name);
    return term && this.#evaluator.binder.lineageOf({ is: "shape", term, context });
  }

  /** The uses in a range of lines, in source order. `undefined` where the file's language cannot say. */
  async from(
    file: MappedFile,
    first: number,
    last: number,
    isWanted: (use: Use) => boolean = () => true,
  ): Promise<Outgoing[] | undefined> {
    const context = await this.#evaluator.sources.open(file);
    if (isSilent(context)) return undefined;
    const uses = context.source.usesIn(first, last).filter(isWanted);
    return collect(uses, async ({ name, line, kind, term }) => {
      const bindings = await this.#evaluator.binder.bind(term, context);
      const targets = bindings.flatMap((binding) => (binding.to === "declaration" ? locate(binding) : []));
      const isUnplaced = bindings.every(({ to }) => to === "unknown");
      return [{ name, line, kind, targets, isUnplaced, mayRun: (override) => this.#mayRun(term, context, override) }];
    });
  }

  async #mayRun(term: Term, context: Context, override: Located): Promise<boolean> {
    const receivers =
      term.is === "member" ? await this.#evaluator.plain(await this.#evaluator.valuesOf(term.of, context)) : [];
    // An interface rules nothing out: a class may implement it with a member from a base that does not.
    const types = receivers.flatMap((value) => (value.is === "shape" && isClass(value) ? [value.term] : []));
    if (types.length === 0 || types.length < receivers.length) return true;
    const { owners } = await Subject.of(this.#evaluator, [override]);
    const { binder } = this.#evaluator;
    const ancestors = await collect(owners.values(), async ({ owner }) => (await binder.lineageOf(owner)).shapes);
    return ancestors.some((ancestor) => types.includes(ancestor.term));
  }

  /** Members of this name that no map lists, such as private fields. */
  async hiddenMembers(name: string, files: readonly MappedFile[]): Promise<Located[]> {
    const wanted = new Set(files);
    return collect(
      this.holdersOf(name).filter((file) => wanted.has(file)),
      async (file) => {
        const context = await this.#evaluator.sources.open(file);
        return context.source.usage.shapes.flatMap((term) =>
          named(term.name ? term.members : [], name)
            .slice(0, 1)
            .flatMap((declaration) =>
              locate({ to: "declaration", declaration, context, owner: { is: "shape", term, context } }),
            ),
        );
      },
    );
  }

  /** The lines of a file on which a name is declared or bound to something, and those with a local of that name. */
  async account(file: MappedFile, name: string): Promise<{ explained: Set<number>; local: ReadonlySet<number> }> {
    const context = await this.#evaluator.sources.open(file);
    const { declarations, shapes, locals = [] } = context.source.usage;
    const lists = [file.symbols, declarations, ...shapes.map(({ members }) => members)];
    const explained = new Set(
      lists.flatMap((list) => named<Pick<Use, "name" | "line">>(list, name)).map(({ line }) => line),
    );
    for (const { line, term } of context.source.usesOf(name)) {
      const bindings = await this.#evaluator.binder.bind(term, context);
      const isPlaced = bindings.some((binding) => tellsWhose(binding, term));
      // A name that nobody is seen to declare is unknown. It need not be a library's.
      const isFree = term.is === "name" && !term.declarations && bindings.every(({ to }) => to === "value");
      if (isPlaced && !isFree) explained.add(line);
    }
    return { explained, local: new Set(named(locals, name)[0]?.lines) };
  }

  /** The mapped files that have this identifier in their text, and perhaps a few more. */
  holdersOf(name: string): MappedFile[] {
    return this.#holders.of(name);
  }

  async #bound(targets: Located[], holders: MappedFile[]): Promise<Reference[]> {
    const subject = await Subject.of(this.#evaluator, targets);
    const found: Reference[] = [];
    const searches = new Map<string, Set<MappedFile>>();
    const pending: [spelling: string, file: MappedFile][] = [];
    const search = (spelling: string, files: Iterable<MappedFile>) => {
      const done = remembered(searches, spelling, () => new Set());
      for (const file of files) if (!done.has(file) && done.add(file)) pending.push([spelling, file]);
    };
    search(subject.name, holders);
    for (const { alsoSpelled } of subject.declarations)
      if (alsoSpelled) search(alsoSpelled, this.holdersOf(alsoSpelled));
    for (const { file, symbol } of targets)
      if (symbol.export === "default" && !symbol.parent) search("default", this.#importersOf(file));

    for (const [spelling, file] of pending) {
      // The index is loose about case and comments, and reading the text costs much less than parsing it.
      if (spelling !== "default" && !isInCode(this.#map.repo.read(file.path) ?? "", spelling)) continue;
      const context: Context = await this.#evaluator.sources.open(file);
      if (isSilent(context) && spelling !== "default")
        for (const one of this.#byText([file], targets, spelling)) found.push(one);
      for (const use of context.source.usesOf(spelling)) {
        const verdict = await subject.judge(use, context);
        // The key that declares it, in an object that is passed on, is no use of it.
        const isOwnKey =
          use.kind === "write" && targets.some((one) => one.file === file && one.symbol.line === use.line);
        if (!verdict || (verdict === "uncertain" && isOwnKey)) continue;
        found.push({ file, line: use.line, kind: use.kind, certain: verdict === "certain" && !use.isQuoted });
        if (use.as && use.as !== spelling) search(use.as, [file, ...this.#mayTake(use.as, file)]);
        else if (use.as === "default") search(use.as, this.#importersOf(file));
      }
    }
    return found;
  }

  /** The files that could take a name from this one. */
  #mayTake(name: string, file: MappedFile): MappedFile[] {
    if (name === "default") return this.#importersOf(file);
    // A package can be reached by importing a module in it, which makes no edge to the package's own file.
    const isPassedOn = file.specifiers.some(({ aliases }) => aliases && Object.hasOwn(aliases, name));
    return isPassedOn ? this.holdersOf(name) : holdersOf(this.#importersOf(file), name);
  }

  #importersOf(file: MappedFile): MappedFile[] {
    return throughBarrels(this.#map, file, "importedBy");
  }

  #byText(files: readonly MappedFile[], targets: Located[], spelling: string): Reference[] {
    const declarations = new Set(targets.map(({ file, symbol }) => `${file.path}:${symbol.line}`));
    return files.flatMap((file) =>
      linesHolding(this.#map.repo.read(file.path) ?? "", spelling)
        .filter((line) => !declarations.has(`${file.path}:${line}`))
        .map((line): Reference => ({ file, line, kind: "read", certain: false })),
    );
  }
}

/** Each language's generator spells an rpc in its own way, for the handler and the callers alike. */
const spellingsOfRpc = (name: string): string[] => [
  name,
  `${name}Async`,
  name.replace(/^./, (first) => first.toLowerCase()),
  name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase(),
];

/** Whether a binding shows whose name a term is, so that its line is no mention. */
function tellsWhose(binding: Binding, term: Term): boolean {
  // A dictionary takes any key, and may well be the object that declares this one.
  if (binding.to === "declaration") return binding.declaration.name !== ANY_MEMBER;
  // A library's type may pass our members on, as `Mocked<Cart>` does. What is taken straight from an import is its own.
  if (binding.to === "foreign") return term.is !== "member" || !startsAtVariable(term);
  return binding.to === "value";
}

function startsAtVariable(term: Term): boolean {
  if (term.is === "member") return startsAtVariable(term.of);
  return term.is !== "name" || term.declarations?.some(({ isAlias }) => !isAlias) === true;
}

const byName = (targets: Located[]) => groupBy(targets, ({ symbol }) => symbol.name).values();

/** A field is also used through the methods that a tool writes for it, which stand folded on its line. */
function withAccessors(target: Located): Located[] {
  const { file, symbol: field } = target;
  if (field.kind !== "property" || field.folded) return [target];
  const accessors = symbolsOnLine(file, field.line).filter(({ kind, folded }) => kind === "method" && folded);
  return [target, ...accessors.map((symbol) => ({ file, symbol }))];
}

const typesByWord = new WeakMap<MappedFile, Map<string, { symbol: Located["symbol"] }[]>>();

/** A file's types that have a name in their signature. */
function typesNaming(file: MappedFile, name: string): Located["symbol"][] {
  const index = remembered(typesByWord, file, () => {
    const types = file.symbols.filter(({ kind }) => HAS_BASES.test(kind));
    const words = types.flatMap((symbol) => identifiersIn(symbol.signature).map((word) => ({ word, symbol })));
    return groupBy(words, ({ word }) => word);
  });
  return index.get(name)?.map(({ symbol }) => symbol) ?? [];
}

const isClass = ({ term, context }: ShapeValue): boolean =>
  named(context.source.file?.symbols ?? [], term.name ?? "").some(({ kind }) => kind === "class");

/** The type whose instantiation runs this member, if it is a constructor. */
export function constructedBy({ file, symbol }: Located): Located | undefined {
  const { name, parent, line } = symbol;
  const isConstructor = ["constructor", parent, ...(file.conventions.constructors ?? [])].includes(name);
  const type = isConstructor
    ? named(file.symbols, parent ?? "").findLast((one) => one.parent !== parent && one.line <= line)
    : undefined;
  return type && { file, symbol: type };
}

function onePerLine(references: Reference[]): Reference[] {
  const rank = ({ certain, kind }: Reference) => (certain ? 0 : KINDS.length) + KINDS.indexOf(kind);
  const sorted = references.sort((a, b) =>
    a.file === b.file ? a.line - b.line || rank(a) - rank(b) : a.file.path < b.file.path ? -1 : 1,
  );
  return sorted.filter((one, at) => one.file !== sorted[at - 1]?.file || one.line !== sorted[at - 1]?.line);
}
