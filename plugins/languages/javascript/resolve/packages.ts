// Which source file an entry of a package in the repo means, though its manifest may point at output not yet built.
import { type Package, resolve } from "resolve.exports";
import { ASSET, best, findModule, isDeclaration, type Lookup, SCRIPT_EXTENSION } from "./files.ts";
import { asObject, asStrings, type Json } from "./json.ts";
import { firstAnswer, join, within } from "./paths.ts";
import { aliased, type Configs } from "./tsconfig.ts";

const OUTPUT_FOLDER =
  /^\.?_?(?:dist|build|lib|out|output|es|esm|cjs|mjs|umd|commonjs|types|typings|dts|dev|prod|modern|legacy|node|browser)(?:-\w+)?$/;
const SOURCE_FOLDERS = ["src", "source", "lib", ""];
const CONFIGS = ["tsconfig.build.json", "tsconfig.lib.json", "tsconfig.json"];

export interface PackageLookup extends Lookup {
  configs: Configs;
  conditions: readonly string[];
  /** The importer is CommonJS. */
  requires: boolean;
  isMapped(path: string): boolean;
}

/** What `exports` or `imports` give for `./entry` or `#entry`, under each set of conditions worth trying. */
export function targetsOf(
  manifest: Json | undefined,
  entry: string,
  custom: readonly string[] = [],
  requires = false,
): string[] {
  const [own, other] = requires ? ["require", "import"] : ["import", "require"];
  const sets = [
    ["types", own],
    [own],
    [own, "node", "module-sync"],
    [other, "node"],
    ["source", "development", "browser", "module", own],
  ];
  const targets = sets.flatMap((conditions) => {
    try {
      return asStrings(
        resolve({ name: "", ...manifest } as Package, entry, {
          unsafe: true,
          conditions: [...custom, ...conditions] as string[],
        }),
      );
    } catch {
      // The entry is not exported under these conditions.
      return [];
    }
  });
  return [...new Set(targets)];
}

/** `subpath` is empty for the package itself. */
export function findEntry(folder: string, subpath: string, lookup: PackageLookup): string | undefined {
  const manifest = lookup.manifest(folder) ?? {};
  const { exports, source, typings, types, module, main } = manifest;
  const listed = subpath ? [subpath] : asStrings([source, typings, types, main, module]);
  const targets = exports
    ? targetsOf(manifest, subpath ? `./${subpath}` : ".", lookup.conditions, lookup.requires)
    : [...listed.flatMap((entry) => byTypesVersions(manifest, entry)), ...listed];
  if (exports && targets.length === 0) return undefined;
  // A bundler may give its output any name, and then the entry's own name is the best clue.
  return findTarget(folder, targets, lookup) ?? findSource(folder, subpath || "index", lookup);
}

/** Where `typesVersions` sends a path. Its first range is taken, which by custom is that of the newest compiler. */
function byTypesVersions({ typesVersions }: Json, path: string): string[] {
  const ranges = Object.entries(asObject(typesVersions)).filter(([range]) => !range.startsWith("<"));
  const paths = Object.entries(asObject(ranges[0]?.[1])).map(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    return { prefix, suffix, targets: asStrings(targets) };
  });
  return aliased({ paths: paths.sort((a, b) => b.prefix.length - a.prefix.length) }, join(path))?.targets ?? [];
}

export function findTarget(folder: string, targets: readonly string[], lookup: PackageLookup): string | undefined {
  const present = targets.map((target) => findModule(join(folder, target), lookup));
  const mapped = present.filter((file) => file !== undefined && lookup.isMapped(file));
  const file = best(mapped, lookup);
  if (file && (lookup.wantsTypes || !isDeclaration(file))) return file;
  const sources = targets.map((target) => findSource(folder, join(target), lookup));
  const asset = targets.find((target) => ASSET.test(target));
  return best([file, ...sources], lookup) ?? present.find(Boolean) ?? (asset && join(folder, asset));
}

/** The source that a path in the package would be built from. */
export function findSource(folder: string, output: string, lookup: PackageLookup): string | undefined {
  const stem = output.replace(SCRIPT_EXTENSION, "").replace(/\.(?:esm?|cjs|umd|min|module)$/, "");
  const roots = SOURCE_FOLDERS.map((name) => join(folder, name));
  const places: string[] = [];
  for (const path of CONFIGS.map((name) => join(folder, name)).filter(lookup.repo.has)) {
    const { outDirs, rootDir } = lookup.configs.at(path);
    const rest = firstAnswer(outDirs, (outDir) => within(outDir, join(folder, stem)));
    if (rest !== undefined) places.push(...(rootDir === undefined ? roots : [rootDir]).map((root) => join(root, rest)));
  }
  for (const parts = stem.split("/"); ; parts.shift()) {
    places.push(...roots.map((root) => join(root, ...parts)));
    if (!OUTPUT_FOLDER.test(parts[0] ?? "")) break;
  }
  const sourceAt = (path: string) => {
    const file = findModule(path, lookup);
    return file !== undefined && lookup.isMapped(file) ? file : undefined;
  };
  const extension = /\.([cm])[jt]s$/.exec(output)?.[1];
  return firstAnswer(
    places,
    (place) => (extension && sourceAt(`${place}.${extension}js`)) ?? sourceAt(place) ?? sourceAt(`${place}.mts`),
  );
}
