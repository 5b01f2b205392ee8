// The routes of axum, and the attributes of Actix and Rocket.
import { HTTP_METHODS, type RouterRef, type RouteTable, type TreeNode, UNKNOWN_PREFIX } from "orchestration-kit/kits";
import { attributesOf } from "./paths.ts";

const MAY_HAVE_ROUTES = /\bRouter\b|#\[(?:\w+::)?(?:get|post|put|patch|delete)\("/;
const MAKER = /Router(?:::<.*>)?::new$/;
const ATTRIBUTE = /^#\[(?:\w+::)?([a-z]+)\("([^"?]*)/;
const PARTS = ["let_declaration", "assignment_expression", "call_expression"];

export function readRoutes(root: TreeNode, table: RouteTable): void {
  if (!MAY_HAVE_ROUTES.test(root.text)) return;
  for (const node of root.find("function_item")) {
    const name = node.one("name");
    for (const { text } of attributesOf(node)) {
      const [, verb = "", path = ""] = ATTRIBUTE.exec(text) ?? [];
      const place = { line: name?.line ?? node.line, endLine: node.endLine, handler: name?.text };
      if (HTTP_METHODS.has(verb.toUpperCase())) table.add({ method: verb.toUpperCase(), path, ...place });
    }
    new FunctionReader(table).read(node);
  }
}

/** The router that a function returns is known elsewhere as `name()`. */
class FunctionReader {
  readonly #table: RouteTable;
  readonly #variables = new Map<string, RouterRef>();

  constructor(table: RouteTable) {
    this.#table = table;
  }

  read(node: TreeNode): void {
    const last = node.one("body/-1");
    let returned: RouterRef | undefined;
    for (const part of node.find(...PARTS)) {
      const router = this.#routerOf(part.type === "call_expression" ? part : part.one("value|right"));
      const name = part.one("pattern|left")?.text;
      if (router && name) this.#variables.set(name, router);
      else if (router) returned = router;
    }
    returned = this.#variables.get(last?.text ?? "") ?? returned;
    if (!returned || !/Router/.test(node.one("return_type")?.text ?? "")) return;
    this.#table.mount({ router: returned, on: this.#declare(`${node.one("name")?.text}()`), prefix: "" });
  }

  #declare(name = `router ${this.#table.routers.size}`): RouterRef {
    this.#table.routers.set(name, "");
    return { name };
  }

  #routerOf(node: TreeNode | undefined): RouterRef | undefined {
    const { head, calls } = chainOf(node);
    const callee = head?.one("function");
    const name = callee?.one("name")?.text ?? callee?.text;
    let router = MAKER.test(callee?.text ?? "") ? this.#declare() : this.#variables.get(head?.text ?? "");
    if (!router && name) {
      // It may be a router that another function makes, or a call that is given one, such as `serve`.
      const [given] = head?.all("arguments/*").flatMap((argument) => this.#nested(argument) ?? []) ?? [];
      router = name === "Ok" ? given : { name: `${name}()`, anywhere: true, hint: callee?.one("path")?.text };
    }
    if (router) for (const call of calls) this.#step(router, call);
    return router;
  }

  #nested(node: TreeNode): RouterRef | undefined {
    return /^\S*Router\b/.test(node.text) ? this.#routerOf(node) : this.#variables.get(chainOf(node).head?.text ?? "");
  }

  #step(on: RouterRef, call: TreeNode): void {
    const name = call.one("function/field")?.text;
    const [first, second] = call.all("arguments/*");
    const path = first?.type === "string_literal" ? first.text.slice(1, -1) : UNKNOWN_PREFIX;
    const router = name === "nest" || name === "merge" ? this.#routerOf(second ?? first) : undefined;
    if (router) this.#table.mount({ router, on, prefix: name === "nest" ? path : "" });
    if (name !== "route") return;
    const { head, calls } = chainOf(second);
    for (const one of head ? [head, ...calls] : []) {
      const method = one.one("function/field|function/name|function")?.text.toUpperCase() ?? "";
      const handler = one.one("arguments/0");
      if (!handler || !(HTTP_METHODS.has(method) || method === "ANY")) continue;
      const named = handler.type.endsWith("identifier") ? handler.text : undefined;
      const place = { line: handler.line, endLine: handler.endLine, handler: named };
      this.#table.add({ on, method, path: path.replace(/\/$/, ""), ...place });
    }
  }
}

/** In `a().b().c()`, the head is `a()`, and the calls are in the order in which they run. */
function chainOf(node: TreeNode | undefined): { head?: TreeNode; calls: TreeNode[] } {
  const calls: TreeNode[] = [];
  let head = node;
  while (head?.one("function")?.type === "field_expression") {
    calls.push(head);
    head = head.one("function/value");
  }
  return { head, calls: calls.reverse() };
}
