// Which file a path means, once extensions and index files have been tried in TypeScript's order.
import type { RepoFiles } from "orchestration-kit";
import { asStrings, type Json } from "./json.ts";
import { firstAnswer, join } from "./paths.ts";

const SCRIPTS = [".ts", ".tsx", ".d.ts", ".js", ".jsx"];
const MARKUP = [".tsx", ".ts", ".d.ts", ".jsx", ".js"];
const MODULES = [".mts", ".d.mts", ".mjs"];
const COMMONJS = [".cts", ".d.cts", ".cjs"];
/** A specifier names the emitted file, so these are tried in place of its extension. */
const SOURCES: Record<string, string[]> = {
  js: SCRIPTS,
  ts: SCRIPTS,
  jsx: MARKUP,
  tsx: MARKUP,
  mjs: MODULES,
  mts: MODULES,
  cjs: COMMONJS,
  cts: COMMONJS,
};
/** TypeScript never guesses these, but Node or bundlers do. */
const LAST_RESORT = [
  ".mjs",
  ".cjs",
  ".json",
  ".node",
  "/index.mjs",
  "/index.cjs",
  "/index.json",
  ".vue",
  "/index.vue",
  ".svelte",
];

const COMPONENT = /\.(?:vue|svelte|astro)$/;

export const ASSET =
  /\.(?:p?css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|bmp|woff2?|[ot]tf|eot|mp[34]|webm|ogg|wav|pdf|txt|csv|xml|html|json[5c]?|ya?ml|toml|wasm|node)$/i;
export const SCRIPT_EXTENSION = /(?:\.d)?\.([cm]?[jt]s|[jt]sx)$/;
export const isDeclaration = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

export interface Lookup {
  repo: RepoFiles;
  manifest(folder: string): Json | undefined;
  /** A type-only import means `a.d.ts`, and any other the `a.js` beside it. */
  wantsTypes: boolean;
  /** tsconfig's `moduleSuffixes`, such as `.ios`: each is tried between a file's name and its extension. */
  suffixes: readonly string[];
}

export function findModule(path: string, lookup: Lookup, isFolder = false): string | undefined {
  const { repo } = lookup;
  return (
    (isFolder ? undefined : findFile(path, lookup)) ??
    findInFolder(path, lookup) ??
    LAST_RESORT.map((end) => (path + end).replace(/^\//, "")).find((file) => repo.has(file))
  );
}

function findFile(path: string, lookup: Lookup): string | undefined {
  const { repo } = lookup;
  // `Cart.svelte.ts` is a module of its own, which `./Cart.svelte` means only where there is no such component.
  if ((isDeclaration(path) || COMPONENT.test(path)) && repo.has(path)) return path;
  const written = SCRIPT_EXTENSION.exec(path);
  return (
    (written ? withExtension(path.slice(0, written.index), SOURCES[written[1] ?? ""] ?? [], lookup) : undefined) ??
    withExtension(path, SCRIPTS, lookup) ??
    (repo.has(path) ? path : undefined)
  );
}

function findInFolder(folder: string, lookup: Lookup): string | undefined {
  const index = (of: string) => withExtension(of ? `${of}/index` : "index", SCRIPTS, lookup);
  const { typings, types, main } = lookup.manifest(folder) ?? {};
  const entries = asStrings([typings, types, main]).map((entry) => join(folder, entry));
  const found = entries.map((entry) => findFile(entry, lookup) ?? index(entry));
  return best(found, lookup) ?? index(folder);
}

/** The first file that was found. A `.d.ts` file is passed over in favour of code, unless only types are wanted. */
export function best(files: readonly (string | undefined)[], { wantsTypes }: Lookup): string | undefined {
  return files.find((file) => file && (wantsTypes || !isDeclaration(file))) ?? files.find(Boolean);
}

function withExtension(stem: string, extensions: readonly string[], lookup: Lookup): string | undefined {
  let declaration: string | undefined;
  for (const extension of extensions) {
    const file = firstAnswer(lookup.suffixes, (suffix) =>
      lookup.repo.has(stem + suffix + extension) ? stem + suffix + extension : undefined,
    );
    if (file && (lookup.wantsTypes || !isDeclaration(file))) return file;
    declaration ??= file;
  }
  return declaration;
}
