// What a change did to the signatures that a file exports.

import type { MappedFile } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { ownersOf } from "../outline/sections.ts";
import { qualifiedName } from "../text/symbols.ts";

export interface SignatureChange {
  change: "added" | "altered" | "removed";
  path: string;
  name: string;
  before?: string;
  after?: string;
}

export function signatureChanges(path: string, before?: MappedFile, after?: MappedFile): SignatureChange[] {
  const old = exportedBy(before);
  const now = exportedBy(after);
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((name) => {
    // A name has several signatures where it is overloaded.
    const gone = old.get(name)?.filter((text) => !now.get(name)?.includes(text)) ?? [];
    const come = now.get(name)?.filter((text) => !old.get(name)?.includes(text)) ?? [];
    return Array.from({ length: Math.max(gone.length, come.length) }, (_, at): SignatureChange => {
      const change = at >= gone.length ? "added" : at >= come.length ? "removed" : "altered";
      return { change, path, name, before: gone[at], after: come[at] };
    });
  });
}

function exportedBy(file: MappedFile | undefined): Map<string, string[]> {
  const signatures = new Map<string, string[]>();
  const add = (name: string, text: string) => remembered(signatures, name, () => []).push(text);
  const owners = ownersOf(file?.symbols ?? []);
  const hidden = new Set<unknown>();
  for (const symbol of file?.symbols ?? []) {
    if (symbol.export === "internal" || hidden.has(owners.get(symbol))) hidden.add(symbol);
    else add(qualifiedName(symbol), symbol.signature);
  }
  for (const { specifier, reexport, names, aliases = {} } of file?.specifiers ?? []) {
    if (!reexport) continue;
    const renamed = Object.entries(aliases);
    for (const [given, taken] of renamed) add(given, `re-export ${taken} as ${given} from ${specifier}`);
    const kept =
      names?.filter((name) => !renamed.some(([, taken]) => taken === name)) ?? (renamed.length > 0 ? [] : ["*"]);
    for (const name of kept) add(name === "*" ? `* from ${specifier}` : name, `re-export ${name} from ${specifier}`);
  }
  return signatures;
}
