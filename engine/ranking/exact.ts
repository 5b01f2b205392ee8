// What a query names outright. Hashes only say where to look: every match here is checked against the real name.

import type { CodeMap, MappedFile } from "orchestration-kit";
import type { MappedSymbol } from "../map/enclosing.ts";
import { pathsIn } from "../prompt/names.ts";
import { composed } from "../words/characters.ts";
import { stemOf } from "../words/document.ts";
import type { Query } from "./query.ts";

/** A name that more files declare than this, such as `toString`, points at none of them. */
export const MAX_OWNERS = 3;

export interface Exact {
  /** A higher tier comes first, whatever the score. Above 0. */
  tier: number;
  /** Best first. Empty where the file itself is named. */
  symbols: MappedSymbol[];
  /** The name is only part of the query, and stands in its title. Further down, a report names much in passing. */
  isMention: boolean;
}

type IsAside = (file: MappedFile) => boolean;
const PATH_TIER = 100;
const MAX_PATHS = 20;

export function exactMatches(
  map: CodeMap,
  query: Query,
  owners: MappedFile[][],
  isAside: IsAside,
): Map<MappedFile, Exact> {
  const found = new Map<MappedFile, Exact>();
  const paths = pathsIn(query.title).slice(0, MAX_PATHS);
  for (const path of new Set([query.text, ...paths])) {
    const files = filesAt(map, path);
    const isMention = /\s/.test(query.text) && path !== query.text;
    if (isMention && files.length > MAX_OWNERS) continue;
    for (const file of files) {
      const tier = isMention ? 1 : PATH_TIER + Number(file.path === path) + Number(!isAside(file));
      found.set(file, { tier, symbols: [], isMention });
    }
  }
  if ([...found.values()].some(({ isMention }) => !isMention)) return found;

  if (query.lookup) {
    const declared = lookUp(query.lookup.parts, owners[query.lookup.term] ?? [], isAside);
    if (declared.size > 0) return declared;
  }
  for (const { text, term } of query.identifiers.filter(({ text }) => query.title.includes(text))) {
    const files = owners[term]?.filter((file) => !isAside(file)) ?? [];
    for (const file of files.length <= MAX_OWNERS ? files : []) {
      const symbols = file.symbols.filter(({ name }) => composed(name) === text);
      if (symbols.length === 0) continue;
      found.set(file, { tier: 1, symbols: [...(found.get(file)?.symbols ?? []), ...symbols], isMention: true });
    }
  }
  return found;
}

/** The files that the query gives anywhere, by a path or as a module: `cart/basket.ts`, `shop.cart.basket`. */
export function citedFiles(map: CodeMap, { text }: Query): (file: MappedFile) => boolean {
  const byPath = pathsIn(text)
    .slice(0, MAX_PATHS)
    .map((path) => filesAt(map, path));
  const cited = new Set(byPath.filter((files) => files.length <= MAX_OWNERS).flat());
  return (file) => {
    const module = file.path.replace(/(?:\/__init__|\/index)?\.\w+$/, "").split("/");
    return cited.has(file) || (module.length > 1 && text.includes(module.slice(-2).join(".")));
  };
}

/** The files whose path ends in `path`, or in which `path` ends, as an absolute one does. */
function filesAt(map: CodeMap, given: string): MappedFile[] {
  if (given.length > 1000 || !/\.\w+$/.test(given)) return [];
  const path = `/${given.replace(/^(?:\.{0,2}\/)+/, "")}`;
  for (let at = 0; at >= 0; at = path.indexOf("/", at + 1)) {
    const file = map.file(path.slice(at + 1));
    if (file && (at === 0 ? path.includes("/", 1) : given.startsWith("/"))) return [file];
  }
  return map.files.filter((file) => file.path.endsWith(path) || file.path === path.slice(1));
}

const loosely = (name: string) =>
  composed(name)
    .replace(/[^A-Za-z\d$\x80-\uffff]/g, "")
    .toLowerCase();

function lookUp(parts: string[], files: readonly MappedFile[], isAside: IsAside): Map<MappedFile, Exact> {
  const name = parts.at(-1) ?? "";
  const loose = loosely(name);
  const scope = loosely(parts.at(-2) ?? "");
  // `Client.refresh` is a member, and `api.refresh` may be a module's function.
  const isInScope = ({ path }: MappedFile, { parent }: MappedSymbol) =>
    !scope ||
    (parent ? parent.split(".").slice(-1) : [stemOf(path), path.split("/").at(-2) ?? ""]).some(
      (outer) => loosely(outer) === scope,
    );
  // In order of importance: spelled the same, not in a test, at the top level, exported.
  const tierOf = (file: MappedFile, symbol: MappedSymbol) =>
    2 +
    8 * Number(composed(symbol.name) === name) +
    4 * Number(!isAside(file)) +
    2 * Number(!symbol.parent) +
    Number(symbol.export !== "internal");

  const found = new Map<MappedFile, Exact>();
  for (const file of files) {
    const symbols = file.symbols
      .filter(
        (symbol) => symbol.name.length >= loose.length && loosely(symbol.name) === loose && isInScope(file, symbol),
      )
      .sort((a, b) => tierOf(file, b) - tierOf(file, a));
    if (symbols[0]) found.set(file, { tier: tierOf(file, symbols[0]), symbols, isMention: false });
  }
  return found;
}
