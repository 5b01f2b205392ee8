// A type of the same package needs no import, and a wildcard names no file. So edges go to the files that declare the
// types that a file names.

import type { ExtractedFile, LinkContext, RepoFiles, ResolvedImport, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { nearestPath } from "orchestration-kit/kits";
import type { Facts } from "./syntax.ts";

const PLATFORM = /^(?:java|jdk|sun|com\.sun|org\.w3c\.dom|org\.xml\.sax|javax\.(?:crypto|naming|net|sql|swing|xml))\./;

export function link(context: LinkContext<Facts>): Map<string, ResolvedImport[]> {
  const { files, edits } = context;
  const declarers = new Map<string, string[]>();
  for (const { path, data } of files) {
    for (const type of data.types) {
      const key = `${data.package}.${type}`;
      remembered(declarers, key, () => []).push(path);
    }
  }
  const packages = new Set(files.map(({ data }) => data.package));

  /** The file of the top-level type in `a.b.Type.member`. Of several, the nearest that the user's module can see. */
  function declarerOf(names: string[], from: string): string | undefined {
    for (let count = 2; count <= names.length; count++) {
      const paths = declarers.get(names.slice(0, count).join("."));
      if (!paths) continue;
      const seen = paths.length > 1 ? paths.filter((path) => isInSight(path, from, context)) : [];
      return nearestPath(seen.length > 0 ? seen : paths, from);
    }
    return undefined;
  }

  function targetOf(specifier: string, from: string): Target | undefined {
    const path = declarerOf(specifier.split("."), from);
    if (path) return { to: "file", path };
    const name = specifier.replace(/\.(?:\p{Lu}.*|\*)$/u, "");
    // The types that are used from a wildcard make their own edges.
    if (specifier === `${name}.*` && packages.has(name)) return undefined;
    if (packages.has(name)) {
      const [type] = specifier.slice(name.length + 1).split(".");
      return { to: "unresolved", sought: [`**/${name.replaceAll(".", "/")}/${type}.java`] };
    }
    return PLATFORM.test(specifier) ? { to: "builtin" } : { to: "package", name };
  }

  function linksOf({ path: from, specifiers, data }: ExtractedFile<Facts>): ResolvedImport[] {
    const links = specifiers.flatMap((entry): ResolvedImport[] => {
      const target = targetOf(entry.specifier, from);
      return target ? [{ ...entry, ...target }] : [];
    });
    const reached = new Set([from, ...links.flatMap((entry) => (entry.to === "file" ? entry.path : []))]);
    const wildcards = specifiers.flatMap(({ specifier }) => (specifier.endsWith(".*") ? specifier.slice(0, -2) : []));
    for (const mention of data.mentions) {
      const names = mention.split(" ");
      const [first = ""] = names;
      if (data.nested.includes(first)) continue;
      const home = [data.package, ...wildcards].find((name) => declarers.has(`${name}.${first}`));
      const path = declarerOf(home === undefined ? names : [home, first], from);
      if (!path || reached.has(path)) continue;
      reached.add(path);
      links.push({ specifier: names.join("."), to: "file", path });
    }
    return links;
  }

  // Other files depend only on which types a file declares.
  const declared = ({ data }: ExtractedFile<Facts>) => `${data.package} ${data.types}`;
  const isLocal = edits?.every(({ before, after }) => declared(before) === declared(after));
  const affected = edits && isLocal ? edits.map(({ after }) => after) : files;
  return new Map(affected.map((file) => [file.path, linksOf(file)]));
}

const moduleOf = (path: string): string => path.slice(0, Math.max(0, `/${path}`.indexOf("/src/")));

/** Whether a file is in the user's own module, or in one that its Maven or Gradle manifest names. */
function isInSight(path: string, from: string, repo: RepoFiles): boolean {
  const own = moduleOf(from);
  const other = moduleOf(path);
  if (own === other) return true;
  const pom = repo.read(`${other}pom.xml`)?.replace(/<parent>[\s\S]*?<\/parent>/, "");
  const name = /<artifactId>([^<]+)/.exec(pom ?? "")?.[1] ?? other.split("/").at(-2);
  const manifest = ["pom.xml", "build.gradle", "build.gradle.kts"]
    .map((file) => repo.read(own + file) ?? "")
    .join("\n");
  return [`<artifactId>${name}<`, `:${name}"`, `:${name}'`].some((mention) => manifest.includes(mention));
}
