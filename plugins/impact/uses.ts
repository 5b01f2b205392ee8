// Who really uses each file: the import graph, with barrels seen through.
import type { CodeMap } from "orchestration-kit";
import { type FileImport, givenBy, isStar, Names, WHOLE } from "./names.ts";

export interface Use {
  user: string;
  /** The name as the used file calls it, or `WHOLE`. */
  name: string;
  /**
   * `uses`: the user's code takes it. `may-use`: the user takes a whole module that passes it on, and never names it.
   * `re-exports`: the user only passes it on. `through`: the used file is only a barrel on the way to the name.
   */
  how: "uses" | "may-use" | "re-exports" | "through";
  /** The module that the user imports, if that is another one. */
  via?: string;
}

const WORD = /[\p{ID_Continue}$]+/gu;
/** A specifier, or an entry of `__all__`. */
const PLAIN_STRING = /(["'])[\w@./-]*\1/g;

export const wordsIn = (text = ""): string[] => text.match(WORD) ?? [];

export class Uses {
  readonly names: Names;
  readonly #map: CodeMap;
  readonly #byUsed = new Map<string, Use[]>();

  static async of(map: CodeMap): Promise<Uses> {
    return new Uses(map, new Names(map, await map.resolutions()));
  }

  private constructor(map: CodeMap, names: Names) {
    this.#map = map;
    this.names = names;
    for (const { path } of map.files) this.#read(path);
  }

  of(path: string): readonly Use[] {
    return this.#byUsed.get(path) ?? [];
  }

  #read(user: string): void {
    const { names } = this;
    let words: Set<string> | undefined;
    let code: Map<string, number> | undefined;
    const wholes = new Set<string>();

    const add = (path: string, name: string, how: Use["how"], via: string) => {
      if (path === user) return;
      const uses = this.#byUsed.get(path) ?? [];
      uses.push({ user, name, how, ...(via !== path && { via }) });
      this.#byUsed.set(path, uses);
    };
    const take = (module: string, name: string, how: Use["how"], via: string) => {
      const { origins, barrels } = names.follow(module, name);
      for (const barrel of barrels) add(barrel, name, how === "uses" ? "through" : how, via);
      for (const origin of origins) {
        if (origin.name === WHOLE) takeWhole(origin.path, how, via);
        else add(origin.path, origin.name, origin.certain || how !== "uses" ? how : "may-use", via);
      }
    };
    const takeWhole = (module: string, how: Use["how"], via: string) => {
      if (wholes.size === wholes.add(`${module}\0${how}`).size) return;
      add(module, WHOLE, how, via);
      for (const path of names.behind(module)) add(path, WHOLE, how === "uses" ? "may-use" : how, via);
      if (how !== "uses") return;
      words ??= new Set(wordsIn(this.#map.repo.read(user)));
      // A default is used without being named, as by `lazy(() => import("./Page"))`.
      for (const name of names.offeredBy(module))
        if (words.has(name) || name === "default") take(module, name, how, via);
    };
    // Where one statement both binds a name and passes it on, only the text tells whether the file also uses it.
    const takeIfNamed = (entry: FileImport) => {
      code ??= tally(wordsIn(this.#map.repo.read(user)?.replace(PLAIN_STRING, "")));
      const [offered, inStatement] = isStar(entry) ? [names.offeredBy(entry.path), 0] : [givenBy(entry), 1];
      for (const name of offered) {
        if (name === "default" || (code.get(name) ?? 0) <= inStatement) continue;
        const isAlias = entry.aliases && Object.hasOwn(entry.aliases, name);
        take(entry.path, (isAlias && entry.aliases?.[name]) || name, "uses", entry.path);
      }
    };

    for (const entry of names.importsOf(user)) {
      const how = entry.reexport ? "re-exports" : "uses";
      for (const name of entry.names?.length ? entry.names : [WHOLE]) take(entry.path, name, how, entry.path);
      if (entry.reexport) takeIfNamed(entry);
    }
  }
}

function tally(words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
