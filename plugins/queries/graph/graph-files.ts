import type { CodeMap, MappedFile } from "orchestration-kit";
import type { GraphFile } from "./tree.ts";

/** The files with the imports among them. */
export function toGraphFiles(map: CodeMap, files: readonly MappedFile[]): GraphFile[] {
  const places = new Map(files.map((file, at) => [file.path, at]));
  const cycles = new Map(map.cycles.flatMap((group, at) => group.map((member) => [member, at + 1])));
  return files.map((file) => ({
    path: file.path,
    imports: file.imports.flatMap((edge): GraphFile["imports"] => {
      const to = places.get(edge.path);
      return to === undefined ? [] : [[to, edge.kind === "static" ? 1 : 0]];
    }),
    cycle: cycles.get(file.path),
    ...(file.test && { isTest: true }),
  }));
}
