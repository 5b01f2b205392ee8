// The modules of the repo's crates, and where a path leads among them.

import { posix } from "node:path";
import type { Import, LinkContext, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { cratesFinder } from "./crates.ts";
import type { Facts } from "./syntax.ts";

interface Module extends Facts {
  path: string;
  parent?: Module;
  children: Map<string, string>;
  /** What `use` gives each name. There are several under different conditions. */
  uses: Map<string, string[][]>;
  globs: string[][];
  /** The imported paths that are `pub`. */
  passedOn: Set<string[]>;
  /** Names that were looked up. One in progress counts as missing, since globs can lead in a circle. */
  known: Map<string, Meaning | undefined>;
}

interface Meaning {
  target: Target;
  /** It is no module of the repo's, so the rest of a path says nothing about files. */
  isItem: boolean;
  /** It is a module written out within its parent's file. */
  isInline?: boolean;
  /** The name was not found in this module, where the path said it is. */
  isGuess?: boolean;
  /** It is the name of a crate. */
  isDirect?: boolean;
  /** The file whose `use … as` gave it this name. */
  renamer?: string;
}

export const isModuleImport = ({ specifier }: Import): boolean => specifier.startsWith("./");
const moduleAt = (path: string): Meaning => ({ target: { to: "file", path }, isItem: false });
const itemIn = (path: string): Meaning => ({ target: { to: "file", path }, isItem: true });

/** A module's file is in the folder named after its parent's, or beside a parent that is a crate's root or a mod.rs. */
export function placesOfModule(parent: string, specifier: string): string[] {
  const beside = posix.join(parent, "..", specifier);
  const below = posix.join(parent.replace(/\.rs$/, ""), specifier);
  if (specifier.endsWith(".rs")) return [beside, below];
  const ownsFolder = /(?:^|\/)(?:mod|src\/lib|src\/main)\.rs$/.test(parent);
  return (ownsFolder ? [beside, below] : [below, beside]).flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`]);
}

function nestedIn(module: Module | undefined, name: string): Meaning | undefined {
  if (!module?.nested.includes(name)) return undefined;
  return module.inlineModules.includes(name) ? { ...moduleAt(module.path), isInline: true } : itemIn(module.path);
}

export class ModuleTree {
  readonly #modules = new Map<string, Module>();
  /** By a crate's root file and a name: `macro_rules!` are seen without a path. */
  readonly #macros = new Map<string, string>();
  readonly #cratesOf: ReturnType<typeof cratesFinder>;
  #depth = 0;
  /** Names that seemed missing while another was in progress, and may be found once it is known. */
  #doubted: [Module, string][] = [];

  constructor(context: LinkContext<Facts>) {
    this.#cratesOf = cratesFinder(context);
    for (const { path, data } of context.files)
      this.#modules.set(path, {
        ...data,
        path,
        children: new Map(),
        uses: new Map(),
        globs: [],
        passedOn: new Set(),
        known: new Map(),
      });
    for (const { path, specifiers } of context.files) for (const entry of specifiers) this.#add(this.#at(path), entry);
    for (const module of this.#modules.values())
      for (const name of module.macros) this.#macros.set(`${rootOf(module).path} ${name}`, module.path);
  }

  fileOfModule(parent: string, specifier: string): string | undefined {
    return placesOfModule(parent, specifier).find((path) => path !== parent && this.#modules.has(path));
  }

  /** `length` is how many of the names it took to get there. */
  resolve(from: string, names: readonly string[]): (Meaning & { length: number }) | undefined {
    const [first = ""] = names;
    const home = this.#at(from);
    let meaning = this.#lookUp(home, first, names.length > 1) ?? this.#outside(home, first) ?? nestedIn(home, first);
    let length = 1;
    for (; meaning?.target.to === "file" && !meaning.isItem && length < names.length; length++) {
      const module = this.#modules.get(meaning.target.path);
      const name = names[length] ?? "";
      const inline: Meaning | undefined = meaning.isInline ? nestedIn(module, name) : undefined;
      const found: Meaning | undefined = inline ?? (module && this.#lookUp(module, name, length + 1 < names.length));
      // A macro may have declared what cannot be found, so the module that should hold it stands in.
      meaning = found ?? this.#macro(module, name) ?? { ...itemIn(meaning.target.path), isGuess: true };
    }
    return meaning && { ...meaning, length };
  }

  #at(path: string): Module {
    return this.#modules.get(path) as Module;
  }

  #add(module: Module, entry: Import): void {
    const { specifier, names: [name] = [], aliases = {} } = entry;
    const names = specifier.replace(/::\*$/, "").split("::");
    // A file that `include!` names counts as a module whose items are all re-exported.
    const isIncluded = isModuleImport(entry) && name === undefined;
    if (entry.reexport || isIncluded) module.passedOn.add(names);
    if (name === undefined) module.globs.push(names);
    if (isModuleImport(entry)) {
      const path = this.fileOfModule(module.path, specifier);
      if (!path) return;
      module.children.set(name ?? specifier, path);
      if (rootOf(module).path !== path) this.#at(path).parent ??= module;
    } else if (name !== undefined) {
      const [local = name] = Object.keys(aliases);
      remembered(module.uses, local, () => []).push(names);
    }
  }

  #outside(module: Module, name: string): Meaning | undefined {
    const target = this.#cratesOf(module.path).get(name);
    if (target) return { target, isItem: target.to !== "file", isDirect: true };
    // `extern crate a as b` in a crate's root names it for the whole crate.
    const [original] =
      rootOf(module)
        .uses.get(name)
        ?.find((path) => path.length === 1) ?? [];
    const renamed = original && this.#cratesOf(module.path).get(original);
    return renamed ? { target: renamed, isItem: renamed.to !== "file" } : this.#macro(module, name);
  }

  #macro(module: Module | undefined, name: string): Meaning | undefined {
    const path = module && this.#macros.get(`${rootOf(module).path} ${name}`);
    return path ? itemIn(path) : undefined;
  }

  /**
   * @param goesOn More names follow, so a module is meant rather than a function of the same name.
   * @param isOutsider It is for a glob that cannot see the module's private imports.
   */
  #lookUp(module: Module, name: string, goesOn: boolean, isOutsider = false): Meaning | undefined {
    if (name === "self") return moduleAt(module.path);
    if (name === "crate") return moduleAt(rootOf(module).path);
    if (name === "super") return module.parent && moduleAt(module.parent.path);
    const key = `${name} ${goesOn} ${isOutsider}`;
    if (module.known.has(key)) return module.known.get(key);
    module.known.set(key, undefined);
    this.#depth++;
    const meaning = this.#search(module, name, goesOn, isOutsider);
    this.#depth--;
    module.known.set(key, meaning);
    if ((!meaning || meaning.isGuess) && this.#depth > 0) this.#doubted.push([module, key]);
    if (this.#depth === 0) for (const [doubter, missed] of this.#doubted.splice(0)) doubter.known.delete(missed);
    return meaning;
  }

  #search(module: Module, name: string, goesOn: boolean, isOutsider: boolean): Meaning | undefined {
    const isSeen = (path: string[]) => !isOutsider || module.passedOn.has(path);
    const isCrate = goesOn && this.#cratesOf(module.path).has(name);
    if (module.inlineModules.includes(name) && !isCrate) return { ...moduleAt(module.path), isInline: true };
    const child = module.children.get(name);
    if (child && goesOn) return moduleAt(child);
    if (module.items.includes(name) && !(goesOn && /^\p{Ll}/u.test(name))) return itemIn(module.path);
    // Beside `mod parse`, only `use parse::parse` gives the name another meaning. Any other is an inline module's.
    const uses = (module.uses.get(name) ?? []).filter((path) => !child || path.slice(0, -1).includes(name));
    let guess: Meaning | undefined;
    for (const path of uses.filter(isSeen)) {
      const found = this.resolve(module.path, path);
      if (found?.isGuess) guess ??= { target: found.target, isItem: true, isGuess: true };
      if (!found || found.isGuess) continue;
      const isRenamed = found.isItem && found.target.to === "file" && path.at(-1) !== name;
      return { target: found.target, isItem: found.isItem, renamer: isRenamed ? module.path : found.renamer };
    }
    if (child) return moduleAt(child);
    // A glob of a crate begins with that crate's name, which no glob need be searched for.
    if (isCrate) return undefined;
    for (const glob of module.globs.filter(isSeen)) {
      const { target, isItem, isInline } = this.resolve(module.path, glob) ?? {};
      const source = target?.to === "file" && !isItem ? this.#modules.get(target.path) : undefined;
      const found =
        source &&
        ((isInline && nestedIn(source, name)) || this.#lookUp(source, name, goesOn, !isWithin(module, source)));
      if (found && !found.isGuess) return found;
      guess ??= found || undefined;
    }
    return guess;
  }
}

const isWithin = (module: Module | undefined, outer: Module): boolean =>
  module !== undefined && (module === outer || isWithin(module.parent, outer));
const rootOf = (module: Module): Module => (module.parent ? rootOf(module.parent) : module);
