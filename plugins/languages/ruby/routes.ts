// The routes that a Rails app draws, each with its controller and action.
import { type TreeNode, UNKNOWN_PREFIX } from "orchestration-kit/kits";
import { calledName, literalOf, literalsOf, optionOf, plural, singular } from "./calls.ts";

export interface RailsRoute {
  method: string;
  path: string;
  line: number;
  endLine: number;
  /** As Rails writes it: `admin/users#show`. */
  handler?: string;
}

interface Scope {
  path: string;
  module: string;
  controller?: string;
  /** Inside a resource: the paths for `on: :member` and `on: :collection`. */
  member?: string;
  collection?: string;
}

const ROUTE_FILE = /(?:^|\/)config\/routes(?:\/.*)?\.rb$/;
const VERBS = /^(?:get|post|put|patch|delete|match|root)$/;
const ACTIONS = [
  ["index", "GET", "collection", ""],
  ["create", "POST", "collection", ""],
  ["new", "GET", "collection", "new"],
  ["edit", "GET", "member", "edit"],
  ["show", "GET", "member", ""],
  ["update", "PATCH", "member", ""],
  ["update", "PUT", "member", ""],
  ["destroy", "DELETE", "member", ""],
] as const;

const joined = (...parts: (string | undefined)[]): string => parts.join("/").split("/").filter(Boolean).join("/");
const textOption = (call: TreeNode, key: string) => literalOf(optionOf(call, key));
/** A controller that starts with a slash leaves the module around it. */
const inModule = (module: string, name: string) => joined(name.startsWith("/") ? "" : module, name);

export function routesIn(root: TreeNode, path: string): RailsRoute[] {
  if (!ROUTE_FILE.test(path)) return [];
  const routes: RailsRoute[] = [];
  const concerns = new Map<string | undefined, TreeNode>();
  const open = new Set<TreeNode>();

  function add(call: TreeNode, method: string, whole: string, handler?: string): void {
    const endLine = call.one("arguments")?.endLine ?? call.line;
    routes.push({
      method,
      path: `/${whole.replace(/\((?:[^()]|\([^()]*\))*\)+/g, "").replace(/^\//, "")}`,
      line: call.line,
      endLine,
      handler,
    });
  }

  function readBlock(block: TreeNode | undefined, scope: Scope): void {
    // A concern may take itself in.
    if (!block || open.has(block)) return;
    open.add(block);
    for (const call of block.find("call")) readCall(call, scope);
    open.delete(block);
  }

  function readCall(call: TreeNode, scope: Scope): void {
    const name = call.one("receiver") ? "" : calledName(call);
    const names = call.all("arguments/*").flatMap(literalsOf);
    const block = call.one("block");
    if (VERBS.test(name)) readVerb(call, name, scope);
    else if (name === "resources" || name === "resource") for (const one of names) readResource(call, one, scope);
    else if (name === "concern" && block) concerns.set(names[0], block);
    else if (name === "concerns") for (const one of names) readBlock(concerns.get(one), scope);
    else readBlock(block, scopeInside(call, name, scope));
  }

  function readVerb(call: TreeNode, verb: string, scope: Scope): void {
    const first = call.one("arguments/0");
    // `get "a" => "b#c"` has its path as a key.
    const isRocket = verb !== "root" && first?.type === "pair";
    const own = verb === "root" ? "" : (literalOf(isRocket ? first.one("key") : first) ?? UNKNOWN_PREFIX);
    const to = optionOf(call, "to") ?? (isRocket ? first.one("value") : verb === "root" ? first : undefined);
    const [target, named] = literalOf(to)?.split("#") ?? [];
    const shorthand = /^\/?([\w/]+)\/(\w+)$/.exec(own);
    const controller = named ? target : (textOption(call, "controller") ?? scope.controller ?? shorthand?.[1]);
    const action = named ?? textOption(call, "action") ?? (to ? target : /(?:^|\/)(\w+)$/.exec(own)?.[1]);
    const on = textOption(call, "on");
    const base = on === "member" || on === "collection" ? scope[on] : scope.path;
    const via = literalsOf(optionOf(call, "via")).map((one) => one.replace("all", "any"));
    const handler = controller && action && `${inModule(scope.module, controller)}#${action}`;
    for (const method of verb === "match" ? via : [verb === "root" ? "get" : verb])
      add(call, method.toUpperCase(), joined(base, textOption(call, "path") ?? own), handler);
  }

  function readResource(call: TreeNode, name: string, scope: Scope): void {
    const isMany = calledName(call) === "resources";
    const module = joined(scope.module, textOption(call, "module"));
    const controller = textOption(call, "controller") ?? (isMany ? name : plural(name));
    const parameter = textOption(call, "param") ?? "id";
    const collection = joined(scope.path, textOption(call, "path") ?? name);
    const paths = { collection, member: isMany ? `${collection}/:${parameter}` : collection };
    const only = optionOf(call, "only");
    const except = [...literalsOf(optionOf(call, "except")), ...(isMany ? [] : ["index"])];
    for (const [action, method, on, suffix] of ACTIONS) {
      if (except.includes(action) || (only && !literalsOf(only).includes(action))) continue;
      add(call, method, joined(paths[on], suffix), `${inModule(module, controller)}#${action}`);
    }
    const nested = isMany ? `${collection}/:${singular(name)}_${parameter}` : collection;
    const inside = { ...paths, path: nested, module, controller };
    for (const concern of literalsOf(optionOf(call, "concerns"))) readBlock(concerns.get(concern), inside);
    readBlock(call.one("block"), inside);
  }

  readBlock(root, { path: "", module: "" });
  return routes;
}

function scopeInside(call: TreeNode, name: string, scope: Scope): Scope {
  const first = call.one("arguments/0");
  const given = first && first.type !== "pair" ? (literalOf(first) ?? UNKNOWN_PREFIX) : undefined;
  if (name === "member" || name === "collection") return { ...scope, path: scope[name] ?? scope.path };
  if (name === "controller") return { ...scope, controller: given };
  if (name !== "namespace" && name !== "scope") return scope;
  return {
    ...scope,
    path: joined(scope.path, textOption(call, "path") ?? given),
    module: joined(scope.module, textOption(call, "module") ?? (name === "namespace" ? given : "")),
    controller: textOption(call, "controller") ?? scope.controller,
  };
}
