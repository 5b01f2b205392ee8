// The files that one import of many takes in: `import.meta.glob` and `require.context`.
import { globMatcher, type LinkContext } from "orchestration-kit";
import type { ScriptImport } from "../inferred.ts";
import { compiled } from "../tools/values.ts";
import { pathsIn, within } from "./paths.ts";

/** @param locate Gives the path in the repo that a specifier starts from. */
export function matchedFiles(
  { specifier, except = [], context }: ScriptImport,
  repo: LinkContext,
  locate: (specifier: string) => string | undefined,
): string[] {
  if (context) {
    const folder = locate(specifier);
    if (folder === undefined) return [];
    const pattern = compiled(context.pattern);
    return pathsIn(repo, folder).filter((path) => {
      const inner = within(folder, path);
      return inner && (context.isDeep || !inner.includes("/")) && pattern.test(`./${inner}`) && repo.isMapped(path);
    });
  }
  const wanted = globOf(specifier, locate);
  if (!wanted) return [];
  const unwanted = except.map((glob) => globOf(glob, locate));
  return pathsIn(repo, wanted.folder).filter(
    (path) => wanted.matches(path) && !unwanted.some((glob) => glob?.matches(path)) && repo.isMapped(path),
  );
}

interface Glob {
  folder: string;
  matches(path: string): boolean;
}

function globOf(glob: string, locate: (specifier: string) => string | undefined): Glob | undefined {
  if (glob.startsWith("**")) return { folder: "", matches: globMatcher([glob]) };
  // The folder is compared as text, since the importer's own may be named like a glob, as `[id]` is.
  const cut = glob.lastIndexOf("/", glob.search(/[*?{[(]|$/));
  const folder = cut < 0 ? undefined : locate(glob.slice(0, cut + 1));
  if (folder === undefined || cut === glob.length - 1) return undefined;
  const matchesRest = globMatcher([glob.slice(cut + 1)]);
  const matches = (path: string) => {
    const inner = within(folder, path);
    return inner !== undefined && matchesRest(inner);
  };
  return { folder, matches };
}
