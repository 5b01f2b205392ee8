// Reads the strings and arrays that calls are given.
import type { TreeNode } from "orchestration-kit/kits";

export function stringOf(node: TreeNode | undefined): string | undefined {
  const isPlain = node?.type.endsWith("string") && node.all("*").every(({ type }) => /content|escape/.test(type));
  return isPlain ? node?.text.slice(1, -1) : undefined;
}

export const stringsIn = (nodes: TreeNode[] = []): string[] =>
  nodes.flatMap((node) => [node, ...node.find("string", "encapsed_string")]).flatMap((node) => stringOf(node) ?? []);

/** The value of one key in `['key' => …]`. */
export const optionOf = (array: TreeNode | undefined, key: string): TreeNode | undefined =>
  array
    ?.all(":array_element_initializer")
    .find((entry) => stringOf(entry.one("0")) === key)
    ?.one("1");
