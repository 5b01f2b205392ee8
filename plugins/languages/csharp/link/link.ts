import type { LinkContext, ResolvedImport } from "orchestration-kit";
import type { Facts } from "../facts.ts";
import { affectedBy } from "./affected.ts";
import { Catalog } from "./catalog.ts";
import { Linker } from "./linker.ts";
import { Projects } from "./projects.ts";

export function link(context: LinkContext<Facts>): Map<string, ResolvedImport[]> {
  const { files, edits } = context;
  const catalog = new Catalog(files);
  const projects = new Projects(context);
  if (!context.edits) projects.readAll();
  const linker = new Linker(catalog, projects);
  const wanted = edits ? affectedBy(edits, files, catalog, linker.names, projects) : files;
  return new Map(wanted.map((file) => [file.path, linker.importsOf(file)]));
}
