// Edges go to the files that declare what a file imports or names. A Java class is found by its path, which is its name.
import type { LinkContext, ResolvedImport } from "orchestration-kit";
import { linkByName, type NameFacts, pathFinder } from "orchestration-kit/kits";

const PLATFORM = /^(?:kotlin|java|jdk|sun)\./;
const SOURCE_SET = /(?:^|\/)src\/([a-z]\w*?)(?:Main|Test)\//;
/** The source sets of Kotlin's default hierarchy that share no code but the common one. */
const FAMILIES = [
  /^(?:jvm|android(?!Native))/,
  /^(?:js|wasm|web)/,
  /^(?:native|apple|ios|macos|tvos|watchos|linux|mingw)/,
];

/** In a multiplatform project, common code sees no platform's, and no platform another's. */
function sees(from: string, path: string): boolean {
  const [own, other] = [from, path].map((one) => SOURCE_SET.exec(one)?.[1]);
  if (!own || !other || other === "common") return true;
  const family = FAMILIES.find((one) => one.test(other));
  if (!family) return true;
  return family.test(own) || (own !== "common" && !FAMILIES.some((one) => one.test(own)));
}

export function link(context: LinkContext<NameFacts>): Map<string, ResolvedImport[]> {
  const javaPaths = context.matching(/\.java$/).filter((path) => context.isMapped(path));
  const endingIn = pathFinder(javaPaths);
  return linkByName(context, {
    sees,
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
