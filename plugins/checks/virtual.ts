// A bundler can make up a module, such as `~icons/ri/home`, that no file holds. An import of one is no fault.
import type { RepoMap } from "orchestration-kit";
import type { Finding } from "./report.ts";
import type { Baseline } from "./rules.ts";

/** Drops each unresolved import that names no place in the repo, unless it used to lead to a file. */
export async function withoutVirtual(map: RepoMap, baselines: Baseline[], findings: Finding[]): Promise<Finding[]> {
  const kept: Finding[] = [];
  for (const finding of findings) {
    const isVirtual =
      finding.kind === "unresolved" && (await namesNoPlace(map, finding)) && !(await ledToFile(baselines, finding));
    if (!isVirtual) kept.push(finding);
  }
  return kept;
}

interface Import {
  path: string;
  specifier: string;
}

export const resolutionsOf = async (map: RepoMap, { path, specifier }: Import) =>
  (await map.resolutionsOf(path)).filter((entry) => entry.specifier === specifier);

async function namesNoPlace(map: RepoMap, entry: Import): Promise<boolean> {
  return (await resolutionsOf(map, entry)).some((found) => found.to === "unresolved" && found.sought?.length === 0);
}

async function ledToFile(baselines: Baseline[], { path, specifier }: Import): Promise<boolean> {
  for (const { map, formerPath } of baselines) {
    if (!map.file(formerPath(path))) continue;
    const earlier = await resolutionsOf(map, { path: formerPath(path), specifier });
    if (earlier.some(({ to }) => to === "file")) return true;
  }
  return false;
}
