// Next.js, SvelteKit and Nuxt route by where a file lies. Many other apps have such folders, and only the files around
// them tell which.
import { posix } from "node:path";
import type { ExtractedFile, LinkEvent, RepoFiles } from "orchestration-kit";
import { HTTP_METHODS, routeSymbol } from "orchestration-kit/kits";

const MAY_BE_ROUTE = /(?:^|\/)(?:app|pages|routes|server\/api)\//;
const APP_ROUTER = /(?:^|\/)app\/((?:[^/]+\/)*)(page|route)\.[jt]sx?$/;
const PAGES_ROUTER = /^(.*?\/)??(src\/)?pages\/(.+)\.[jt]sx?$/;
const SVELTEKIT = /(?:^|\/)routes\/((?:[^/]+\/)*)\+(server\.[jt]s|page(?:@[^./]*)?\.svelte|page\.server\.[jt]s)$/;
const NUXT_SERVER =
  /^(.*?\/)??server\/(?:routes\/|(?=api\/))(.+?)(?:\.(get|post|put|patch|delete|head|options))?\.[jt]s$/;
const NUXT_PAGE = /^(.*?\/)??(?:app\/)?pages\/(.+)\.vue$/;
/** Groups and slots, which add nothing to a URL. */
const UNSEEN = /(?<=^|\/)(?:\([^/.]*\)|@[^/]*)\//g;

interface RouteFile {
  path: string;
  /** By the name of an export, the method that it answers. Absent where each is named after its method. */
  exports?: Record<string, string>;
}

export function addFileRoutes({ files, repo, reviseSymbols }: LinkEvent): void {
  for (const file of files) {
    const { path } = file;
    if (!MAY_BE_ROUTE.test(path) || /\s|\.(?:test|spec|d)\.\w+$/.test(path)) continue;
    const place =
      inSvelteKit(path) ?? inNuxt(path, repo) ?? (file.plugin === "javascript" ? inNext(path, repo) : undefined);
    if (!place) continue;
    reviseSymbols(
      path,
      (symbols) => [...passedOn(place, file), ...symbols.flatMap((symbol) => [symbol, ...routesOf(place, symbol)])],
      () => JSON.stringify(place),
    );
  }
}

function routesOf({ path, exports }: RouteFile, symbol: ExtractedFile["symbols"][number]) {
  const { name, parent, line, endLine, detail } = symbol;
  // `export { handler as GET, handler as POST }`
  const aliases = /^exported as ([^;]*)/.exec(detail ?? "")?.[1]?.split(", ") ?? [];
  const names = new Set(parent ? [] : [symbol.export === "default" ? "default" : name, ...aliases]);
  const methods = [...names].flatMap((one) => (exports ? exports[one] : HTTP_METHODS.has(one) && one) || []);
  const handler = name === "default" ? undefined : name;
  return methods.map((method) => routeSymbol({ method, path, line, endLine, handler }));
}

/** `export { GET } from "./handlers"`. An import has no line, so such a route stands on the first. */
function passedOn({ path, exports }: RouteFile, { specifiers }: ExtractedFile) {
  const names = specifiers.flatMap(({ reexport, names = [], aliases = {} }) =>
    reexport ? [...names, ...Object.keys(aliases)] : [],
  );
  const methods = exports ? [] : [...new Set(names)].filter((name) => HTTP_METHODS.has(name));
  return methods.map((method) => routeSymbol({ method, path, line: 1, endLine: 1 }));
}

const urlOf = (folders: string): string => `${folders}/`.replace(UNSEEN, "").replace(/(?:^|\/)index\/$|\/+$/, "");

const hasAny = (repo: RepoFiles, ...stems: string[]): boolean =>
  stems.some((stem) => ["js", "mjs", "ts", "jsx", "tsx"].some((end) => repo.has(`${stem}.${end}`)));

function inSvelteKit(file: string): RouteFile | undefined {
  const [, folders, kind] = SVELTEKIT.exec(file) ?? [];
  if (folders === undefined) return undefined;
  const path = urlOf(folders).replace(/=\w+\]/g, "]");
  if (kind?.startsWith("server")) return { path };
  return { path, exports: kind?.endsWith(".svelte") ? { default: "GET" } : { load: "GET", actions: "POST" } };
}

function inNuxt(file: string, repo: RepoFiles): RouteFile | undefined {
  const [, root = "", path, verb] = NUXT_SERVER.exec(file) ?? NUXT_PAGE.exec(file) ?? [];
  if (!path || !hasAny(repo, `${root}nuxt.config`, `${root}nitro.config`)) return undefined;
  return { path: urlOf(path), exports: { default: verb?.toUpperCase() ?? (file.endsWith(".vue") ? "GET" : "ANY") } };
}

function inNext(file: string, repo: RepoFiles): RouteFile | undefined {
  // A monorepo's package may be called `app` too.
  const inPackage = file.replace(/^.*\/(?=src\/app\/)|^(?:apps|packages)\/app\/(?=app\/)/, "");
  const [, folders, kind] = APP_ROUTER.exec(inPackage) ?? [];
  if (folders !== undefined) {
    if (/(?:^|\/)_/.test(folders)) return undefined;
    return { path: intercepted(folders.replace(UNSEEN, "")), ...(kind === "page" && { exports: { default: "GET" } }) };
  }
  const [, root = "", source = "", page] = PAGES_ROUTER.exec(file) ?? [];
  if (!page || page.startsWith("_")) return undefined;
  const isApi = page.startsWith("api/");
  const isNext = isApi || hasAny(repo, `${root}next.config`, `${root}${source}pages/_app`);
  return isNext ? { path: urlOf(page), exports: { default: isApi ? "ANY" : "GET" } } : undefined;
}

/** `feed/(..)photo` answers for `/photo`: `(.)` is the same level, `(..)` one up, and `(...)` the root. */
function intercepted(folders: string): string {
  const relative = folders.replace(/^.*\(\.{3}\)/, "").replace(/\((\.\.?)\)/g, "$1/");
  return posix.join("/", relative).replace(/\/$/, "");
}
