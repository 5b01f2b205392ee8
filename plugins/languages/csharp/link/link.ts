import type { LinkContext, ResolvedImport } from "orchestration-kit";
import type { Facts } from "../facts.ts";
import { isImportsFile } from "../razor/files.ts";
import { razorPlacer } from "../razor/place.ts";
import { affectedBy } from "./affected.ts";
import { Catalog } from "./catalog.ts";
import { Linker } from "./linker.ts";
import { Projects } from "./projects.ts";

export function link(context: LinkContext<Facts>): Map<string, ResolvedImport[]> {
  const projects = new Projects(context);
  const placed = razorPlacer(context.files, projects);
  const files = context.files.map(placed);
  const reachesFar = context.edits?.some(({ before, after }) => before !== after && isImportsFile(after.path));
  const edits = reachesFar
    ? undefined
    : context.edits?.map(({ before, after }) => ({ before: placed(before), after: placed(after) }));
  const catalog = new Catalog(files);
  if (!context.edits) projects.readAll();
  const linker = new Linker(catalog, projects);
  const wanted = edits ? affectedBy(edits, files, catalog, linker.names, projects) : files;
  return new Map(wanted.map((file) => [file.path, linker.importsOf(file)]));
}
