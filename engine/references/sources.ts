// The files that one query has read, and the ways from one to another.

import { posix } from "node:path";
import type { CodeMap, Declaration, FileUsage, MappedFile, ResolvedImport, Usage } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { passesAllOn } from "../map/barrels.ts";
import { mayHold } from "../words/holders.ts";
import { Context, collect, named, UNKNOWN_VALUE, type Value } from "./values.ts";

export class Sources {
  readonly map: CodeMap;
  readonly #contexts = new Map<string, Context>();
  readonly #libraries = new Map<FileUsage["usage"], Context>();
  readonly #neighbours = new Map<MappedFile, Map<string, MappedFile[]>>();
  readonly #imports = new Map<MappedFile, Map<string, ResolvedImport[]>>();

  constructor(map: CodeMap) {
    this.map = map;
  }

  async open(file: MappedFile): Promise<Context> {
    const known = this.#contexts.get(file.path);
    if (known) return known;
    const { library, ...read } = (await this.map.usageOf(file.path)) ?? withoutUses(fromSymbols(file));
    if (library && !this.#libraries.has(library)) this.#libraries.set(library, libraryContext(library));
    const context = new Context({ ...read, file, library: library && this.#libraries.get(library) });
    this.#contexts.set(file.path, context);
    return context;
  }

  /** Where one of a file's imports leads. Nothing, where the file has no such import. */
  async modules({ source: { file } }: Context, specifier: string, beside?: string): Promise<Value[]> {
    const targets = (file && (await this.#importsOf(file)).get(specifier)) ?? [];
    const paths = new Set(targets.flatMap((entry) => (entry.to === "file" ? entry.path : [])));
    if (paths.size > 0)
      return [...paths].map((path) => ({ is: "module", path: beside ? posix.join(path, "..", beside) : path }));
    if (targets.some(({ to }) => to === "unresolved")) return UNKNOWN_VALUE;
    return targets.length > 0 ? [{ is: "foreign", name: specifier }] : [];
  }

  /** By specifier, since a barrel may have thousands. */
  async #importsOf(file: MappedFile): Promise<Map<string, ResolvedImport[]>> {
    const known = this.#imports.get(file);
    if (known) return known;
    const imports = new Map<string, ResolvedImport[]>();
    for (const entry of await this.map.resolutionsOf(file.path))
      remembered(imports, entry.specifier, () => []).push(entry);
    this.#imports.set(file, imports);
    return imports;
  }

  /** Spares reading the many files behind a barrel that have nothing to do with a name. */
  mayOffer(file: MappedFile, name: string): boolean {
    return name === "default" || passesAllOn(file) || mayHold(file, name);
  }

  /** The files that this one has an edge to, and that have a symbol of this name. */
  neighbours({ source: { file } }: Context, name: string): Promise<Context[]> {
    if (!file) return Promise.resolve([]);
    const known = remembered(this.#neighbours, file, () => new Map<string, MappedFile[]>());
    const declarers =
      known.get(name) ??
      file.imports.flatMap(({ path }) => {
        const neighbour = this.map.file(path);
        return neighbour && named(neighbour.symbols, name).length > 0 ? [neighbour] : [];
      });
    known.set(name, declarers);
    return collect(declarers, async (declarer) => [await this.open(declarer)]);
  }
}

const withoutUses = (usage: FileUsage["usage"]): FileUsage => ({ usage, usesOf: () => [], usesIn: () => [] });

function libraryContext(usage: FileUsage["usage"]): Context {
  const source: Context["source"] = { ...withoutUses(usage), library: undefined };
  source.library = new Context(source);
  return source.library;
}

const SILENT = new WeakSet<FileUsage["usage"]>();

/** Whether a file's language says nothing of its uses, so that only its text can be searched. */
export const isSilent = ({ source }: Context): boolean => SILENT.has(source.usage);

/** For such a file, other files can still be bound to its symbols. */
function fromSymbols({ symbols }: MappedFile): Usage {
  const usage: Usage = { uses: [], declarations: [], shapes: [] };
  const latest = new Map<string, Declaration>();
  for (const { name, line, parent, export: exported } of symbols) {
    const declaration: Declaration = { name, line, value: { is: "unknown" } };
    const owner = parent === undefined ? undefined : latest.get(parent);
    if (name !== parent) latest.set(name, declaration);
    if (!owner) {
      usage.declarations.push(declaration);
      const value = { is: "name" as const, name, declarations: [declaration] };
      if (exported === "default") usage.declarations.push({ name: "default", line, value, isAlias: true });
      continue;
    }
    if (owner.value.is !== "shape") {
      owner.value = { is: "shape", name: owner.name, members: [], bases: [] };
      usage.shapes.push(owner.value);
    }
    owner.value.members.push(declaration);
  }
  SILENT.add(usage);
  return usage;
}
