// The routes of Express, and of the frameworks that are called as it is: Fastify, Koa, Hono, Elysia, Polka and Restify.
import {
  dottedName,
  HTTP_METHODS,
  isCallable,
  keyName,
  type NodePlace,
  type RouterRef,
  type RouteTable,
  stringValue,
  withoutCasts,
} from "orchestration-kit/kits";
import type { CallExpression, Node } from "oxc-parser";
import { loadedBy } from "../imports.ts";
import { propertyOf, type RouteSource } from "./source.ts";

/** The functions and classes that make a router. */
export const MAKERS = "Router|express|[Ff]astify|Hono|Koa|Elysia|polka|restify\\.createServer";
const MAKER = new RegExp(`(?:${MAKERS})$`);
/** An HTTP client is called just as a router is, so one that comes from elsewhere must be named like a router. */
const ROUTER_NAME = /(?:^|\.)(?:app|server|fastify|instance|routes?|\w*[Rr]outer)$/;

export class ExpressReader {
  readonly #source: RouteSource;
  readonly #table: RouteTable;

  constructor(source: RouteSource, table: RouteTable) {
    this.#source = source;
    this.#table = table;
  }

  /** Takes the nodes in source order, so that a router is known before its routes. */
  read(place: NodePlace): void {
    const { node } = place;
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
    const { callee } = node;
    const name = callee.type === "MemberExpression" ? keyName(callee.property) : "";
    if (isMaker(node)) this.#table.routers.set(holderOf(place), this.#source.paths(objectIn(node), "prefix")[0] ?? "");
    else if (node.type === "CallExpression" && callee.type === "MemberExpression") this.#call(name, node, place);
  }

  #call(name: string, call: CallExpression, place: NodePlace): void {
    const [first, second] = call.arguments;
    if (!first) return;
    if (name === "basePath" || name === "prefix") {
      const on = this.#receiver(call, place);
      const prefix = this.#source.text(first);
      // Hono's `basePath` gives a new router, and leaves the one that it is called on as it is.
      const holder = name === "basePath" ? holderOf(place) : on?.name;
      if (on && holder && holder !== on.name) this.#table.mount({ router: this.#declared(holder), on, prefix });
      else if (on && !on.module) this.#table.routers.set(on.name, prefix);
    } else if (name === "on" && second && call.arguments.length > 2) {
      const methods = this.#source.paths(first).map((method) => method.toUpperCase());
      const known = methods.filter((method) => HTTP_METHODS.has(method));
      for (const method of known) this.#route(call, place, method, second, call.arguments.at(-1));
    } else if (name === "register") this.#mount(call, place, [first], propertyOf(second, "prefix"));
    else if (name === "route" && first.type === "ObjectExpression") {
      const methods = this.#source.paths(propertyOf(first, "method")).map((method) => method.toUpperCase());
      const path = propertyOf(first, "url") ?? propertyOf(first, "path");
      const known = methods.filter((method) => HTTP_METHODS.has(method));
      if (path) for (const method of known) this.#route(call, place, method, path, propertyOf(first, "handler"));
    } else if (name === "use" || (name === "route" && second)) this.#use(call, place);
    else if (name === "all" || HTTP_METHODS.has(name.toUpperCase())) {
      const shared = chainOf(call).calls.find((inner) => methodName(inner) === "route" && inner.arguments.length === 1);
      const method = name === "all" ? "ANY" : name.toUpperCase();
      const handler = call.arguments.findLast(isCallable) ?? call.arguments.at(-1);
      // In Hono, a call without a path takes that of the call before it.
      const earlier = isCallable(first)
        ? chainOf(call).calls.find((inner) => stringValue(inner.arguments[0]))
        : undefined;
      const lender = shared ?? earlier;
      if (lender || second) this.#route(call, place, method, lender?.arguments[0] ?? first, handler);
    }
  }

  #route(call: CallExpression, place: NodePlace, method: string, written: Node, handler: Node | undefined): void {
    const first = written.type === "ArrayExpression" ? written.elements[0] : written;
    if (!first || !/^(?:[/*]|…\/)/.test(this.#source.text(first)) || stringValue(handler) !== undefined) return;
    const { head } = chainOf(call);
    const isKnown = isMaker(head) || this.#table.routers.has(dottedName(head) ?? "");
    // A client's answer is used, where a router's is thrown away.
    const isUsed = /^(?:AwaitExpression|ReturnStatement|VariableDeclarator)$/.test(place.up?.node.type ?? "");
    if (!isKnown && !isCallable(handler) && (isUsed || handler?.type === "ObjectExpression")) return;
    const on = this.#receiver(call, place);
    if (!on) return;
    const start = call.callee.type === "MemberExpression" ? call.callee.property.start : call.start;
    const named = handler?.type === "CallExpression" ? handler.arguments[0] : handler;
    const range = { ...this.#source.range(start, call.end), handler: named && dottedName(named) };
    for (const path of this.#source.paths(written)) this.#table.add({ on, method, path, ...range });
  }

  #use(call: CallExpression, place: NodePlace): void {
    const [first, ...rest] = call.arguments;
    if (!first) return;
    const last = rest.at(-1);
    // `for (const { path, router } of list) app.use(path, router)`, with the list in the same file.
    const [pathKey = "", routerKey = ""] = [first, last].map(
      (node) => (node && dottedName(node)?.split(".").at(-1)) ?? "",
    );
    const rows = [...this.#source.values.values()]
      .flatMap((value) => (value.type === "ArrayExpression" ? value.elements : []))
      .map((row) => [propertyOf(row ?? undefined, pathKey), propertyOf(row ?? undefined, routerKey)]);
    const listed = rows.filter(([path, router]) => path && router);
    for (const [path, router] of listed) this.#mount(call, place, router ? [router] : [], path);
    if (listed.length > 0) return;
    const isPath = /^(?:Literal|TemplateLiteral|ArrayExpression|BinaryExpression)$/.test(first.type);
    const isNamedPath = last && /prefix|path|url|base|root/i.test(dottedName(first) ?? "");
    if (isPath || isNamedPath || this.#source.text(first).startsWith("/")) this.#mount(call, place, rest, first);
    else this.#mount(call, place, call.arguments, undefined);
  }

  #mount(call: CallExpression, place: NodePlace, candidates: readonly Node[], written: Node | undefined): void {
    const on = this.#receiver(call, place);
    if (!on) return;
    // Middleware stands among the routers, and will turn out to have no routes.
    for (const router of candidates.flatMap((candidate) => this.#mounted(candidate) ?? [])) {
      for (const prefix of this.#source.paths(written)) this.#table.mount({ router, on, prefix });
    }
  }

  /** `users`, `users.routes()`, `makeUsers(db)`, `require("./users")` or a plugin that is written in place. */
  #mounted(given: Node): RouterRef | undefined {
    const node = withoutCasts(given);
    const module = node.type === "ImportExpression" ? stringValue(node.source) : loadedBy(node);
    if (module) return { name: node.type === "MemberExpression" ? keyName(node.property) : "default", module };
    if (isCallable(node)) return { name: node.id?.name ?? `function ${node.start}` };
    if (node.type !== "CallExpression") return this.#named(dottedName(node));
    const { callee } = node;
    return this.#mounted(callee.type === "MemberExpression" && methodName(node) === "routes" ? callee.object : callee);
  }

  #named(dotted: string | undefined): RouterRef | undefined {
    if (!dotted) return undefined;
    const [head = "", member] = dotted.split(".");
    const imported = this.#source.imported.get(head);
    return imported ? { ...imported, name: member ?? imported.name } : { name: dotted };
  }

  /** The router that a method is called on, if it is one. A parameter is known by the name of its function. */
  #receiver(call: CallExpression, place: NodePlace): RouterRef | undefined {
    const { head } = chainOf(call);
    if (isMaker(head)) return { name: holderOf(place) };
    const name = dottedName(head);
    if (!name) return undefined;
    for (let at = place.up; at; at = at.up) {
      if (!isCallable(at.node) || !at.node.params.some((parameter) => dottedName(parameter) === name)) continue;
      const isPlugin = at.up?.node.type === "CallExpression" && methodName(at.up.node) === "register";
      if (!isPlugin && !ROUTER_NAME.test(name)) return undefined;
      const holder = at.up?.node.type === "VariableDeclarator" ? dottedName(at.up.node.id) : at.node.id?.name;
      return this.#declared(holder ?? `function ${at.node.start}`);
    }
    if (this.#table.routers.has(name)) return { name };
    if (!ROUTER_NAME.test(name)) return undefined;
    return this.#source.imported.has(name) ? this.#named(name) : this.#declared(name);
  }

  #declared(name: string): RouterRef {
    if (!this.#table.routers.has(name)) this.#table.routers.set(name, "");
    return { name };
  }
}

