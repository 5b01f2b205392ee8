// One file's links, in the form in which they are stored.
import type { ImportKind, ResolvedImport } from "../../api/map.ts";

/** Strongest first: of two imports of one file, the edge takes the stronger kind. */
const KINDS: readonly ImportKind[] = ["static", "lazy", "type"];

/** Each kind, as written and as inferred. */
export const FORMS = KINDS.length * 2;

/** An edge is the target's place in the snapshot times `FORMS`, plus twice its kind's place, plus 1 if inferred. */
export type Links = [edges: number[], packages: string[], unresolved: string[]];

export const placeOf = (edge: number): number => Math.floor(edge / FORMS);
export const kindOf = (edge: number): ImportKind => KINDS[(edge % FORMS) >> 1] ?? "static";
export const isInferred = (edge: number): boolean => edge % 2 === 1;
/** An edge of the same form to another place. */
export const edgeTo = (place: number, edge: number): number => place * FORMS + (edge % FORMS);

/** Sorted, with each name once, and only the strongest edge to each file. */
function tidied([edges, packages, unresolved]: Links): Links {
  edges.sort((a, b) => a - b);
  const strongest: number[] = [];
  for (const edge of edges) {
    const last = strongest.at(-1);
    if (last === undefined || placeOf(last) !== placeOf(edge)) strongest.push(edge);
    else if (isInferred(last) && !isInferred(edge)) strongest[strongest.length - 1] = last - 1;
  }
  return [strongest, [...new Set(packages)].sort(), [...new Set(unresolved)].sort()];
}

export const joined = (a: Links | undefined, b: Links): Links =>
  a ? tidied([a[0].concat(b[0]), a[1].concat(b[1]), a[2].concat(b[2])]) : b;

/** @param sourceAt The place of a file that some language took, or -1. An edge to anything else is dropped. */
export function toLinks(from: string, imports: readonly ResolvedImport[], sourceAt: (path: string) => number): Links {
  const [edges, packages, unresolved]: Links = [[], [], []];
  for (const entry of imports) {
    if (entry.to === "package") packages.push(entry.name);
    else if (entry.to === "unresolved") unresolved.push(entry.specifier);
    else if (entry.to === "file" && entry.path !== from) {
      const place = sourceAt(entry.path);
      const kind = Math.max(0, KINDS.indexOf(entry.kind ?? "static"));
      if (place >= 0) edges.push(place * FORMS + kind * 2 + (entry.inferred ? 1 : 0));
    }
  }
  return tidied([edges, packages, unresolved]);
}
