import type { PageData, PageFile } from "../page-data.ts";
import { type Link, linksOf, type TreeNode, treeOf } from "../tree.ts";

export type Node = TreeNode<PageFile>;

export const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
export const { root, leaves } = treeOf(data.files);

const below = (node: Node): Node[] => node.children.flatMap((child) => [child, ...below(child)]);
export const nodes = new Map(below(root).map((node) => [node.path, node]));

/** The folders that hold a node, outermost first, without the root. */
export const ancestorsOf = ({ parent }: Node): Node[] =>
  parent && parent !== root ? [...ancestorsOf(parent), parent] : [];

export const hasCycle = (node: Node): boolean => node.places.some((place) => data.files[place]?.cycle !== undefined);

const chains = leaves.map((leaf) => [...ancestorsOf(leaf), leaf]);

/** Every import, as a link between the two children of the innermost folder that holds both its files. */
export const siblingLinks = new Map<Node | undefined, Link<Node>[]>();
for (const link of linksOf(data.files, (from, to) => {
  const [a = [], b = []] = [chains[from], chains[to]];
  const depth = a.findIndex((node, at) => node !== b[at]);
  return [a[depth], b[depth]];
})) {
  if (!siblingLinks.get(link.from.parent)?.push(link)) siblingLinks.set(link.from.parent, [link]);
}

/** The imports that cross a node's border. Their far end is the first node on the way in that is not open. */
export function linksAround(node: Node, isOpen: (folder: Node) => boolean): Link<Node>[] {
  const inside = new Set(node.places);
  const endOf = (place: number) => (inside.has(place) ? node : chains[place]?.find((one) => one.file || !isOpen(one)));
  return linksOf(data.files, (from, to) =>
    inside.has(from) === inside.has(to) ? undefined : [endOf(from), endOf(to)],
  );
}
