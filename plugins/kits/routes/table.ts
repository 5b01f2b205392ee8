// What one file says about routes. Every framework comes down to routers, routes on them, and routers mounted on others.

import type { CodeSymbol, ExtractContext } from "orchestration-kit";
import { UNKNOWN_PREFIX } from "../../../engine/map/routes.ts";
import { routeText } from "../plain-strings.ts";

export const KEPT = "routes";
export const HTTP_METHODS: ReadonlySet<string> = new Set(["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"]);

/** A router of this file, unless it says where else to look. */
export interface RouterRef {
  name: string;
  /** The module that it comes from, as an import would write it. */
  module?: string;
  /** It is known by its name alone, as a C# class is. The nearest file that has one is meant. */
  anywhere?: boolean;
  /** Code that says whose it is, as `users` does in `users.Register`. Of several files, one with such a path is meant. */
  hint?: string;
}

export interface Route {
  /** Absent where the path is whole. */
  on?: RouterRef;
  /** In capitals, or `ANY`. */
  method: string;
  path: string;
  line: number;
  endLine: number;
  /** The handler's name, where it has one. */
  handler?: string;
  /** It is no route unless it or its router has a path, as for an action that a convention routes. */
  needsPath?: boolean;
  /** Fills in `[name]` or `[name=default]` anywhere in the whole path. */
  tokens?: Record<string, string>;
}

export interface Mount {
  router: RouterRef;
  /** Absent for a mount at the root. */
  on?: RouterRef;
  prefix: string;
  /** The prefix stands in place of the router's own, and not before it. */
  replaces?: boolean;
  /** It counts only where the router is mounted nowhere else. */
  isFallback?: boolean;
  /** Paths below it that do not get the prefix. One that ends in `*` stands for all that start so. */
  except?: string[];
}

export interface RouteFacts {
  routes: Route[];
  mounts: Mount[];
  /** Each router that the file declares, with its own prefix. */
  routers: [name: string, prefix: string][];
  /** The other names that routers are exported under. */
  aliases: [exported: string, name: string][];
}

export class RouteTable {
  readonly routers = new Map<string, string>();
  readonly aliases = new Map<string, string>();
  readonly #routes: Route[] = [];
  readonly #mounts: Mount[] = [];

  add(route: Route): void {
    const path = routeText(route.path);
    if (path !== undefined) this.#routes.push({ ...route, path });
  }

  mount(mount: Mount): void {
    this.#mounts.push(mount);
  }

  /** Caches the table with its file, and returns the symbols with the routes among them, as yet without prefixes. */
  keepWith(symbols: CodeSymbol[], keep: ExtractContext["keep"]): CodeSymbol[] {
    if (this.#routes.length + this.#mounts.length + this.routers.size === 0) return symbols;
    const routes = this.#routes;
    const facts: RouteFacts = { routes, mounts: this.#mounts, routers: [...this.routers], aliases: [...this.aliases] };
    keep(KEPT, facts);
    return [...symbols, ...routes.map((route) => routeSymbol(route))].sort((a, b) => a.line - b.line);
  }
}

export function routeSymbol(route: Route, prefixes: readonly string[] = []): CodeSymbol & { endLine: number } {
  const { method, line, endLine, handler, tokens = {} } = route;
  const parts = [...prefixes.map((prefix) => routeText(prefix) ?? UNKNOWN_PREFIX), route.path].filter(Boolean);
  let path = `/${parts.join("/")}`;
  for (const [token, value] of Object.entries(tokens))
    path = path.replace(new RegExp(`\\[${token}(?:=[^\\]]*)?\\]`, "gi"), () => value);
  path = path.replace(/\[version=([^\]]*)\]/, "$1").replace(/\/{2,}/g, "/");
  const name = `${method} ${path}`;
  return { name, kind: "route", line, endLine, export: "named", signature: handler ? `${name} -> ${handler}` : name };
}
