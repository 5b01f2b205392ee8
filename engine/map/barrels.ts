// Follows imports through barrels, the files that pass on what others declare.
import {
  type CodeMap,
  type ExtractedFile,
  type Import,
  type MappedFile,
  type ResolvedImport,
  remembered,
} from "orchestration-kit";

export type FileImport = Extract<ResolvedImport, { to: "file" }>;

/** Stands for a whole module where a name is expected. */
export const WHOLE_MODULE = "*";

export interface Trail {
  /** Where the name ends up. One that is not `certain` is a guess, for a name that nobody is seen to declare. */
  origins: { path: string; name: string; certain: boolean }[];
  /** The files that pass it on. */
  barrels: Set<string>;
}

/** Where the follower learns of files. At link time that is not yet a map. */
export interface Modules {
  file(path: string): Pick<ExtractedFile, "symbols"> | undefined;
  importsOf(path: string): readonly ResolvedImport[];
}

/** Follows a name that is taken from a module to where it is declared. */
export class ExportedNames {
  readonly #modules: Modules;
  readonly #declared = new Map<string, Set<string>>();
  readonly #offered = new Map<string, Set<string>>();
  readonly #behind = new Map<string, Set<string>>();
  readonly #givers = new Map<string, Map<string, ResolvedImport[]>>();
  readonly #trails = new Map<string, Trail>();

  constructor(modules: Modules) {
    this.#modules = modules;
  }

  importsOf(path: string): FileImport[] {
    return this.#modules.importsOf(path).filter((entry) => entry.to === "file");
  }

  /** The names of a file's own top-level symbols, and `default` if one is that. */
  declaredIn(path: string): Set<string> {
    return remembered(this.#declared, path, () => {
      const symbols = this.#modules.file(path)?.symbols.filter(({ parent }) => !parent) ?? [];
      return new Set(
        symbols.flatMap((symbol) => (symbol.export === "default" ? [symbol.name, "default"] : symbol.name)),
      );
    });
  }

  /** Every name that can be taken from a module. */
  offeredBy(module: string): Set<string> {
    return remembered(this.#offered, module, () => {
      const names = new Set<string>();
      const modules = new Set([module]);
      for (const path of modules) {
        // `export *` passes on every name but the default.
        const offer = (name: string) => (name !== "default" || path === module) && names.add(name);
        for (const name of this.declaredIn(path)) offer(name);
        for (const entry of this.#reexportsOf(path)) {
          if (isStar(entry) && entry.to === "file") modules.add(entry.path);
          for (const name of givenBy(entry)) offer(name);
        }
      }
      return names;
    });
  }

  /** Every file that a module passes something on from, at any depth. */
  behind(module: string): Set<string> {
    return remembered(this.#behind, module, () => {
      const paths = new Set<string>();
      const wholes = new Set([module]);
      for (const path of wholes) {
        for (const entry of this.importsOf(path).filter(({ reexport }) => reexport)) {
          paths.add(entry.path);
          if (!entry.names) wholes.add(entry.path);
          for (const { origins, barrels } of entry.names?.map((name) => this.follow(entry.path, name)) ?? []) {
            for (const barrel of barrels) paths.add(barrel);
            for (const origin of origins) paths.add(origin.path);
            for (const origin of origins) if (origin.name === WHOLE_MODULE) wholes.add(origin.path);
          }
        }
      }
      return paths;
    });
  }

  follow(module: string, taken: string): Trail {
    return remembered(this.#trails, `${module}\0${taken}`, () => {
      const trail: Trail = { origins: [], barrels: new Set() };
      const queue = [{ path: module, name: taken, certain: true }];
      const seen = new Set<string>();
      for (const step of queue) {
        const key = `${step.path}\0${step.name}`;
        if (seen.has(key)) continue;
        seen.add(key);
        const { isOrigin, next } = this.#step(step.path, step.name);
        if (isOrigin) trail.origins.push(step);
        else trail.barrels.add(step.path);
        for (const one of next) queue.push({ ...one, certain: one.certain && step.certain });
      }
      return trail;
    });
  }

  /** A name can come from several places at once, as with an import that has a fallback, so all are followed. */
  #step(path: string, name: string): { isOrigin: boolean; next: Trail["origins"] } {
    if (name === WHOLE_MODULE) return { isOrigin: true, next: [] };
    const givers = this.#giversIn(path).get(name) ?? [];
    const through = (entries: ResolvedImport[], certain: boolean) =>
      entries.flatMap((entry) =>
        entry.to === "file" ? { path: entry.path, name: takenFor(entry, name), certain } : [],
      );
    const isDeclared = this.declaredIn(path).has(name);
    if (isDeclared || givers.length > 0) return { isOrigin: isDeclared, next: through(givers, true) };

    // In Python, whatever a module imports can be imported from it.
    const imported = this.importsOf(path).filter(({ names }) => names?.includes(name));
    const stars = this.#reexportsOf(path).filter(isStar);
    return { isOrigin: true, next: [...through(imported, true), ...through(stars, false)] };
  }

  /** A module's re-exports, by each name that they give. A large barrel is asked for thousands of names. */
  #giversIn(module: string): Map<string, ResolvedImport[]> {
    return remembered(this.#givers, module, () => {
      const givers = new Map<string, ResolvedImport[]>();
      const add = (entry: ResolvedImport, names: Iterable<string>) => {
        for (const name of new Set(names)) remembered(givers, name, () => []).push(entry);
      };
      const reexports = this.#reexportsOf(module);
      for (const entry of reexports) add(entry, givenBy(entry));
      for (const entry of reexports) if (isStar(entry) && entry.to === "file") add(entry, this.offeredBy(entry.path));
      return givers;
    });
  }

  #reexportsOf(path: string): ResolvedImport[] {
    return this.#modules.importsOf(path).filter(({ reexport }) => reexport);
  }
}

export const isStar = ({ names, aliases }: Import): boolean => !names && !aliases;

/** The names that a re-export gives out. A renamed one stays in, since `export { a, a as b }` looks the same. */
export const givenBy = ({ names = [], aliases = {} }: Import): string[] => [...names, ...Object.keys(aliases)];

export const takenFor = ({ aliases = {} }: ResolvedImport, given: string): string =>
  (Object.hasOwn(aliases, given) && aliases[given]) || given;

const isBarrel = ({ specifiers }: MappedFile): boolean => specifiers.some(({ reexport }) => reexport);

/** Whether a file gives its importers names that do not stand in its own text. */
export const passesAllOn = ({ specifiers }: MappedFile): boolean =>
  specifiers.some((entry) => entry.reexport && isStar(entry));

/** A file, and all that its edges of one direction lead to, going on through any barrel. Names play no part in this. */
export function throughBarrels(map: CodeMap, start: MappedFile, direction: "imports" | "importedBy"): MappedFile[] {
  const reached = new Set([start]);
  for (const file of reached) {
    if (file !== start && !isBarrel(file)) continue;
    for (const { path } of file[direction]) reached.add(map.file(path) ?? start);
  }
  return [...reached];
}
