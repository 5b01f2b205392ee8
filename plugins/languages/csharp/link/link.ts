import type { LinkContext, ResolvedImport } from "orchestration-kit";
import type { Facts } from "../facts.ts";
import { isImportsFile, isRazor } from "../razor/files.ts";
import { razorPlacer } from "../razor/place.ts";
import { affectedBy } from "./affected.ts";
import { Catalog, type File } from "./catalog.ts";
import { Linker } from "./linker.ts";
import { Projects } from "./projects.ts";

export function link(context: LinkContext<Facts>): Map<string, ResolvedImport[]> {
  const projects = new Projects(context);
  const placed = razorPlacer(context.files, projects);
  const files = context.files.map(placed);
  const edits = editsOf(context)?.map(({ before, after }) => ({ before: placed(before), after: placed(after) }));
  const catalog = new Catalog(files);
  if (!context.edits) projects.readAll();
  const linker = new Linker(catalog, projects);
  const wanted = edits ? affectedBy(edits, files, catalog, linker.names, projects) : files;
  return new Map(wanted.map((file) => [file.path, linker.importsOf(file)]));
}

/** A file that came or went counts as an edit from or to an empty one. `undefined` where any file may be affected. */
function editsOf({ edits, added = [], removed = [] }: LinkContext<Facts>): LinkContext<Facts>["edits"] {
  // A Razor file declares a type by its path alone, so an empty one is not the same as none.
  if (!edits || [...added, ...removed].some(({ path }) => isRazor(path))) return undefined;
  if (edits.some(({ before, after }) => before !== after && isImportsFile(after.path))) return undefined;
  const emptied = (file: File): File => ({ ...file, data: [], kept: () => undefined, keptBytes: () => undefined });
  return [
    ...edits,
    ...added.map((file) => ({ before: emptied(file), after: file })),
    ...removed.map((file) => ({ before: file, after: emptied(file) })),
  ];
}
