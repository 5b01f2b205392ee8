// Which files' links some edits can change: the edited ones, and those that write a name whose meaning moved.
import type { ExtractedFile, Import, LinkContext } from "orchestration-kit";
import type { Facts } from "./syntax.ts";
import { isModuleImport } from "./tree.ts";

type File = ExtractedFile<Facts>;

/** Stands for the names that a glob or a `mod` gives, which may be any. */
const ANY = "*";

export function affectedBy({ edits, files }: LinkContext<Facts>): readonly File[] {
  if (!edits) return files;
  const edited = edits.map(({ after }) => after);
  const moved = new Set(edits.flatMap(({ before, after }) => (before === after ? [] : movedNames(before, after))));
  if (moved.size === 0) return edited;

  const isMoved = (name: string) => moved.has(name);
  const passesThrough = ({ specifier }: Import) => specifier.split("::").some(isMoved);
  const imports = files.flatMap(({ specifiers }) => specifiers);
  // A `use` whose path has such a name passes the change on to the name that it gives.
  for (let known = 0; known < moved.size && !moved.has(ANY); ) {
    known = moved.size;
    for (const entry of imports.filter(passesThrough)) moved.add(nameGivenBy(entry));
  }
  if (moved.has(ANY)) return files;
  const isAffected = ({ specifiers, data }: File) =>
    specifiers.some(passesThrough) || data.mentions.some((mention) => mention.split(" ").some(isMoved));
  return [...edited, ...files.filter(isAffected)];
}

function nameGivenBy(entry: Import): string {
  if (isModuleImport(entry)) return ANY;
  return Object.keys(entry.aliases ?? {})[0] ?? entry.names?.[0] ?? ANY;
}

function movedNames(before: File, after: File): string[] {
  const was = meaningsIn(before);
  const is = meaningsIn(after);
  return [...was.keys(), ...is.keys()].filter((name) => was.get(name) !== is.get(name));
}

/** All that a file says of each name, as text that can be compared. */
function meaningsIn({ data: { items, nested, inlineModules, macros }, specifiers }: File): Map<string, string> {
  const meanings = new Map<string, string>();
  const add = (name: string, meaning: string) => meanings.set(name, `${meanings.get(name) ?? ""} ${meaning}`);
  for (const [kind, names] of Object.entries({ items, nested, inlineModules, macros }))
    for (const name of names) add(name, kind);
  for (const entry of specifiers) add(nameGivenBy(entry), JSON.stringify(entry));
  return meanings;
}
