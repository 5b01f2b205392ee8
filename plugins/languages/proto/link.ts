// An import is a path below a folder that only the build knows, so it is found by its ending.
import type { LinkContext, ResolvedImport, Target } from "orchestration-kit";
import { nearestPath, pathFinder } from "orchestration-kit/kits";

export function link({ files }: LinkContext): Map<string, ResolvedImport[]> {
  const endingIn = pathFinder(files.map(({ path }) => path));

  function targetOf(specifier: string, from: string): Target {
    const paths = endingIn(specifier).filter((path) => path !== from);
    const sharingRoot = paths.filter((path) => from.startsWith(path.slice(0, -specifier.length)));
    const path = nearestPath(sharingRoot.length > 0 ? sharingRoot : paths, from);
    if (path) return { to: "file", path };
    if (specifier.startsWith("google/protobuf/")) return { to: "builtin" };
    return { to: "package", name: specifier.replace(/\/[^/]*$/, "") };
  }

  return new Map(
    files.map(({ path, specifiers }) => [
      path,
      specifiers.map((entry) => ({ ...entry, ...targetOf(entry.specifier, path) })),
    ]),
  );
}
