// The routes of FastAPI, Flask and their like, and of Django.
import { HTTP_METHODS, isRouteConstant, type RouterRef, type RouteTable, UNKNOWN_PREFIX } from "orchestration-kit/kits";
import { namesBoundBy } from "../imports.ts";
import { codeOf, Scanner, type Statement } from "../statements.ts";
import { type Argument, type Call, callAt, joinedText } from "./calls.ts";

export const MAY_HAVE_ROUTES =
  /@[\w.]+\.(?:get|post|put|patch|delete|head|options|(?:api_)?route|websocket)\(|Router\(|Blueprint\(|FastAPI\(|urlpatterns|\.(?:include_router|register_blueprint|add_url_rule|add_api_route|add_resource)\(/;

/** The classes whose instances take routes. */
const ROUTER = /^(\w+)(?:\s*:[^=]+)?\s*=\s*[\w.]*(?:Router|Blueprint|FastAPI|Flask|Quart|Sanic|NinjaAPI)\(/;
/** The methods that put one router on another: which arguments hold the router and the prefix. */
const MOUNTS = new Map([
  ["include_router", { router: 0, prefix: "prefix", replaces: false }],
  ["register_blueprint", { router: 0, prefix: "url_prefix", replaces: true }],
  ["mount", { router: 1, prefix: 0, replaces: false }],
  ["add_router", { router: 1, prefix: 0, replaces: false }],
]);
/** The methods that add a route without decorating its handler. */
const REGISTRARS = new Map([
  ["add_api_route", { path: 0, handler: 1, method: "GET" }],
  ["add_url_rule", { path: 0, handler: 2, method: "GET" }],
  ["add_resource", { path: 1, handler: 0, method: "ANY" }],
]);
/** The decorators that are not named after their method. */
const DECORATORS = new Map([
  ["route", "GET"],
  ["api_route", "GET"],
  ["websocket", "WS"],
]);
const METHOD_CALL = /^@?([\w.]+)\.(\w+)\(/;
const DOTTED = /^[A-Za-z_][\w.]*/;
const PATTERNS = /^(\w+)(?:\s*:[^=]+)?\s*(?:\+?=|\.(?:append|extend|insert)\()/;
const PATTERN = /(?<![\w.])(path|re_path|url)\(/g;
const MAX_CONSTANT = 200;

export function readRoutes(text: string, table: RouteTable): void {
  const scanner = new Scanner(text);
  const statements: Statement[] = [];
  for (let statement = scanner.next(); statement; statement = scanner.next()) statements.push(statement);
  const reader = new RouteReader(table, /\burlpatterns\b/.test(text) && /django/.test(text));
  for (const [at, statement] of statements.entries()) {
    const code = codeOf(text, statement, statement.end);
    if (statement.keyword === "import" || statement.keyword === "from") reader.noteImport(code);
    else if (code.startsWith("@")) reader.decorator(code, () => decorated(text, statements, at));
    else if (!statement.isHeader) reader.statement(code, statement);
  }
}

interface Handler {
  line: number;
  endLine: number;
  handler?: string;
}

/** The function under the decorator at `from`, which is no symbol where a factory holds it. */
function decorated(text: string, statements: readonly Statement[], from: number): Handler | undefined {
  let at = from;
  while (statements[at] && !statements[at]?.isHeader) at++;
  const header = statements[at];
  if (!header) return undefined;
  while ((statements[at + 1]?.indent ?? -1) > header.indent) at++;
  const handler = /(?:def|class)\s+(\w+)/.exec(text.slice(header.start, header.end))?.[1];
  return { line: header.line, endLine: statements[at]?.endLine ?? header.line, handler };
}

class RouteReader {
  readonly #table: RouteTable;
  readonly #isDjango: boolean;
  readonly #imported = new Map<string, string>();
  readonly #constants = new Map<string, string>();

  constructor(table: RouteTable, isDjango: boolean) {
    this.#table = table;
    this.#isDjango = isDjango;
  }

  noteImport(code: string): void {
    for (const [local, dotted] of namesBoundBy(code)) this.#imported.set(local, dotted);
  }

  decorator(code: string, placeOf: () => Handler | undefined): void {
    const [head = "", receiver = "", name = ""] = METHOD_CALL.exec(code) ?? [];
    const method = HTTP_METHODS.has(name.toUpperCase()) ? name.toUpperCase() : DECORATORS.get(name);
    if (!method || /mock/.test(receiver)) return;
    const call = callAt(code, head.length - 1);
    const path = this.#text(call.positional[0] ?? call.named.get("path") ?? call.named.get("rule"));
    const isRoute = /^(?:[/{]|$|…\/)/.test(path) || this.#table.routers.has(receiver);
    const place = isRoute && placeOf();
    if (place) this.#add(receiver, call, method, path, place);
  }

  statement(code: string, { line, endLine }: Statement): void {
    const [, constant, value] = /^(\w+)(?:: *\w+)? *= *([rf]?["'].*)$/.exec(code) ?? [];
    if (constant && value?.includes("/")) {
      const text = this.#text({ text: value }).slice(0, MAX_CONSTANT);
      if (isRouteConstant(constant, text)) this.#constants.set(constant, text);
    }
    const [declaration, router] = ROUTER.exec(code) ?? [];
    if (declaration && router) {
      const { named } = callAt(code, declaration.length - 1);
      this.#table.routers.set(router, this.#text(named.get("prefix") ?? named.get("url_prefix")));
    }
    const list = this.#isDjango ? PATTERNS.exec(code)?.[1] : undefined;
    if (list) this.#patterns({ text: code, start: 0 }, list, (at) => line + code.slice(0, at).split("\n").length - 1);

    const [head, receiver = "", name = ""] = METHOD_CALL.exec(code) ?? [];
    if (head) this.#methodCall(receiver, name, callAt(code, head.length - 1), { line, endLine });
  }

  #methodCall(receiver: string, name: string, call: Call, place: Handler): void {
    const argument = (key: number | string) => (typeof key === "number" ? call.positional[key] : call.named.get(key));
    const mount = MOUNTS.get(name);
    const router = mount && nameIn(argument(mount.router) ?? argument("router") ?? argument("app"));
    if (mount && router) {
      const prefix = argument(mount.prefix);
      const replaces = mount.replaces && prefix !== undefined;
      this.#table.mount({ router: this.#ref(router), on: this.#ref(receiver), prefix: this.#text(prefix), replaces });
    }
    const registrar = REGISTRARS.get(name);
    if (registrar) {
      const handler = nameIn(argument(registrar.handler) ?? argument("view_func") ?? argument("endpoint"));
      this.#add(receiver, call, registrar.method, this.#text(argument(registrar.path)), { ...place, handler });
    }
    // Django REST framework gives a view set a route for its list, and one for an item.
    if (name === "register" && this.#table.routers.has(receiver) && argument(1)) {
      const list = this.#text(argument(0));
      for (const path of [`${list}/`, `${list}/{pk}/`]) {
        this.#add(receiver, call, "ANY", path, { ...place, handler: nameIn(argument(1)) });
      }
    }
  }

  #add(receiver: string, call: Call, usual: string, path: string, place: Handler): void {
    const listed =
      call.named
        .get("methods")
        ?.text.toUpperCase()
        .match(/[A-Z]+/g) ?? [];
    const methods = listed.filter((method) => HTTP_METHODS.has(method));
    for (const method of methods.length > 0 ? methods : [usual]) {
      this.#table.add({ on: this.#ref(receiver), method, path, ...place });
    }
  }

  /** Django's `path(…)` calls in a piece of a statement, as routes on the list that holds them. */
  #patterns({ text, start }: Argument, list: string, lineAt: (offset: number) => number): void {
    const on = { name: list };
    let readTo = 0;
    for (const { 0: head, 1: kind, index } of text.matchAll(PATTERN)) {
      if (index < readTo) continue;
      const { positional, named, end } = callAt(text, index + head.length - 1);
      const [written = named.get("route"), view = named.get("view")] = positional;
      readTo = end;
      if (!written || !view) continue;
      this.#table.routers.set(list, "");
      const path = kind === "path" ? this.#text(written) : fromRegex(this.#text(written));
      if (!view.text.startsWith("include(")) {
        const line = lineAt(start + index);
        const endLine = lineAt(start + end - 1);
        this.#table.add({ on, method: "ANY", path, line, endLine, handler: nameIn(view)?.replace(/\.as_view$/, "") });
        continue;
      }
      const inline = `${list} ${lineAt(start + index)} ${index}`;
      this.#patterns({ text: view.text, start: start + view.start }, inline, lineAt);
      const router = this.#table.routers.has(inline) ? { name: inline } : this.#included(view.text);
      if (router) this.#table.mount({ router, on, prefix: path });
    }
  }

  /** `include("shop.urls")`, `include(shop.urls)`, `include((patterns, "shop"))` or `include(router.urls)`. */
  #included(code: string): RouterRef | undefined {
    const [, quote, dotted] = /^include\([\s(]*(["']?)([\w.]+)/.exec(code) ?? [];
    if (!dotted) return undefined;
    if (quote) return { name: "urlpatterns", module: dotted };
    if (/router\.urls$/i.test(dotted)) return this.#ref(dotted.slice(0, -".urls".length));
    const ref = this.#ref(dotted);
    return ref.name.endsWith("urls") && ref.module ? this.#ref(`${dotted}.urlpatterns`) : ref;
  }

  #ref(dotted: string): RouterRef {
    const [head = ""] = dotted.split(".");
    const imported = this.#table.routers.has(head) ? undefined : this.#imported.get(head);
    if (!imported) return { name: dotted };
    const whole = imported + dotted.slice(head.length);
    const name = whole.slice(whole.lastIndexOf(".") + 1);
    return { name, module: whole.slice(0, -name.length).replace(/(?<=\w)\.$/, "") };
  }

  #text(argument: Pick<Argument, "text"> | undefined): string {
    return joinedText(argument?.text ?? "", (name) => this.#constants.get(name) ?? UNKNOWN_PREFIX);
  }
}

const nameIn = (argument: Argument | undefined): string | undefined =>
  DOTTED.exec(argument?.text.replace(/^lambda\b/, "") ?? "")?.[0];

/** `^a/(?P<id>\d+)/$` as `a/<id>/`. */
function fromRegex(pattern: string): string {
  return pattern
    .replace(/\((?:\?P<(\w+)>)?(?:[^()]|\([^()]*\))*\)\??/g, (_, name = "_") => `<${name}>`)
    .replace(/^\^|\??\$$|\\(?=[./-])/g, "");
}
