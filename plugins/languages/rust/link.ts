// Edges go to the file of each `mod`, and through re-exports to the file that declares each item that a path names.
import type { ExtractedFile, LinkContext, ResolvedImport, Target } from "orchestration-kit";
import { affectedBy } from "./affected.ts";
import type { ModuleImport } from "./paths.ts";
import type { Facts } from "./syntax.ts";
import { isModuleImport, ModuleTree, placesOfModule } from "./tree.ts";

export function link(context: LinkContext<Facts>): Map<string, ResolvedImport[]> {
  const tree = new ModuleTree(context);
  return new Map(affectedBy(context).map((file) => [file.path, linksOf(file, tree)]));
}

function linksOf(file: ExtractedFile<Facts>, tree: ModuleTree): ResolvedImport[] {
  const links = new Map<string, ResolvedImport>();
  const add = (entry: ResolvedImport) => {
    const path = entry.to === "file" ? entry.path : "";
    const key = `${entry.specifier} ${path}`;
    if (path !== file.path && !links.has(key)) links.set(key, entry);
  };
  /** A path that begins with a `mod` of this file is missing for the same reason as that module's file. */
  const missing = (name: string | undefined): Target => {
    const module = file.specifiers.find((entry) => isModuleImport(entry) && entry.names?.[0] === name);
    return { to: "unresolved", ...(module && { sought: placesOfModule(file.path, module.specifier) }) };
  };
  for (const entry of file.specifiers as readonly ModuleImport[]) {
    if (isModuleImport(entry)) {
      const path = tree.fileOfModule(file.path, entry.specifier);
      const sought = placesOfModule(file.path, entry.specifier);
      if (path) add({ ...entry, to: "file", path });
      else if (!entry.isOptional) add({ ...entry, to: "unresolved", sought });
    } else {
      const names = entry.specifier.replace(/::\*$/, "").split("::");
      add({ ...entry, ...(tree.resolve(file.path, names)?.target ?? missing(names[0])) });
    }
  }
  for (const mention of file.data.mentions) {
    const names = mention.split(" ");
    const found = tree.resolve(file.path, names);
    // A module that a path only passes through is no dependency, and nor is a package that another file re-exports.
    if (found?.isItem && (found.target.to === "file" || (names.length > 1 && found.isDirect))) {
      const specifier =
        found.length === 1 && found.target.to === "file" ? "*" : names.slice(0, found.length).join("::");
      add({ specifier, ...found.target });
      if (found.renamer) add({ specifier, to: "file", path: found.renamer });
    }
  }
  return [...links.values()];
}
