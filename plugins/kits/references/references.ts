// Who uses a symbol, and what a symbol uses. Only the files that hold its name are read, and what they lead to.
import type { CodeMap, MappedFile, Term, Use, UseKind } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import { isInCode, linesHolding } from "../text/whole-word.ts";
import { Holders, holdersOf } from "../words/holders.ts";
import type { Lineage } from "./binder.ts";
import { Evaluator } from "./evaluator.ts";
import { isSilent, Sources } from "./sources.ts";
import { type Located, Subject } from "./subject.ts";
import { type Context, collect, type Declared, named, type ShapeValue } from "./values.ts";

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
const HAS_BASES = /^(?:class|struct|record|interface)$/;
const opened = new WeakMap<CodeMap, References>();

export class References {
  readonly #map: CodeMap;
  readonly #evaluator: Evaluator;
  readonly #holders: Holders;

  /** One for each map, so that commands that call each other read no file twice. Ask it one question at a time. */
  static of(map: CodeMap): References {
    const references = opened.get(map) ?? new References(map);
    opened.set(map, references);
    return references;
  }

  private constructor(map: CodeMap) {
    this.#map = map;
    this.#holders = new Holders(map.files);
    this.#evaluator = new Evaluator(new Sources(map));
  }

  /** Every use, one for each line, in the order of paths and lines. */
  async to(target: Located): Promise<Reference[]> {
    const subject = await Subject.of(this.#evaluator, target);
    const type = constructedBy(target);
    const creations = type ? (await this.to(type)).filter(({ kind }) => kind === "call") : [];
    // A constructor that bears its type's name has no uses but those.
    if (type?.symbol.name === subject.name) return creations;
    // Every class has a constructor, and only code that names this one can reach it.
    const holders = type ? holdersOf(this.holdersOf(type.symbol.name), subject.name) : this.holdersOf(subject.name);
    const found =
      subject.declarations.length > 0 ? await this.#bound(subject, target, holders) : this.#byText(holders, target);
    return onePerLine([...found, ...creations]);
  }

  /** The members that it overrides or implements. */
  async above(target: Located): Promise<Located[]> {
    return (await (await Subject.of(this.#evaluator, target)).above()).flatMap(locate);
  }

  /** The members that override or implement it. */
  async below(target: Located): Promise<Located[]> {
    const subject = await Subject.of(this.#evaluator, target);
    if (subject.owners.length === 0) return [];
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
        const heirs = file.symbols.filter(
          (symbol) =>
            HAS_BASES.test(symbol.kind) && !found.has(symbol) && (isRenamed || isInCode(symbol.signature, name)),
        );
        for (const symbol of heirs)
          if (await this.#inherits({ file, symbol }, base)) found.set(symbol, { file, symbol });
      }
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
    const terms = [...shapes, ...named(declarations, symbol.name).map(({ value }) => value)];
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
    const { owners } = await Subject.of(this.#evaluator, override);
    const ancestors = await collect(owners, async (owner) => (await this.#evaluator.binder.lineageOf(owner)).shapes);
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

  /** The mapped files that have this identifier in their text, and perhaps a few more. */
  holdersOf(name: string): MappedFile[] {
    return this.#holders.of(name);
  }

  async #bound(subject: Subject, target: Located, holders: MappedFile[]): Promise<Reference[]> {
    const found: Reference[] = [];
    const searches = new Map<string, Set<MappedFile>>();
    const pending: [spelling: string, file: MappedFile][] = [];
    const search = (spelling: string, files: Iterable<MappedFile>) => {
      const done = searches.get(spelling) ?? new Set();
      searches.set(spelling, done);
      for (const file of files) if (!done.has(file) && done.add(file)) pending.push([spelling, file]);
    };
    search(subject.name, holders);
    for (const { alsoSpelled } of subject.declarations)
      if (alsoSpelled) search(alsoSpelled, this.holdersOf(alsoSpelled));
    if (target.symbol.export === "default" && subject.owners.length === 0)
      search("default", this.#importersOf(target.file));

    for (const [spelling, file] of pending) {
      // The index is loose about case and comments, and reading the text costs much less than parsing it.
      if (spelling !== "default" && !isInCode(this.#map.repo.read(file.path) ?? "", spelling)) continue;
      const context: Context = await this.#evaluator.sources.open(file);
      if (isSilent(context) && spelling !== "default") found.push(...this.#byText([file], target, spelling));
      for (const use of context.source.usesOf(spelling)) {
        const verdict = await subject.judge(use, context);
        if (!verdict) continue;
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

  /** Through any barrels that pass everything on. Those that name what they pass on are met as uses. */
  #importersOf(file: MappedFile): MappedFile[] {
    const reached = new Set([file]);
    for (const module of reached) {
      if (module !== file && !module.specifiers.some(({ reexport }) => reexport)) continue;
      for (const { path } of module.importedBy) reached.add(this.#map.file(path) ?? file);
    }
    return [...reached];
  }

  #byText(files: readonly MappedFile[], { file: home, symbol }: Located, spelling = symbol.name): Reference[] {
    return files.flatMap((file) =>
      linesHolding(this.#map.repo.read(file.path) ?? "", spelling)
        .filter((line) => file !== home || line !== symbol.line)
        .map((line): Reference => ({ file, line, kind: "read", certain: false })),
    );
  }
}

const isClass = ({ term, context }: ShapeValue): boolean =>
  context.source.file?.symbols.some(({ name, kind }) => name === term.name && kind === "class") === true;

/** The type whose instantiation runs this member, if it is a constructor. */
function constructedBy({ file, symbol }: Located): Located | undefined {
  const { name, parent, line } = symbol;
  const isConstructor = ["constructor", parent, ...(file.conventions.constructors ?? [])].includes(name);
  const type = isConstructor
    ? file.symbols.findLast((one) => one.name === parent && one.parent !== parent && one.line <= line)
    : undefined;
  return type && { file, symbol: type };
}

/** The symbol for a declaration. One that the maps leave out gets a symbol made for it. */
function locate({ declaration: { name, line }, context, owner }: Declared): Located[] {
  const { file } = context.source;
  if (!file || line === 0) return [];
  const mapped = file.symbols.find((symbol) => symbol.line === line && symbol.name === name);
  const parent = owner && (owner.term.name ?? enclosingSymbol(file, line)?.name);
  return [
    {
      file,
      symbol: mapped ?? { name, parent, kind: "property", line, endLine: line, export: "internal", signature: name },
    },
  ];
}

function onePerLine(references: Reference[]): Reference[] {
  const rank = ({ certain, kind }: Reference) => (certain ? 0 : KINDS.length) + KINDS.indexOf(kind);
  const sorted = references.sort((a, b) =>
    a.file === b.file ? a.line - b.line || rank(a) - rank(b) : a.file.path < b.file.path ? -1 : 1,
  );
  return sorted.filter((one, at) => one.file !== sorted[at - 1]?.file || one.line !== sorted[at - 1]?.line);
}
