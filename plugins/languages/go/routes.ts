// The routes of net/http, Gin, chi, Echo, Fiber, gorilla/mux and grpc-gateway.
import {
  HTTP_METHODS,
  isRouteConstant,
  type RouterRef,
  type RouteTable,
  type TreeNode,
  UNKNOWN_PREFIX,
} from "orchestration-kit/kits";

/** Most files have none of these, and need no search of their tree. */
const MAY_HAVE_ROUTES =
  /\.(?:Handle(?:Func|Path)?|GET|POST|PUT|PATCH|DELETE|Group|Mount|NewServeMux)\(|\.(?:Get|Post|Put|Delete)\("\/|\/(?:gin|chi|echo|fiber|mux|httprouter)(?:\/v\d+)?"/;
const MAKER = /^(?:gin\.(?:New|Default)|(?:echo|fiber|httprouter)\.New|\w+\.New(?:Router|Mux|ServeMux))$/;
const ROUTER_TYPE = /(?:Router|RouterGroup|Routes|Mux|gin\.Engine|echo\.(?:Echo|Group)|fiber\.App)$/;
/** An HTTP client has `Get` and `Post` too, so a receiver of unknown type must be named like a router. */
const ROUTER_NAME = /(?:^|\.)(?:r|e|g|app|api|http|engine|echo|\w*(?:[Rr]outer|[Mm]ux|[Gg]roup))$/;
const GROUPS = new Set(["Group", "Route", "PathPrefix", "Party"]);
const PASSES_ON = new Set(["With", "Use", "Subrouter"]);
const HANDLES = new Set(["Handle", "HandleFunc", "Method", "MethodFunc", "Add", "HandlePath"]);
const MAX_DEPTH = 100;
const PARTS = ["call_expression", "short_var_declaration", "assignment_statement", "var_spec", "return_statement"];

/** What a function's variables hold: a router, or else the code that made the value. */
type Variables = Map<string, RouterRef | string>;

export function readRoutes(root: TreeNode, table: RouteTable): void {
  if (!MAY_HAVE_ROUTES.test(root.text)) return;
  const reader = new Reader(root, table);
  for (const node of root.find("function_declaration", "method_declaration")) reader.readFunction(node);
}

/** Across functions, a router is known as `Name#0` where it is a parameter, and as `Name()` where it is returned. */
class Reader {
  readonly #table: RouteTable;
  readonly #constants: Map<string | undefined, TreeNode | undefined>;
  #function = "";
  #depth = 0;

  constructor(root: TreeNode, table: RouteTable) {
    this.#table = table;
    const constants = root.all(":const_declaration/:const_spec");
    this.#constants = new Map(constants.map((spec) => [spec.one("name")?.text, spec.one("value/0")]));
  }

  readFunction(node: TreeNode): void {
    this.#function = node.one("name")?.text ?? "";
    const variables: Variables = new Map();
    for (const [at, name] of node.all("parameters/*/name").entries()) {
      const type = name.parent?.one("type")?.text ?? "";
      variables.set(name.text, ROUTER_TYPE.test(type) ? this.#declare(`${this.#function}#${at}`) : type);
    }
    this.#readInside(node, variables);
  }

  #declare(name = `router ${this.#table.routers.size}`): RouterRef {
    this.#table.routers.set(name, "");
    return { name };
  }

  #readInside(node: TreeNode, variables: Variables): void {
    for (const part of node.find(...PARTS)) {
      if (part.type === "call_expression") {
        this.#routerOf(part, variables);
        continue;
      }
      const values = part.all("right/*|value/*|:expression_list/*");
      const [router] = values.map((value) => this.#routerOf(value, variables));
      const name = part.one("left/0|name")?.text;
      if (name)
        variables.set(name, router ?? this.#returnedBy(values[0], variables) ?? values[0]?.text.slice(0, 80) ?? "");
      else if (router) this.#table.mount({ router, on: this.#declare(`${this.#function}()`), prefix: "" });
    }
  }

  /** Reads an expression, and gives the router that it stands for, if it is known to be one. */
  #routerOf(node: TreeNode | undefined, variables: Variables): RouterRef | undefined {
    if (!node || this.#depth > MAX_DEPTH) return undefined;
    const known = /^(?:identifier|selector_expression)$/.test(node.type) ? variables.get(node.text) : undefined;
    if (typeof known === "object") return known;
    this.#depth++;
    const router = node.type === "call_expression" ? this.#call(node, variables) : undefined;
    if (node.type !== "call_expression") this.#readInside(node, new Map(variables));
    this.#depth--;
    return router;
  }

  #call(call: TreeNode, variables: Variables): RouterRef | undefined {
    const receiver = call.one("function/operand");
    const name = call.one("function/field|function")?.text ?? "";
    const given = call.all("arguments/*");
    if (MAKER.test(call.one("function")?.text ?? "")) return this.#declare();
    if (!receiver) this.#routerOf(call.one("function"), variables);
    const known = this.#routerOf(receiver, variables);
    const on = known && !known.anywhere ? known : (this.#guessed(call, name, variables) ?? known);
    if (on && PASSES_ON.has(name)) return on;
    if (on && GROUPS.has(name)) return this.#group(on, given, variables);
    if (on && (name === "Mount" || HANDLES.has(name)) && this.#mount(on, name, given, variables)) return undefined;
    if (on && this.#route(on, name, call)) return undefined;
    for (const [at, argument] of given.entries()) {
      const passed = this.#routerOf(argument, variables);
      const router = { name: `${name}#${at}`, anywhere: true, hint: hintOf(receiver, variables) };
      if (passed && !passed.anywhere) this.#table.mount({ router, on: passed, prefix: "" });
    }
    return undefined;
  }

  /** A field or a global, such as `s.router`, that is called as a router is. */
  #guessed(call: TreeNode, name: string, variables: Variables): RouterRef | undefined {
    const receiver = call.one("function/operand");
    if (!receiver || receiver.type === "call_expression") return undefined;
    const isRouting = methodOf(name) !== undefined || GROUPS.has(name) || HANDLES.has(name) || name === "Mount";
    const isNamed = ROUTER_NAME.test(receiver.text) || HTTP_METHODS.has(name);
    const isAnswerUsed =
      !GROUPS.has(name) && !/^(?:expression_statement|selector_expression)$/.test(call.parent?.type ?? "");
    if (!isRouting || !isNamed || isAnswerUsed) return undefined;
    const known = variables.get(receiver.text);
    if (typeof known === "object") return known;
    if (GROUPS.has(name) || name === "Mount") return this.#declare(`${this.#function} ${receiver.text}`);
    // A route on a router that nobody declares has just its own path.
    return { name: `${this.#function} ${receiver.text}` };
  }

  #group(on: RouterRef, given: TreeNode[], variables: Variables): RouterRef {
    const router = this.#declare();
    const body = given.find(({ type }) => type === "func_literal");
    const [first, second] = given;
    this.#table.mount({ router, on, prefix: first && first !== body ? this.#text(first) : "" });
    if (body) this.#readInside(body, new Map(variables).set(body.one("parameters/0/name")?.text ?? "", router));
    else if (second && second.type !== "call_expression") {
      // As in chi's `r.Route("/users", users.Routes)`.
      const name = `${second.one("field")?.text ?? second.text}#0`;
      const hint = hintOf(second.one("operand"), variables);
      this.#table.mount({ router: { name, anywhere: true, hint }, on: router, prefix: "" });
    }
    return router;
  }

  /** `Handle` leaves the path as it is, unless `StripPrefix` is in between. */
  #mount(on: RouterRef, name: string, [path, handler]: TreeNode[], variables: Variables): boolean {
    const isStripped = handler?.one("function")?.text === "http.StripPrefix";
    const inner = isStripped ? handler?.one("arguments/1") : handler;
    if (!path || !inner) return false;
    const held = variables.get(inner.text);
    const own = typeof held === "object" && (!held.anywhere || name === "Mount" || isStripped) ? held : undefined;
    const router = own ?? (name === "Mount" || isStripped ? this.#returnedBy(inner, variables) : undefined);
    const written = isStripped ? handler?.one("arguments/0") : name === "Mount" ? path : undefined;
    if (router) this.#table.mount({ router, on, prefix: written ? this.#text(written) : "" });
    return router !== undefined;
  }

  /** The router that a function of the repo may return. */
  #returnedBy(call: TreeNode | undefined, variables: Variables): RouterRef | undefined {
    const name = call?.type === "call_expression" ? call.one("function/field|function")?.text : undefined;
    if (!name || !/Rout|Mux|Handler$|Engine|API/i.test(name)) return undefined;
    return { name: `${name}()`, anywhere: true, hint: hintOf(call?.one("function/operand"), variables) };
  }

  #route(on: RouterRef, name: string, call: TreeNode): boolean {
    const given = call.all("arguments/*");
    const leading = HANDLES.has(name) && given.length > 2 ? methodIn(given[0]) : undefined;
    const [written, ...handlers] = leading ? given.slice(1) : given;
    if (!written || handlers.length === 0 || !(methodOf(name) ?? HANDLES.has(name))) return false;
    const pattern = gatewayPath(call) ?? this.#text(written);
    const [, inPattern, path] = /^(?:([A-Z]+) +[\w.-]*)?((?:…?\/.*)?)$/.exec(pattern) ?? [];
    if (path === undefined || (path === "" && !this.#table.routers.has(on.name))) return false;
    const outer = call.parent?.one("field")?.text === "Methods" ? call.parent.parent : undefined;
    const listed = outer?.all("arguments/*").flatMap((argument) => methodIn(argument) ?? []) ?? [];
    const named = handlers.findLast(({ type }) => type === "identifier" || type === "selector_expression");
    const place = { line: call.one("function/field")?.line ?? call.line, endLine: call.endLine, handler: named?.text };
    for (const method of listed.length > 0 ? listed : [leading ?? inPattern ?? methodOf(name) ?? "ANY"])
      this.#table.add({ on, method, path: path.replace(/\/?(?:\{\$\})?$/, ""), ...place });
    return true;
  }

  #text(node: TreeNode, depth = 0): string {
    if (node.type.endsWith("string_literal")) return node.text.slice(1, -1);
    if (depth > MAX_DEPTH) return UNKNOWN_PREFIX;
    if (node.type === "binary_expression")
      return node
        .all("*")
        .map((part) => this.#text(part, depth + 1))
        .join("");
    const constant = this.#constants.get(node.text);
    const value = constant?.type.endsWith("string_literal") ? this.#text(constant) : undefined;
    return value !== undefined && isRouteConstant(node.text, value) ? value : UNKNOWN_PREFIX;
  }
}

function methodOf(name: string): string | undefined {
  if (name === "Any" || name === "All") return "ANY";
  return HTTP_METHODS.has(name.toUpperCase()) ? name.toUpperCase() : undefined;
}

/** Of `"GET"` or `http.MethodGet`. */
const methodIn = (node: TreeNode | undefined) => methodOf(node?.text.replace(/^http\.Method|"/g, "") ?? "");

/** A receiver's name, and what made it. */
function hintOf(receiver: TreeNode | undefined, variables: Variables): string | undefined {
  if (!receiver) return undefined;
  const made = variables.get(receiver.text);
  return `${receiver.text.slice(0, 80)} ${typeof made === "object" ? `${made.hint ?? ""} ${made.name}` : (made ?? "")}`;
}

/** grpc-gateway writes the path inside its handler. In that, `{name=memos/*}` stands for `memos/{name}`. */
function gatewayPath({ text }: TreeNode): string | undefined {
  const path = text.includes("local_request_") ? /WithHTTPPathPattern\("([^"]+)"/.exec(text)?.[1] : undefined;
  return path?.replace(/\{([\w.]+)=([^}]+)\}/g, (_, name, pattern) =>
    pattern.replace(/\*\*?/g, (stars: string) => (stars === "*" ? `{${name}}` : "*")),
  );
}
