import type { MappedFile, RepoMap } from "orchestration-kit";
import { chainInCycle, count } from "orchestration-kit/kits";
import { toGraphFiles } from "./graph-files.ts";
import type { PageData } from "./page-data.ts";

export function toPageData(map: RepoMap, files: readonly MappedFile[], title: string): PageData {
  const inside = new Set(files.map((file) => file.path));
  const cycles = new Set(map.cycles.filter((group) => group.some((member) => inside.has(member))));
  const neighbours = files.flatMap(({ imports, importedBy }) => [...imports, ...importedBy]).map((edge) => edge.path);
  const named = new Set([...neighbours, ...[...cycles].flat()]);
  const outside = map.files.filter((file) => named.has(file.path) && !inside.has(file.path));
  const all = toGraphFiles(map, [...files, ...outside]);

  const part = files.length < map.files.length ? `${files.length} of ` : "";
  const commit = map.commit
    ? ` at ${map.commit.slice(0, 7)}${map.uncommitted > 0 ? ` +${map.uncommitted} uncommitted` : ""}`
    : "";
  const onPage = folderSizes(files);
  return {
    title,
    state: part + count(map.files.length, "file") + commit,
    files: all.slice(0, files.length).map((file, at) => {
      const { symbols = [], packages = [], unresolved = [] } = files[at] ?? {};
      const names = symbols.filter((one) => !one.parent && one.export !== "internal").map(({ name }) => name);
      return { ...file, names: [...new Set(names)], packages, unresolved };
    }),
    outside: all.slice(files.length),
    partFolders: [...folderSizes(map.files)].filter(([folder, size]) => (onPage.get(folder) ?? size) < size),
    loops: map.cycles.map((group) => (cycles.has(group) ? chainInCycle(map, group) : [])),
  };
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
