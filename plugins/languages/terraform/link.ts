// A file has edges to the files of its module that declare what it names, and to every file of a module that it calls.
import { posix } from "node:path";
import { groupBy, type LinkContext, type ResolvedImport } from "orchestration-kit";
import { linkByName, type NameFacts } from "orchestration-kit/kits";

export function link(context: LinkContext<NameFacts>): Map<string, ResolvedImport[]> {
  const links = linkByName(context);
  const modules = groupBy(context.files, ({ path }) => posix.dirname(path));
  for (const { path: from, specifiers } of context.files) {
    const called = specifiers.flatMap((entry): ResolvedImport[] => {
      if (!entry.specifier.startsWith(".")) return [{ ...entry, to: "package", name: entry.specifier }];
      const folder = posix.join(from, "..", entry.specifier, ".").replace(/\/$/, "");
      const files = modules.get(folder)?.map(({ path }): ResolvedImport => ({ ...entry, to: "file", path }));
      return files ?? [{ ...entry, to: "unresolved", sought: [`${folder}/*.tf`] }];
    });
    links.get(from)?.push(...called);
  }
  return links;
}