function isMaker(node: Node): boolean {
  if (node.type !== "CallExpression" && node.type !== "NewExpression") return false;
  const { callee } = node;
  const name = dottedName(callee) ?? (callee.type === "MemberExpression" ? keyName(callee.property) : loadedBy(callee));
  // These are the routers of a page, which answer no requests.
  return MAKER.test(name ?? "") && !/(?:use|Browser|Memory|Hash|Vue|TRPC)Router$/.test(name ?? "");
}

const objectIn = (call: { arguments: Node[] }) => call.arguments.find(({ type }) => type === "ObjectExpression");

const methodName = ({ callee }: CallExpression): string =>
  callee.type === "MemberExpression" ? keyName(callee.property) : "";

/** In `a.b().c()`, the head is `a`. A call that makes a router is a head too. */
function chainOf(call: CallExpression): { head: Node; calls: CallExpression[] } {
  const calls: CallExpression[] = [];
  let head: Node = call;
  while (head.type === "CallExpression" && head.callee.type === "MemberExpression" && !isMaker(head)) {
    calls.push(head);
    head = withoutCasts(head.callee.object);
  }
  return { head, calls };
}

/** The name that the chain of calls around a node is given. */
function holderOf(place: NodePlace): string {
  let at = place;
  const leads = (outer: Node | undefined) =>
    outer?.type === "CallExpression" ? outer.callee === at.node : outer && outer !== withoutCasts(outer);
  while (at.up && (at.up.node.type === "MemberExpression" || leads(at.up.node))) at = at.up;
  const holder = at.up?.node;
  if (holder?.type === "VariableDeclarator") return dottedName(holder.id) ?? "default";
  if (holder?.type === "PropertyDefinition") return `this.${keyName(holder.key)}`;
  return (holder?.type === "AssignmentExpression" && dottedName(holder.left)) || "default";
}
