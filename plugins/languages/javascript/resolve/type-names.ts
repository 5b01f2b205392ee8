// A name that is only passed on, or never used, is erased if it is a type. Only the file that declares it can tell.
import type { ExtractedFile, LinkContext } from "orchestration-kit";
import type { ScriptImport } from "../inferred.ts";

/** If it has any, the import is erased where they are all types. */
export const namesInDoubt = ({ kind, reexport, erasable, names = [] }: ScriptImport): readonly string[] =>
  kind === "static" && (reexport || erasable === "if types") ? names : [];

/** The names that a file exports as a type, and not also as a value. */
export function typeNamesOf({ symbols }: ExtractedFile): Set<string> {
  const own = symbols.filter((symbol) => !symbol.parent);
  const isType = ({ kind }: { kind: string }) => kind === "interface" || kind === "type";
  const names = new Set(own.filter((symbol) => symbol.export === "named" && isType(symbol)).map(({ name }) => name));
  for (const symbol of own) if (!isType(symbol)) names.delete(symbol.name);
  return names;
}

/** The files whose imports may be erased, or no longer be, now that edits have added or removed a type. */
export function affectedByTypes({ edits = [], files }: LinkContext): ExtractedFile[] {
  const moved = new Set(
    edits.flatMap(({ before, after }) => {
      if (before === after) return [];
      const was = typeNamesOf(before);
      const is = typeNamesOf(after);
      return [...was, ...is].filter((name) => was.has(name) !== is.has(name));
    }),
  );
  if (moved.size === 0) return [];
  const isAffected = (entry: ScriptImport) => namesInDoubt(entry).some((name) => moved.has(name));
  return files.filter(({ specifiers }) => specifiers.some(isAffected));
}
