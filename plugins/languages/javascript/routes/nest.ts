// NestJS's routes: the decorators of a controller and of its methods.
import { dottedName, HTTP_METHODS, isClass, keyName, type RouteTable } from "orchestration-kit/kits";
import type { Decorator, Node } from "oxc-parser";
import type { RouteSource } from "./source.ts";

/** The router that stands for the application, and so holds its global prefix. */
export const APPLICATION = "Nest application";
const OTHER_DECORATORS = new Map([
  ["All", "ANY"],
  ["Sse", "GET"],
]);

export function readController(node: Node, source: RouteSource, table: RouteTable): void {
  if (!isClass(node)) return;
  const controller = callsOf(node.decorators).find(({ name }) => /^(?:Json|Rest)?Controller$/.test(name));
  if (!controller) return;
  const router = { name: `class ${node.start}` };
  table.routers.set(router.name, "");
  for (const prefix of source.paths(controller.argument, "path")) {
    table.mount({ router, on: { name: APPLICATION, anywhere: true }, prefix });
  }
  for (const member of node.body.body) {
    if (member.type !== "MethodDefinition") continue;
    const place = { ...source.range(member.key.start, member.end), handler: keyName(member.key) };
    for (const { name, argument } of callsOf(member.decorators)) {
      const method = HTTP_METHODS.has(name.toUpperCase()) ? name.toUpperCase() : OTHER_DECORATORS.get(name);
      if (method) for (const path of source.paths(argument)) table.add({ on: router, method, path, ...place });
    }
  }
}

const callsOf = (decorators: readonly Decorator[] = []) =>
  decorators.flatMap(({ expression }) =>
    expression.type === "CallExpression"
      ? { name: dottedName(expression.callee) ?? "", argument: expression.arguments[0] }
      : [],
  );
