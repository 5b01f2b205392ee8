// All that is known of the uses of some symbols, as plain data.

import type { CodeMap, UseKind } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { enclosingSymbol, isInTest } from "../map/enclosing.ts";
import { unsearchedFor } from "../map/unread.ts";
import { clipped } from "../text/lines.ts";
import { qualifiedName } from "../text/symbols.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { type Reference, References } from "./references.ts";
import type { Located } from "./subject.ts";

/** A longer line is data, or minified. */
const MAX_TEXT = 400;

export interface SymbolSite {
  path: string;
  line: number;
  name: string;
  parent?: string;
}

export interface UseRow {
  path: string;
  line: number;
  /** The symbol that the use stands in, or "" outside any. */
  in: string;
  kind: UseKind;
  certain: boolean;
  test: boolean;
  text: string;
}

export interface Uses {
  declarations: SymbolSite[];
  references: UseRow[];
  /** The members that it overrides or implements, and those that override or implement it. */
  related: SymbolSite[];
  /** For a type that has any: the types that extend or implement it, however indirectly. */
  subtypes?: SymbolSite[];
  /** Source files that no plugin read, and that have the name in their text. */
  unsearched: string[];
}

/** It does not look for mentions. See `withMentions`. */
export async function usesOf(map: CodeMap, targets: readonly Located[]): Promise<Uses> {
  const references = References.of(map);
  // Overloads are one subject.
  const subjects = distinctBy(targets, ({ file, symbol }) => `${file.path}\0${qualifiedName(symbol)}`);
  const uses = await references.to(...subjects);
  const related = [...(await references.above(...subjects)), ...(await references.below(...subjects))];
  const subtypes: Located[] = [];
  for (const subject of subjects) subtypes.push(...(await references.subtypes(subject)));
  const sites = distinctBy([...targets, ...related].map(siteOf), ({ path, line, name }) => `${path}:${line}:${name}`);
  const declared = distinctBy(targets.map(siteOf), ({ path, line, name }) => `${path}:${line}:${name}`);
  return {
    declarations: declared,
    references: rowsOf(map, uses),
    related: sites.slice(declared.length),
    ...(subtypes.length > 0 && { subtypes: distinctBy(subtypes.map(siteOf), ({ path, line }) => `${path}:${line}`) }),
    unsearched: unsearchedFor(
      map,
      targets.map(({ symbol }) => symbol.name),
    ),
  };
}

/** Adds the lines that hold the name and that no reader accounts for. Only with these is a list of uses whole. */
export async function withMentions(map: CodeMap, uses: Uses): Promise<Uses & { mentions: Mention[] }> {
  const { declarations, references } = uses;
  const names = declarations.map(({ name }) => searchedFor(name)).filter((name) => name !== "default");
  return { ...uses, mentions: await mentionsOf(map, names, [...declarations, ...references]) };
}

/** A route is written without its method. */
const searchedFor = (name: string): string => name.replace(/^[A-Z]+ (?=\/.)/, "");

export const siteOf = ({ file, symbol: { line, name, parent } }: Located): SymbolSite => ({
  path: file.path,
  line,
  name,
  parent,
});

function rowsOf(map: CodeMap, uses: Reference[]): UseRow[] {
  return uses.map(({ file, line, kind, certain }) => {
    const { path } = file;
    const test = isInTest(file, line);
    const around = enclosingSymbol(file, line);
    const text = clipped(map.show(path).lines[line - 1]?.trim() ?? "", MAX_TEXT);
    return { path, line, in: around ? qualifiedName(around) : "", kind, certain, test, text };
  });
}
