import { groupBy, type MappedFile, type RepoMap, remembered } from "orchestration-kit";
import { count } from "orchestration-kit/kits";
import { FileUses } from "../../../engine/index.ts";
import { toGraphFiles } from "./graph-files.ts";
import type { PageData, PageFile, Taker } from "./page-data.ts";

const PATH_ALIAS = /^[@#~\w][\w.-]*\/[\w./-]+$/;

export async function toPageData(map: RepoMap, files: readonly MappedFile[], title: string): Promise<PageData> {
  const uses = await FileUses.of(map);
  const exported = new Map(files.map((file) => [file.path, exportsOf(file, uses)]));
  const inside = new Set(exported.keys());
  const named = new Set([
    ...files.flatMap(({ imports, importedBy }) => [...imports, ...importedBy]).map((edge) => edge.path),
    ...map.cycles.filter((group) => group.some((member) => inside.has(member))).flat(),
    ...[...exported.values()].flat().flatMap(({ takings }) => takings.flatMap(({ user, via }) => [user, via])),
  ]);
  const listed = [...files, ...map.files.filter(({ path }) => named.has(path) && !inside.has(path))];
  const places = new Map(listed.map(({ path }, at) => [path, at]));
  const takerOf = (...paths: string[]) => paths.flatMap((path) => places.get(path) ?? []) as Taker;
  const aliases = aliasesIn(map, uses);
  const all = toGraphFiles(map, listed).map((graphFile, at): PageFile => {
    const file = listed[at] as MappedFile;
    const symbols = exported.get(file.path) ?? [];
    return {
      ...graphFile,
      names: symbols.map(({ name }) => name),
      takers: symbols.map(({ takings }) => takings.map(({ user, via = "" }) => takerOf(user, via))),
      aliases: [...(aliases.get(file.path) ?? [])],
      packages: inside.has(file.path) ? file.packages : [],
      unresolved: inside.has(file.path) ? file.unresolved : [],
      ...(!map.seeksCycles(file) && { exemptAs: file.language }),
    };
  });

  const part = files.length < map.files.length ? `${files.length} of ` : "";
  const commit = map.commit
    ? ` at ${map.commit.slice(0, 7)}${map.uncommitted > 0 ? ` +${map.uncommitted} uncommitted` : ""}`
    : "";
  const onPage = folderSizes(files);
  return {
    title,
    state: part + count(map.files.length, "file") + commit,
    files: all.slice(0, files.length),
    outside: all.slice(files.length),
    partFolders: [...folderSizes(map.files)].filter(([folder, size]) => (onPage.get(folder) ?? size) < size),
  };
}

/** Each exported name of a file, with one use by each file that imports it. */
function exportsOf({ path, symbols }: MappedFile, uses: FileUses) {
  const certain = uses.of(path).filter(({ how }) => how === "uses" || how === "re-exports");
  const byName = groupBy(certain, ({ name }) => name);
  const own = symbols.filter((symbol) => !symbol.parent && symbol.export !== "internal");
  return Array.from(
    groupBy(own, ({ name }) => name),
    ([name, namesakes]) => {
      const spellings = namesakes.some((symbol) => symbol.export === "default") ? [name, "default"] : [name];
      const all = spellings.flatMap((spelling) => byName.get(spelling) ?? []);
      return { name, takings: [...new Map(all.map((use) => [use.user, use])).values()] };
    },
  );
}

/** By path, the specifiers that lead to it and that a search of paths would miss. */
function aliasesIn(map: RepoMap, uses: FileUses): Map<string, Set<string>> {
  const aliases = new Map<string, Set<string>>();
  for (const { specifier, path } of map.files.flatMap((file) => uses.names.importsOf(file.path))) {
    if (PATH_ALIAS.test(specifier) && !path.includes(specifier))
      remembered(aliases, path, () => new Set()).add(specifier);
  }
  return aliases;
}

function folderSizes(files: readonly MappedFile[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const { path } of files) {
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index);
      sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
    }
  }
  return sizes;
}
