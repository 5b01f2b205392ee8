// A language notes each file's routes and mounts in a `RouteTable`. After linking, `joinRoutes` gives them whole paths.
export { joinRoutes } from "./join.ts";
export { type RouteMatch, routesMatching } from "./match.ts";
export { HTTP_METHODS, type RouterRef, RouteTable, routeSymbol, UNKNOWN_PREFIX } from "./table.ts";
