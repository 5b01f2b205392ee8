import { type NodePlace, offsetsOf, RouteTable, walkTree } from "orchestration-kit/kits";
import type { Program } from "oxc-parser";
import type { Scope } from "../declarations.ts";
import { ExpressReader, MAKERS } from "./express.ts";
import { readNest } from "./nest.ts";
import { RouteSource } from "./source.ts";

const METHODS = "get|post|put|patch|delete|head|options|all|use|route|register";
const NEST =
  "Controller\\(|@Module\\(|RouterModule\\.(?:register|forRoutes)|\\.(?:setGlobalPrefix|enableVersioning)\\(";
/** Most files have none of these, and need no search of their tree. */
const MAY_HAVE_ROUTES = new RegExp(
  `\\.(?:${METHODS})\\(\\s*["'\`][/*$]|${NEST}|(?:${MAKERS})["')]*[(<]|(?:app|server|fastify|outer)\\.(?:use|route|register)\\(`,
);
const PLACES = new RegExp(`\\.(?:${METHODS}|basePath|prefix|on)\\b|${NEST}|${MAKERS}`, "g");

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
    readNest(place.node, source, table);
  }
  for (const { local, as } of exports) if (table.routers.has(local)) table.aliases.set(as, local);
  return table;
}
