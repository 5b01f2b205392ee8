import { type NodePlace, offsetsOf, RouteTable, walkTree } from "orchestration-kit/kits";
import type { Program } from "oxc-parser";
import type { Scope } from "../declarations.ts";
import { ExpressReader, MAKERS } from "./express.ts";
import { readController } from "./nest.ts";
import { RouteSource } from "./source.ts";

const METHODS = "get|post|put|patch|delete|head|options|all|use|route|register";
/** Most files have none of these, and need no search of their tree. */
const MAY_HAVE_ROUTES = new RegExp(
  `\\.(?:${METHODS})\\(\\s*["'\`][/*$]|Controller\\(|\\.setGlobalPrefix\\(|(?:${MAKERS})["')]*[(<]|(?:app|server|fastify|outer)\\.(?:use|route|register)\\(`,
);
const PLACES = new RegExp(`\\.(?:${METHODS}|basePath|prefix|setGlobalPrefix)\\b|Controller\\(|${MAKERS}`, "g");

export function readRoutes(program: Program, { text, exports }: Scope, lineAt: (offset: number) => number): RouteTable {
  const table = new RouteTable();
  if (!MAY_HAVE_ROUTES.test(text)) return table;
  const places: NodePlace[] = [];
  walkTree(program, (place) => places.push(place), offsetsOf(text, PLACES));
  const source = new RouteSource(program, lineAt);
  const express = new ExpressReader(source, table);
  // By their ends, so that the calls of a chain come in the order in which they run.
  for (const place of places.sort((a, b) => a.node.end - b.node.end)) {
    express.read(place);
    readController(place.node, source, table);
  }
  for (const { local, as } of exports) if (table.routers.has(local)) table.aliases.set(as, local);
  return table;
}
