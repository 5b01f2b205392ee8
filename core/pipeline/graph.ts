import { findCycles } from "./cycles.ts";
import type { FileRecord } from "./file.ts";
import { kindOf, type Links, placeOf } from "./link.ts";

/** Gives each file its edges in both directions, and returns the cycles. */
export function connect(
  targets: readonly string[],
  files: ReadonlyMap<string, FileRecord>,
  links: ReadonlyMap<string, Links>,
  canCycle: (file: FileRecord) => boolean,
): string[][] {
  const records = targets.map((path) => files.get(path));
  const successors = records.map((file) => {
    const own = file && links.get(file.path);
    if (!file || !own) return undefined;
    file.packages = own[1];
    file.unresolved = own[2];
    file.imports = own[0].map((edge) => {
      const kind = kindOf(edge);
      records[placeOf(edge)]?.importedBy.push({ path: file.path, kind });
      return { path: targets[placeOf(edge)] ?? "", kind };
    });
    return canCycle(file) ? own[0].filter((edge) => kindOf(edge) === "static").map(placeOf) : undefined;
  });
  return findCycles(successors).map((group) => group.map((place) => targets[place] ?? ""));
}
