// The routes of Spring and of JAX-RS: the annotations of a class and of its methods.
import { HTTP_METHODS, isRouteConstant, type RouteTable, type TreeNode, UNKNOWN_PREFIX } from "orchestration-kit/kits";
import { annotationsOf, typesIn } from "./annotations.ts";

const MAY_HAVE_ROUTES = /Mapping\b|@Path\b/;
/** Such an interface has the same annotations, and sends the requests. */
const CLIENTS = ["FeignClient", "RegisterRestClient"];

export function readRoutes(root: TreeNode, table: RouteTable): void {
  if (!MAY_HAVE_ROUTES.test(root.text)) return;
  for (const type of typesIn(root)) {
    const outer = annotationsOf(type);
    if (CLIENTS.some((name) => outer.has(name))) continue;
    const prefixes = pathsOf(outer.get("RequestMapping") ?? outer.get("Path"), type);
    for (const member of type.all("body/:method_declaration")) {
      const name = member.one("name");
      const place = { line: name?.line ?? member.line, endLine: member.endLine, handler: name?.text };
      for (const { method, annotation } of requestsOf(annotationsOf(member), outer.has("Path"))) {
        const paths = prefixes.flatMap((prefix) => pathsOf(annotation, type).map((path) => `${prefix}/${path}`));
        for (const path of paths) table.add({ method, path: path.replace(/\/+(?=\/|$)/g, ""), ...place });
      }
    }
  }
}

/** Each HTTP method that a member answers, with the annotation that has its path. */
function requestsOf(
  annotations: Map<string, TreeNode>,
  isResource: boolean,
): { method: string; annotation?: TreeNode }[] {
  return [...annotations].flatMap(([name, annotation]) => {
    if (isResource && HTTP_METHODS.has(name)) return { method: name, annotation: annotations.get("Path") };
    const verb = /^(\w+)Mapping$/.exec(name)?.[1]?.toUpperCase() ?? "";
    if (verb !== "REQUEST") return HTTP_METHODS.has(verb) ? { method: verb, annotation } : [];
    const listed = argumentOf(annotation, "method")?.text.match(/\b[A-Z]{3,}\b/g) ?? ["ANY"];
    return listed.map((method) => ({ method, annotation }));
  });
}

const argumentOf = (annotation: TreeNode | undefined, key: string): TreeNode | undefined =>
  annotation
    ?.all("arguments/:element_value_pair")
    .find((pair) => pair.one("key")?.text === key)
    ?.one("value");

function pathsOf(annotation: TreeNode | undefined, type: TreeNode): string[] {
  const bare = annotation?.all("arguments/*").find((argument) => argument.type !== "element_value_pair");
  const given = bare ?? argumentOf(annotation, "value") ?? argumentOf(annotation, "path");
  const parts = given?.type === "element_value_array_initializer" ? given.all("*") : given ? [given] : [];
  return parts.length > 0 ? parts.map((part) => textOf(part, type)) : [""];
}

/** Strings and the type's own constants, joined by `+`. A pattern after a parameter's name is dropped. */
function textOf(node: TreeNode, type: TreeNode): string {
  const pieces = node.type === "binary_expression" ? node.find("string_literal", "field_access", "identifier") : [node];
  const texts = pieces.map((piece) => {
    if (piece.type === "string_literal") return piece.text.slice(1, -1);
    const name = piece.text.replace(`${type.one("name")?.text}.`, "");
    const constant = type.all("body/*/declarator").find((one) => one.one("name")?.text === name);
    const value =
      constant?.one("value")?.type === "string_literal" ? constant.one("value")?.text.slice(1, -1) : undefined;
    return value !== undefined && isRouteConstant(name, value) ? value : UNKNOWN_PREFIX;
  });
  return texts
    .join("")
    .replace(/\$\{[^}]*\}/g, UNKNOWN_PREFIX)
    .replace(/\{(\w+) ?:(?:[^{}]|\{[^{}]*\})*\}/g, "{$1}");
}
