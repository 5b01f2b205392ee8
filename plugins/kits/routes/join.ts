// Gives routes their whole paths. Nothing is cached, so a warm run cannot differ from a cold one, and nothing is worked
// out until the symbols of a file with routes are read.
import type { ExtractedFile, LinkEvent, Revision } from "orchestration-kit";
import { Routers } from "./routers.ts";
import { KEPT, type Route, type RouteFacts, routeSymbol } from "./table.ts";

/** For a language's `link` tap. `asPath` turns its specifiers into the form of `./a/b` or `a/b`. */
export function joinRoutes(event: LinkEvent, language: string, asPath = (specifier: string) => specifier): void {
  const files = event.files.filter(({ plugin }) => plugin === language);
  const tables = new Map<ExtractedFile, RouteFacts>();
  for (const file of files) {
    const facts = file.kept<RouteFacts>(KEPT);
    if (facts) tables.set(file, facts);
  }
  let routers: Routers | undefined;
  for (const [file, { routes }] of tables) {
    if (routes.length === 0) continue;
    const prefixesOf = (route: Route) => {
      const known = routers ?? new Routers(files, tables, asPath);
      routers = known;
      return known.prefixesOf(file, route.on).map((way) => known.withExceptions(way, route.path));
    };
    const revise: Revision = (symbols) => {
      // A route that some plugin added is none of this table's, and stays as it is.
      const provisional = new Set(routes.map((route) => routeSymbol(route).name));
      const others = symbols.filter(({ kind, name }) => kind !== "route" || !provisional.has(name));
      const whole = routes.flatMap((route) =>
        prefixesOf(route)
          .filter((parts) => !route.needsPath || route.path || parts.some(Boolean))
          .map((parts) => routeSymbol(route, parts)),
      );
      const distinct = new Map(whole.map((symbol) => [`${symbol.line} ${symbol.name}`, symbol]));
      return [...others, ...distinct.values()].sort((a, b) => a.line - b.line);
    };
    event.reviseSymbols(file.path, revise, () => JSON.stringify(routes.map(prefixesOf)));
  }
}
