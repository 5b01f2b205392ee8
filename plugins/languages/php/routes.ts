// Laravel's routes: chains of calls on `Route`, and the groups around them.
import { HTTP_METHODS, type RouteTable, type TreeNode, UNKNOWN_PREFIX } from "orchestration-kit/kits";
import { optionOf, stringOf, stringsIn } from "./literals.ts";

const CALLS = ["scoped_call_expression", "member_call_expression"];
const ACTIONS = [
  ["index", "GET", ""],
  ["create", "GET", "/create"],
  ["store", "POST", ""],
  ["show", "GET", "/{}"],
  ["edit", "GET", "/{}/edit"],
  ["update", "PUT", "/{}"],
  ["update", "PATCH", "/{}"],
  ["destroy", "DELETE", "/{}"],
] as const;

const singular = (word: string): string => word.replace(/ies$/, "y").replace(/s$/, "").replaceAll("-", "_");

/** The arguments of each call in `Route::a()->b()`, by its name. Empty for a chain that starts otherwise. */
function chainOf(last: TreeNode): Map<string, TreeNode[]> {
  const chain = new Map<string, TreeNode[]>();
  for (let call: TreeNode | undefined = last; call; call = call.one("object")) {
    chain.set(call.one("name")?.text ?? "", call.all("arguments/*/-1"));
    if (/(?:^|\\)Route$/.test(call.one("scope")?.text ?? "")) return chain;
  }
  return new Map();
}

/** `[Users::class, 'show']` and `'Users@show'` are both `Users.show`. */
function handlerOf(node: TreeNode | undefined, controller?: string): string | undefined {
  if (!node || node.type.endsWith("function")) return undefined;
  if (optionOf(node, "uses")) return handlerOf(optionOf(node, "uses"), controller);
  // Any other array holds options, whose values are not for a map.
  if (node.one(":array_element_initializer/1")) return undefined;
  const names = node.text.replace(/(?:\w*\\)+|::class/g, "").match(/\w+/g) ?? [];
  const isAction = controller && names.length === 1 && stringOf(node);
  return [...(isAction ? [controller] : []), ...names.slice(0, 2)].join(".");
}

export function readRoutes(root: TreeNode, path: string, table: RouteTable): void {
  if (!root.text.includes("Route::")) return;
  // Laravel itself puts `/api` before the routes of this file.
  const groups: [TreeNode, string, string?][] = [[root, /(?:^|\/)routes\/api\.php$/.test(path) ? "api" : ""]];
  for (const [body, outer, outerController] of groups) {
    for (const call of body.find(...CALLS)) {
      const chain = chainOf(call);
      const options = chain.get("group")?.[0];
      const own = chain.get("prefix")?.[0] ?? optionOf(options, "prefix");
      const prefix = own ? `${outer}/${stringOf(own) ?? UNKNOWN_PREFIX}` : outer;
      const controller = handlerOf(chain.get("controller")?.[0] ?? optionOf(options, "controller")) ?? outerController;
      if (chain.has("group") || chain.size === 0) groups.push([call.one("arguments") ?? call, prefix, controller]);
      for (const [method, ending, handler] of requestsOf(chain, controller)) {
        const whole = `${prefix}/${ending}`.split("/").filter(Boolean).join("/").replaceAll("?}", "}");
        table.add({ method, path: `/${whole}`, line: call.line, endLine: call.endLine, handler });
      }
    }
  }
}

type Request = [method: string, path: string, handler: string | undefined];

function requestsOf(chain: Map<string, TreeNode[]>, controller: string | undefined): Request[] {
  // `resources` takes a table of what `resource` takes.
  const calls = [...chain].flatMap(([name, given]): [string, TreeNode[]][] =>
    /^(?:r|apiR)esources$/.test(name)
      ? (given[0]?.all("*") ?? []).map((entry) => [name.slice(0, -1), [...entry.all("*"), ...given.slice(1)]])
      : [[name, given]],
  );
  return calls.flatMap(([name, given]): Request[] => {
    const [first, second] = name === "match" ? given.slice(1) : given;
    const path = stringOf(first) ?? UNKNOWN_PREFIX;
    const handler = handlerOf(second, controller);
    if (name === "view" || name === "redirect") return [["GET", path, undefined]];
    if (name !== "resource" && name !== "apiResource") {
      const verbs = (name === "match" ? stringsIn(given.slice(0, 1)) : [name]).map((verb) => verb.toUpperCase());
      return verbs.filter((verb) => verb === "ANY" || HTTP_METHODS.has(verb)).map((verb) => [verb, path, handler]);
    }
    const base = path.replace(/([\w-]+)\./g, (_, parent: string) => `${parent}/{${singular(parent)}}/`);
    const parameter = `{${singular(base.replace(/^.*\//, ""))}}`;
    const listed = (key: string) => stringsIn(chain.get(key) ?? [optionOf(given[2], key) ?? []].flat());
    const only = listed("only");
    const except = [...listed("except"), ...(name === "resource" ? [] : ["create", "edit"])];
    const isMade = (action: string) => !except.includes(action) && (only.length === 0 || only.includes(action));
    const made = ACTIONS.filter(([action]) => isMade(action));
    return made.map(([action, verb, ending]) => [verb, base + ending.replace("{}", parameter), `${handler}.${action}`]);
  });
}
