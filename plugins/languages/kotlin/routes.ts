// Spring's routes: the annotations of a class and of its functions.
import { HTTP_METHODS, type RouteTable, type TreeNode, UNKNOWN_PREFIX } from "orchestration-kit/kits";

const nameOf = (annotation: TreeNode): string | undefined => /^@(?:[\w.]+\.)?(\w+)/.exec(annotation.text)?.[1];
const annotationsOf = (node: TreeNode) => new Map(node.all(":modifiers/:annotation").map((one) => [nameOf(one), one]));

/** The arguments that have one of these names, where "" stands for none. */
const argumentsOf = (annotation: TreeNode | undefined, ...names: string[]): TreeNode[] =>
  (annotation?.find("value_argument") ?? []).filter((one) =>
    names.includes(one.one(":=") ? (one.one("0")?.text ?? "") : ""),
  );

function pathsOf(annotation: TreeNode | undefined): string[] {
  const paths = argumentsOf(annotation, "", "value", "path").flatMap((argument) => {
    const strings = argument.find("string_literal").map(({ text }) => text.slice(1, -1));
    return strings.length > 0 ? strings : UNKNOWN_PREFIX;
  });
  const known = paths.map((path) => path.replace(/\\?\$(?:\{[^}]*\}|\w+)/g, UNKNOWN_PREFIX).replace(/:[^/]*\}/g, "}"));
  return known.length > 0 ? known : [""];
}

function methodsOf(name: string | undefined, annotation: TreeNode): string[] {
  const verb = /^(\w+)Mapping$/.exec(name ?? "")?.[1]?.toUpperCase() ?? "";
  if (verb !== "REQUEST") return HTTP_METHODS.has(verb) ? [verb] : [];
  return argumentsOf(annotation, "method")[0]?.text.match(/\b[A-Z]{3,}\b/g) ?? ["ANY"];
}

export function readRoutes(root: TreeNode, table: RouteTable): void {
  for (const type of root.all(":class_declaration")) {
    const outer = annotationsOf(type);
    // Such an interface has the same annotations, and sends the requests.
    if (outer.has("FeignClient")) continue;
    const prefixes = pathsOf(outer.get("RequestMapping"));
    for (const member of type.all(":class_body/:function_declaration")) {
      const handler = member.one("name");
      const place = { line: handler?.line ?? member.line, endLine: member.endLine, handler: handler?.text };
      for (const [name, annotation] of annotationsOf(member)) {
        const paths = prefixes.flatMap((prefix) => pathsOf(annotation).map((path) => `${prefix}/${path}`));
        for (const method of methodsOf(name, annotation))
          for (const path of paths) table.add({ method, path: path.replace(/\/+(?=\/|$)/g, ""), ...place });
      }
    }
  }
}
