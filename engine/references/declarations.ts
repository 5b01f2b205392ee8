// Joins a symbol of the map to what its file's `Usage` says of it, and back.
import { type Declaration, groupBy, type MappedFile, remembered, type Shape } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import { qualifiedName } from "../text/symbols.ts";
import type { Located } from "./subject.ts";
import { type Declared, named, type Source } from "./values.ts";

/** One file's lookups, made when first needed. Without them, a file with many namesakes takes quadratic time. */
const byQualifiedName = new WeakMap<MappedFile, Map<string, Located["symbol"][]>>();
const byLine = new WeakMap<MappedFile, Map<number, Located["symbol"][]>>();
const ownersByMember = new WeakMap<Source, Map<string, Map<number, { shape: Shape }[]>>>();

/** A symbol's declarations, with its overloads, and the types that hold them. */
export function declarationsOf({ file, symbol, isOneOverload }: Located, source: Source) {
  const { name, parent, line } = symbol;
  const namesakes = remembered(byQualifiedName, file, () => groupBy(file.symbols, qualifiedName));
  const lines = new Set([line, ...(namesakes.get(qualifiedName(symbol)) ?? []).map((one) => one.line)]);
  const holders = parent === undefined ? [] : [...lines].flatMap((at) => shapesDeclaring(source, name).get(at) ?? []);
  const owners = [...new Set(holders.map(({ shape }) => shape))];
  const holdsIt = (list: readonly Declaration[]) =>
    named(list, name).some((one) => lines.has(one.line) && !one.isAlias);
  const lists = owners.length > 0 ? owners.map(({ members }) => members) : scopesOf(source, name).filter(holdsIt);
  const all = [...new Set(lists.flatMap((list) => named(list, name)))].filter(({ isAlias }) => !isAlias);
  // A field and a method of one name are no overloads of each other.
  const { isField } = all.find((one) => one.line === line) ?? {};
  const overloads = all.filter((one) => one.isField === isField);
  const picked = isOneOverload ? overloads.filter((one) => one.line === line && hasArity(one)) : [];
  return { owners, declarations: picked.length > 0 ? picked : overloads };
}

/** Where calls are not told apart by their arguments, overloads are one function. */
const hasArity = ({ value }: Declaration): boolean => value.is === "function" && value.arity !== undefined;

/** By the line of the declaration. */
function shapesDeclaring(source: Source, name: string) {
  return remembered(
    remembered(ownersByMember, source, () => new Map()),
    name,
    () => {
      const members = source.usage.shapes.flatMap((shape) =>
        named(shape.members, name).flatMap(({ line, isAlias }) => (isAlias ? [] : { line, shape })),
      );
      return groupBy(members, ({ line }) => line);
    },
  );
}

/** The lists of declarations in which a name may stand outside a type. Those of a function are known from its uses. */
function scopesOf({ usage, usesOf }: Source, name: string): (readonly Declaration[])[] {
  const locals = usesOf(name).flatMap(({ term }) =>
    term.is === "name" && term.name === name && term.declarations ? [term.declarations] : [],
  );
  return [usage.declarations, usage.exports ?? [], ...new Set(locals)];
}

export const symbolsOnLine = (file: MappedFile, line: number): Located["symbol"][] =>
  remembered(byLine, file, () => groupBy(file.symbols, (symbol) => symbol.line)).get(line) ?? [];

/** The symbol for a declaration. One that the maps leave out gets a symbol made for it. */
export function locate({ declaration: { name, line }, context, owner }: Declared): Located[] {
  const { file } = context.source;
  if (!file || line === 0) return [];
  const mapped = symbolsOnLine(file, line).find((symbol) => symbol.name === name);
  if (mapped) return [{ file, symbol: mapped }];
  const parent = owner && (owner.term.name ?? enclosingSymbol(file, line)?.name);
  return [
    { file, symbol: { name, parent, kind: "property", line, endLine: line, export: "internal", signature: name } },
  ];
}
