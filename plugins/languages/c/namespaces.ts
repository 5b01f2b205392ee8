// Which namespace a declaration stands in.
import { type TreeNode, wholeName } from "orchestration-kit/kits";

function namespacesAround(node: TreeNode): TreeNode[] {
  const found: TreeNode[] = [];
  for (let outer = node.parent; outer; outer = outer.parent)
    if (outer.type === "namespace_definition") found.push(outer);
  return found.reverse();
}

/** With dots: `shop.detail`. An inline namespace adds nothing to it, since callers leave that out. */
export function namespaceOf(node: TreeNode): string {
  const names = namespacesAround(node).map((one) => (one.one(":inline") ? "" : one.one("name")?.text));
  return wholeName(...names).replaceAll("::", ".");
}

export const isInUnnamedNamespace = (node: TreeNode): boolean => namespacesAround(node).some((one) => !one.one("name"));
