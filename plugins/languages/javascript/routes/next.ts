// Next.js routes by where a file lies. Many other apps have a `pages` folder, and only the files around it tell which.
import type { ExtractedFile, LinkEvent, RepoFiles } from "orchestration-kit";
import { HTTP_METHODS, routeSymbol } from "orchestration-kit/kits";

const APP_ROUTER = /(?:^|\/)app\/((?:[^/]+\/)*)(page|route)\.[jt]sx?$/;
const PAGES_ROUTER = /^(.*?\/)??(src\/)?pages\/(.+)\.[jt]sx?$/;
/** Groups, slots and intercepted routes, which add nothing to a URL. */
const UNSEEN = /(?<=^|\/)(?:\([^/]*\)|@[^/]*\/)\/?/g;

export function addNextRoutes({ files, repo, reviseSymbols }: LinkEvent): void {
  for (const file of files) {
    const place = file.path.includes("app/") || file.path.includes("pages/") ? placeOf(file, repo) : undefined;
    if (!place) continue;
    reviseSymbols(
      file.path,
      (symbols) =>
        symbols
          .flatMap((symbol) => {
            const { name, parent, line, endLine } = symbol;
            const isHandler = !parent && (place.method ? symbol.export === "default" : HTTP_METHODS.has(name));
            if (!isHandler) return symbol;
            const handler = name === "default" ? undefined : name;
            return [symbol, routeSymbol({ method: place.method ?? name, path: place.path, line, endLine, handler })];
          })
          .concat(aliasedHandlers(place, symbols)),
      () => JSON.stringify(place),
    );
  }
}

interface RouteFile {
  path: string;
  /** Absent where each export is named after the method that it answers. */
  method?: string;
}

/** `export { handler as GET, handler as POST }` */
function aliasedHandlers({ path, method }: RouteFile, symbols: ExtractedFile["symbols"]) {
  return symbols.flatMap(({ name, line, endLine, detail }) => {
    const aliases = method ? [] : (/^exported as ([^;]*)/.exec(detail ?? "")?.[1]?.split(", ") ?? []);
    const methods = aliases.filter((alias) => alias !== name && HTTP_METHODS.has(alias));
    return methods.map((alias) => routeSymbol({ method: alias, path, line, endLine, handler: name }));
  });
}

function placeOf({ path, plugin }: ExtractedFile, repo: RepoFiles): RouteFile | undefined {
  if (plugin !== "javascript" || /\s|\.(?:test|spec|d)\.\w+$/.test(path)) return undefined;
  // A monorepo's package may be called `app` too.
  const [, folders, kind] = APP_ROUTER.exec(path.replace(/^.*\/(?=src\/app\/)/, "")) ?? [];
  if (folders !== undefined) {
    if (/(?:^|\/)_/.test(folders)) return undefined;
    return { path: folders.replace(UNSEEN, "").replace(/\/$/, ""), method: kind === "page" ? "GET" : undefined };
  }
  const [, root = "", source = "", page] = PAGES_ROUTER.exec(path) ?? [];
  if (!page || page.startsWith("_")) return undefined;
  const marks = [`${root}next.config`, `${root}${source}pages/_app`];
  const isNext = marks.some((mark) => ["js", "mjs", "ts", "jsx", "tsx"].some((end) => repo.has(`${mark}.${end}`)));
  const isApi = page.startsWith("api/");
  return isNext || isApi ? { path: page.replace(/(?:^|\/)index$/, ""), method: isApi ? "ANY" : "GET" } : undefined;
}
