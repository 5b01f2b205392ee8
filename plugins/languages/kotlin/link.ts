// Edges go to the files that declare what a file imports or names. A Java class is found by its path, which is its name.
import type { LinkContext, ResolvedImport } from "orchestration-kit";
import { linkByName, type NameFacts, pathFinder } from "orchestration-kit/kits";

const PLATFORM = /^(?:kotlin|java|jdk|sun)\./;

export function link(context: LinkContext<NameFacts>): Map<string, ResolvedImport[]> {
  const javaPaths = context.matching(/\.java$/).filter((path) => context.isMapped(path));
  const endingIn = pathFinder(javaPaths);
  return linkByName(context, {
    elsewhere: (name) =>
      javaPaths.length > 0 && name.includes(".") ? endingIn(`${name.replaceAll(".", "/")}.java`) : [],
    resolve(specifier, _, find) {
      const names = specifier.split(".");
      const prefixes = names.map((_name, at) => names.slice(0, at + 1).join("."));
      const path = prefixes.slice(1).map(find).find(Boolean);
      if (path) return { to: "file", path };
      if (PLATFORM.test(specifier)) return { to: "builtin" };
      // The names that are used from a wildcard make their own edges.
      if (specifier.endsWith(".*")) return undefined;
      return { to: "package", name: specifier.replace(/\.(?:\p{Lu}.*|[^.]*)$/u, "") };
    },
  });
}
