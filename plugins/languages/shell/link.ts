// Where the scripts are that a script sources or runs. Its working folder is not known, so the usual ones are tried.
import { posix } from "node:path";
import type { LinkContext, ResolvedImport } from "orchestration-kit";
import { pathFinder } from "orchestration-kit/kits";

export function link({ files, isMapped }: LinkContext): Map<string, ResolvedImport[]> {
  const endingIn = pathFinder(files.map(({ path }) => path));

  /** Beside the script, or from a folder above it. Behind a variable, also the only script whose path ends so. */
  function find(specifier: string, from: string): string | undefined {
    if (specifier.startsWith("/")) return undefined;
    const ending = specifier.replace(/^\$\//, "");
    const folders = from.split("/").map((_, at, parts) => parts.slice(0, -at - 1).join("/"));
    const near = folders.map((folder) => posix.join(folder, ending)).find((path) => path !== from && isMapped(path));
    const anywhere = ending === specifier ? [] : endingIn(ending);
    return near ?? (anywhere.length === 1 ? anywhere[0] : undefined);
  }

  // What is not found may be the machine's own, as `/etc/profile` is, so it is never called unresolved.
  return new Map(
    files.map(({ path: from, specifiers }) => [
      from,
      specifiers.flatMap((entry): ResolvedImport[] => {
        const path = find(entry.specifier, from);
        return path ? [{ ...entry, to: "file", path }] : [];
      }),
    ]),
  );
}
