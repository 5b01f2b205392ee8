// The files that one import of many takes in: `import.meta.glob` and `require.context`.
import { globMatcher, type LinkContext } from "orchestration-kit";
import type { ScriptImport } from "../inferred.ts";
import { compiled } from "../tools/values.ts";
import { within } from "./paths.ts";

/** @param locate Gives the path in the repo that a specifier starts from. */
export function matchedFiles(
  { specifier, except = [], context }: ScriptImport,
  repo: LinkContext,
  locate: (specifier: string) => string | undefined,
): string[] {
  if (context) {
    const folder = locate(specifier);
    const pattern = compiled(context.pattern);
    return repo.paths.filter((path) => {
      const inner = folder === undefined ? undefined : within(folder, path);
      return inner && (context.isDeep || !inner.includes("/")) && pattern.test(`./${inner}`) && repo.isMapped(path);
    });
  }
  const [isWanted, isUnwanted] = [matcher(specifier, locate), except.map((glob) => matcher(glob, locate))];
  return repo.paths.filter(
    (path) => isWanted(path) && !isUnwanted.some((matches) => matches(path)) && repo.isMapped(path),
  );
}

function matcher(glob: string, locate: (specifier: string) => string | undefined): (path: string) => boolean {
  if (glob.startsWith("**")) return globMatcher([glob]);
  // The folder is compared as text, since the importer's own may be named like a glob, as `[id]` is.
  const cut = glob.lastIndexOf("/", glob.search(/[*?{[(]|$/));
  const folder = cut < 0 ? undefined : locate(glob.slice(0, cut + 1));
  if (folder === undefined || cut === glob.length - 1) return () => false;
  const matches = globMatcher([glob.slice(cut + 1)]);
  return (path) => {
    const inner = within(folder, path);
    return inner !== undefined && matches(inner);
  };
}
