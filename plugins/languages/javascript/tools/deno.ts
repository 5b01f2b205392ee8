// Deno's import maps, and the members of its workspaces.
import { posix } from "node:path";
import { globMatcher, type RepoFiles } from "orchestration-kit";
import { asObject, asString, asStrings, type Json, readJson } from "../resolve/json.ts";
import { firstAnswer, folderOf, isRelative, join, memoised, upwards, within } from "../resolve/paths.ts";
import type { Rewrite } from "./aliases.ts";

interface ImportMap {
  /** Where its relative paths start. */
  base: string;
  imports: Json;
}

const CONFIGS = ["deno.json", "deno.jsonc"];

export function denoImports(repo: RepoFiles): (specifier: string, folder: string) => Rewrite | undefined {
  const configIn = memoised((folder) => {
    const path = CONFIGS.map((name) => join(folder, name)).find(repo.has);
    return path === undefined ? undefined : readJson(repo, path);
  });

  function members(root: string, config: Json): ImportMap[] {
    const listed = asStrings(asObject(config.workspace).members ?? config.workspace);
    if (listed.length === 0) return [];
    const isMember = globMatcher(listed.flatMap((pattern) => CONFIGS.map((name) => join(root, pattern, name))));
    return repo
      .matching(/deno\.jsonc?$/)
      .filter(isMember)
      .map((path) => {
        const { name, exports } = configIn(folderOf(path)) ?? {};
        const entries = Object.entries(typeof exports === "string" ? { ".": exports } : asObject(exports));
        const imports = Object.fromEntries(entries.map(([entry, target]) => [posix.join(String(name), entry), target]));
        return { base: folderOf(path), imports };
      });
  }

  const declaredIn = memoised((folder): (ImportMap & { scope?: string })[] => {
    const config = configIn(folder);
    const path = join(folder, asString(config?.importMap) ?? "import_map.json");
    const isSeparate = !config?.imports && repo.has(path);
    if (!config && !isSeparate) return [];
    const { imports, scopes } = isSeparate ? readJson(repo, path) : (config ?? {});
    const base = isSeparate ? folderOf(path) : folder;
    const scoped = Object.entries(asObject(scopes)).sort(([a], [b]) => b.length - a.length);
    return [
      ...scoped.map(([scope, own]) => ({ base, imports: asObject(own), scope: join(base, scope) })),
      { base, imports: asObject(imports) },
      ...members(folder, config ?? {}),
    ];
  });
  const mapsFor = memoised((folder) =>
    upwards(folder)
      .flatMap(declaredIn)
      .filter(({ scope = "" }) => within(scope, folder) !== undefined),
  );
  return (specifier, folder) => firstAnswer(mapsFor(folder), (map) => rewritten(specifier, map));
}

function rewritten(specifier: string, { base, imports }: ImportMap): Rewrite | undefined {
  const [key] = Object.keys(imports)
    .filter((one) => one === specifier || (one.endsWith("/") && specifier.startsWith(one)))
    .sort((a, b) => b.length - a.length);
  const target = key && asString(imports[key]);
  if (!key || !target) return undefined;
  const whole = target + specifier.slice(key.length);
  if (isRelative(target) || target.startsWith("/")) return { paths: [join(base, whole)] };
  return { paths: [], name: whole.replace(/^(npm|jsr):\//, "$1:") };
}
