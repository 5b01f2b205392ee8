// Who really uses each file: the import graph, with barrels seen through.

import type { CodeMap } from "orchestration-kit";
import { groupBy, remembered } from "orchestration-kit";
import { ExportedNames, type FileImport, givenBy, isStar, takenFor, WHOLE_MODULE } from "../map/barrels.ts";
import { identifiersIn } from "../text/whole-word.ts";

export interface FileUse {
  user: string;
  /** The name as the used file calls it, or `WHOLE_MODULE`. */
  name: string;
  /**
   * `uses`: the user's code takes it. `may-use`: the user takes a whole module that passes it on, and never names it.
   * `re-exports`: the user only passes it on. `through`: the used file is only a barrel on the way to the name.
   */
  how: "uses" | "may-use" | "re-exports" | "through";
  /** The module that the user imports, if that is another one. */
  via?: string;
}

/** A specifier, or an entry of `__all__`. */
const PLAIN_STRING = /(["'])[\w@./-]*\1/g;
const SAME_ALIAS = /\b(\w+) as (?=\1\b)/g;

export class FileUses {
  readonly names: ExportedNames;
  readonly #map: CodeMap;
  readonly #byUsed = new Map<string, FileUse[]>();
  readonly #byUser = new Map<string, Map<string, FileUse[]>>();

  static async of(map: CodeMap): Promise<FileUses> {
    const resolutions = await map.resolutions();
    const importsOf = (path: string) => resolutions.get(path) ?? [];
    return new FileUses(map, new ExportedNames({ file: (path) => map.file(path), importsOf }));
  }

  private constructor(map: CodeMap, names: ExportedNames) {
    this.#map = map;
    this.names = names;
    for (const { path } of map.files) this.#read(path);
  }

  of(path: string): readonly FileUse[] {
    return this.#byUsed.get(path) ?? [];
  }

  between(user: string, used: string): readonly FileUse[] {
    return remembered(this.#byUser, used, () => groupBy(this.of(used), (use) => use.user)).get(user) ?? [];
  }

  isTest(path: string): boolean {
    return this.#map.file(path)?.test === true;
  }

  #read(user: string): void {
    const { names } = this;
    let words: Set<string> | undefined;
    let named: Set<string> | undefined;
    const wholes = new Set<string>();
    const taken = new Set<string>();

    const add = (path: string, name: string, how: FileUse["how"], via: string) => {
      if (path === user) return;
      remembered(this.#byUsed, path, () => []).push({ user, name, how, ...(via !== path && { via }) });
    };
    const take = (module: string, name: string, how: FileUse["how"], via: string) => {
      const key = `${module}\0${name}\0${how}`;
      if (taken.has(key)) return;
      taken.add(key);
      const { origins, barrels } = names.follow(module, name);
      for (const barrel of barrels) add(barrel, name, how === "uses" ? "through" : how, via);
      for (const origin of origins) {
        if (origin.name === WHOLE_MODULE) takeWhole(origin.path, how, via);
        else add(origin.path, origin.name, origin.certain || how !== "uses" ? how : "may-use", via);
      }
    };
    const takeWhole = (module: string, how: FileUse["how"], via: string) => {
      const key = `${module}\0${how}`;
      if (wholes.has(key)) return;
      wholes.add(key);
      add(module, WHOLE_MODULE, how, via);
      for (const path of names.behind(module)) add(path, WHOLE_MODULE, how === "uses" ? "may-use" : how, via);
      if (how !== "uses") return;
      words ??= new Set(identifiersIn(this.#map.repo.read(user)));
      // A default is used without being named, as by `lazy(() => import("./Page"))`.
      for (const name of names.offeredBy(module))
        if (words.has(name) || name === "default") take(module, name, how, via);
    };
    // Where one statement both binds a name and passes it on, only the text tells whether the file also uses it.
    const takeIfNamed = (entry: FileImport) => {
      named ??= this.#namedBesidesReexports(user);
      for (const name of isStar(entry) ? names.offeredBy(entry.path) : givenBy(entry)) {
        if (name !== "default" && named.has(name)) take(entry.path, takenFor(entry, name), "uses", entry.path);
      }
    };

    for (const entry of names.importsOf(user)) {
      const how = entry.reexport ? "re-exports" : "uses";
      for (const name of entry.names?.length ? entry.names : [WHOLE_MODULE]) take(entry.path, name, how, entry.path);
      if (entry.reexport) takeIfNamed(entry);
    }
  }

  #namedBesidesReexports(path: string): Set<string> {
    const text = this.#map.repo.read(path)?.replace(PLAIN_STRING, "").replace(SAME_ALIAS, "");
    const counts = new Map<string, number>();
    const tally = (words: string[], by: number) => {
      for (const word of words) counts.set(word, (counts.get(word) ?? 0) + by);
    };
    tally(identifiersIn(text), 1);
    for (const entry of this.#map.file(path)?.specifiers ?? []) if (entry.reexport) tally(givenBy(entry), -1);
    return new Set([...counts].filter(([, left]) => left > 0).map(([word]) => word));
  }
}
