// The first steps of a change to one symbol. Imports name only top-level symbols, so the rest is read from the text.
import type { CodeMap, CodeSymbol, MappedFile } from "orchestration-kit";
import {
  type FileUse,
  type FileUses,
  identifiersIn,
  ownersOf,
  qualifiedName,
  WHOLE_MODULE,
} from "orchestration-kit/kits";
import type { Step } from "./spread.ts";

export interface Declaration {
  file: MappedFile;
  symbol: CodeSymbol;
}

/** A line that names a symbol without using it: a comment, an export, or an item of a list of exports. */
const IDLE_LINE = /^\s*(?:#|\/[/*]|\*|export\s+(?:type\s+)?\{|__all__|(?:export default )?[\w\s,;"']*$)/;
const DECORATOR = /^\s*[@[]/;

/** `name` or `Parent.name`. A top-level symbol hides members of the same name. */
export function declarationsOf(name: string, files: readonly MappedFile[]): Declaration[] {
  const all = files.flatMap((file) =>
    file.symbols.filter((one) => one.name === name || qualifiedName(one) === name).map((symbol) => ({ file, symbol })),
  );
  const exact = all.filter(({ symbol }) => qualifiedName(symbol) === name);
  return exact.length > 0 ? exact : all;
}

export function stepsFromSymbol(map: CodeMap, uses: FileUses, { file, symbol }: Declaration): Step[] {
  const owners = ownersOf(file.symbols);
  const topOf = (one: CodeSymbol): CodeSymbol => {
    const owner = owners.get(one);
    return owner ? topOf(owner) : one;
  };
  const top = topOf(symbol);
  const namesOf = (one: CodeSymbol) => [one.parent ?? one.name, ...(one.export === "default" ? ["default"] : [])];
  const { siblings, isLoose } = usersInFile(
    map.repo.read(file.path) ?? "",
    file.symbols.filter((one) => !owners.has(one)),
    top,
  );
  const [own, nearby] = [namesOf(top), siblings.flatMap(namesOf)];
  const declared = uses.names.declaredIn(file.path);
  const members = new Map(file.symbols.filter((one) => owners.has(one)).map((one) => [one.name, topOf(one)]));
  const isConstructor = ["constructor", symbol.parent, ...(file.conventions.constructors ?? [])].includes(symbol.name);
  const isNamedBy = (user: string) =>
    symbol === top || isConstructor || identifiersIn(map.repo.read(user)).includes(symbol.name);

  const place = ({ user, name, how }: FileUse): Pick<Step, "distance" | "how"> | undefined => {
    if (how === "through") return undefined;
    // C# takes an extension method by its own name.
    const holder = declared.has(name) ? undefined : members.get(name);
    if (own.includes(name) || holder === top) return { how, distance: how === "uses" && !isNamedBy(user) ? 2 : 1 };
    if (nearby.includes(name) || (holder && siblings.includes(holder))) return { how, distance: 2 };
    // A whole module, a name that is exported as another, or a use in the module's own statements: any could reach it.
    const isOpen = name === WHOLE_MODULE || (!declared.has(name) && !holder);
    if (how === "re-exports") return isOpen ? { how, distance: 1 } : undefined;
    return isOpen || isLoose ? { how: "may-use", distance: isOpen ? 1 : 2 } : undefined;
  };
  return uses.of(file.path).flatMap((use) => {
    const placed = place(use);
    return placed ? { ...use, ...placed, on: file.path } : [];
  });
}

/** The other top-level symbols that reach this one, and whether statements outside any of them do. */
function usersInFile(text: string, tops: readonly CodeSymbol[], start: CodeSymbol) {
  const lines = text.split("\n");
  const isTaken = new Uint8Array(lines.length);
  const namedBy = new Map<string, CodeSymbol[]>();
  for (const one of tops) {
    let first = one.line - 1;
    while (first > 0 && !isTaken[first - 1] && DECORATOR.test(lines[first - 1] ?? "")) first--;
    isTaken.fill(1, first, one.endLine);
    for (const word of new Set(identifiersIn(lines.slice(first, one.endLine).join("\n")))) {
      if (!namedBy.get(word)?.push(one)) namedBy.set(word, [one]);
    }
  }
  const reached = new Set([start]);
  for (const { name } of reached) for (const user of namedBy.get(name) ?? []) reached.add(user);
  const loose = new Set(identifiersIn(lines.filter((line, at) => !isTaken[at] && !IDLE_LINE.test(line)).join("\n")));
  return { siblings: [...reached].slice(1), isLoose: [...reached].some(({ name }) => loose.has(name)) };
}
