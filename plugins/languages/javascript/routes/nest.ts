// NestJS's routes: the decorators of a controller and of its methods, and the modules and settings that prefix them.
import { dottedName, HTTP_METHODS, isClass, keyName, type RouterRef, type RouteTable } from "orchestration-kit/kits";
import type { CallExpression, Class, Decorator, Node } from "oxc-parser";
import { propertyOf, type RouteSource } from "./source.ts";

/** The router that stands for the application. Its own prefix is the version, and its mount has the global prefix. */
const APPLICATION: RouterRef = { name: "Nest application", anywhere: true };
const OTHER_DECORATORS = new Map([
  ["All", "ANY"],
  ["Sse", "GET"],
]);
const WILDCARD = /\{\/\*\w*\}$|\(\.\*\)$|\*\w*$/;

export function readNest(node: Node, source: RouteSource, table: RouteTable): void {
  if (node.type === "CallExpression") readSetting(node, source, table);
  if (!isClass(node)) return;
  for (const { name, argument } of callsOf(node.decorators)) {
    if (/^(?:Json|Rest)?Controller$/.test(name)) readController(node, argument, source, table);
    if (name !== "Module") continue;
    const on = declare(node, table);
    for (const controller of itemsOf(propertyOf(argument, "controllers"), source))
      table.mount({ router: routerOf(controller, source), on, prefix: "" });
  }
}

/** A class stands directly on the application, unless a module is found that holds it. */
function declare(node: Class, table: RouteTable): RouterRef {
  const router = { name: node.id?.name ?? "default" };
  table.routers.set(router.name, "");
  table.mount({ router, on: APPLICATION, prefix: "", isFallback: true });
  return router;
}

function readController(node: Class, settings: Node | undefined, source: RouteSource, table: RouteTable): void {
  const on = declare(node, table);
  for (const member of node.body.body) {
    if (member.type !== "MethodDefinition") continue;
    const place = { ...source.range(member.key.start, member.end), handler: keyName(member.key) };
    const decorators = callsOf(member.decorators);
    const version = decorators.find(({ name }) => name === "Version")?.argument ?? propertyOf(settings, "version");
    const variants = version ? versionsOf(version, source).map((one) => ({ tokens: { version: one } })) : [{}];
    for (const { name, argument } of decorators) {
      const method = HTTP_METHODS.has(name.toUpperCase()) ? name.toUpperCase() : OTHER_DECORATORS.get(name);
      if (!method) continue;
      const paths = source
        .paths(settings, "path")
        .flatMap((prefix) => source.paths(argument).map((path) => [prefix, path].filter(Boolean).join("/")));
      for (const path of paths) for (const variant of variants) table.add({ on, method, path, ...place, ...variant });
    }
  }
}

function readSetting(
  { callee, arguments: [first, second] }: CallExpression,
  source: RouteSource,
  table: RouteTable,
): void {
  const name = dottedName(callee) ?? "";
  if (/^RouterModule\.(?:register|forRoutes)$/.test(name)) mountModules(itemsOf(first, source), "", source, table);
  if (name.endsWith(".setGlobalPrefix") && first) {
    const except = itemsOf(propertyOf(second, "exclude"), source)
      .flatMap((item) => source.paths(item, "path"))
      .map((path) => path.replace(/^\//, "").replace(WILDCARD, (found) => (found.startsWith("{") ? "/*" : "*")));
    if (!table.routers.has(APPLICATION.name)) table.routers.set(APPLICATION.name, "");
    table.mount({ router: APPLICATION, prefix: source.text(first), except });
  }
  const type = propertyOf(first, "type");
  if (name.endsWith(".enableVersioning") && (!type || dottedName(type)?.endsWith("URI"))) {
    const usual = propertyOf(first, "defaultVersion");
    table.routers.set(APPLICATION.name, `[version=${usual ? (versionsOf(usual, source)[0] ?? "") : ""}]`);
  }
}

/** `[{ path, module, children }]`, where a child may be a module alone. */
function mountModules(rows: Node[], outer: string, source: RouteSource, table: RouteTable): void {
  for (const row of rows) {
    const isModule = row.type === "Identifier";
    const prefix = isModule ? outer : `${outer}/${source.paths(row, "path")[0] ?? ""}`;
    const module = isModule ? row : propertyOf(row, "module");
    if (module) table.mount({ router: routerOf(module, source), on: APPLICATION, prefix });
    const children = propertyOf(row, "children");
    if (children?.type === "ArrayExpression") mountModules(itemsOf(children, source), prefix, source, table);
  }
}

const versionsOf = (node: Node, source: RouteSource): string[] =>
  (node.type === "ArrayExpression" ? itemsOf(node, source) : [node]).map((one) =>
    dottedName(one) === "VERSION_NEUTRAL" ? "" : `v${source.text(one)}`,
  );

/** Of a list, or of a constant that holds one. */
function itemsOf(node: Node | undefined, source: RouteSource): Node[] {
  const list = node?.type === "Identifier" ? source.values.get(node.name) : node;
  return list?.type === "ArrayExpression" ? list.elements.flatMap((element) => element ?? []) : [];
}

function routerOf(node: Node, source: RouteSource): RouterRef {
  const name = dottedName(node) ?? "";
  return source.imported.get(name) ?? { name };
}

const callsOf = (decorators: readonly Decorator[] = []) =>
  decorators.flatMap(({ expression }) =>
    expression.type === "CallExpression"
      ? { name: dottedName(expression.callee) ?? "", argument: expression.arguments[0] }
      : [],
  );
