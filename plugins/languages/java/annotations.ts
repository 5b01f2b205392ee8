import type { TreeNode } from "orchestration-kit/kits";

const TYPES = ["class_declaration", "interface_declaration", "record_declaration", "enum_declaration"];

/** A declaration's annotations, by their last names. */
export function annotationsOf(node: TreeNode | undefined): Map<string, TreeNode> {
  const annotations = node?.all(":modifiers/*") ?? [];
  return new Map(annotations.map((one) => [one.one("name")?.text.split(".").at(-1) ?? "", one]));
}

/** The types of a file, at any depth outside methods. */
export function typesIn(root: TreeNode): TreeNode[] {
  const isType = ({ type }: TreeNode) => TYPES.includes(type);
  const types = root.children.filter(isType);
  for (const type of types) types.push(...type.all("body/*").filter(isType));
  return types;
}
