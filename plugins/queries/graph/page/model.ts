import type { PageData, PageFile } from "../page-data.ts";
import { type Link, linksOf, type TreeNode, treeOf } from "../tree.ts";

export type Node = TreeNode<PageFile>;

export const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const tree = treeOf(data.files);
export const { root } = tree;

/** The files that the page names but does not hold. They are in no folder. */
export const outside = data.outside.map((file, at): Node => {
  const whole = { ...file, names: [], packages: [], unresolved: [] };
  return { path: file.path, name: file.path, children: [], places: [data.files.length + at], file: whole };
});

/** By place. */
export const leaves = [...tree.leaves, ...outside];
export const files = leaves.flatMap(({ file }) => file ?? []);

const below = (node: Node): Node[] => node.children.flatMap((child) => [child, ...below(child)]);
export const nodes = new Map(below(root).map((node) => [node.path, node]));

export const isOutside = (node: Node): boolean => !nodes.has(node.path);
export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** A file's name without its last extension, in lower case. */
export const stemOf = (path: string): string =>
  baseName(path)
    .replace(/(?<=.)\.[^.]*$/, "")
    .toLowerCase();

/** The folders that hold a node, outermost first, without the root. */
export const ancestorsOf = ({ parent }: Node): Node[] =>
  parent?.parent && parent !== root ? [...ancestorsOf(parent), parent] : [];

export const hasCycle = (node: Node): boolean => node.places.some((place) => files[place]?.cycle !== undefined);

/** How many files a folder really has, where the page holds only some. */
export const partFolders = new Map(data.partFolders);

const importers = files.map(() => 0);
for (const [from, { imports }] of files.entries()) {
  for (const [to] of imports) if (to !== from) importers[to] = (importers[to] ?? 0) + 1;
}
export const importerCount = (node: Node): number => (node.file ? (importers[node.places[0] ?? 0] ?? 0) : 0);

const chains = leaves.map((leaf) => [...ancestorsOf(leaf), leaf]);
const isOnPage = (place: number) => place < data.files.length;

/** Every import, as a link between the two children of the innermost folder that holds both its files. */
export const siblingLinks = new Map<Node | undefined, Link<Node>[]>();
for (const link of linksOf(data.files, (from, to) => {
  const [a = [], b = []] = [chains[from], chains[to]];
  const depth = a.findIndex((node, at) => node !== b[at]);
  return isOnPage(to) ? [a[depth], b[depth]] : undefined;
})) {
  if (!siblingLinks.get(link.from.parent)?.push(link)) siblingLinks.set(link.from.parent, [link]);
}

export type IsOpen = (folder: Node) => boolean;

/** The first node on the way to a file that is not open. */
const standIn = (place: number, isOpen: IsOpen) => chains[place]?.find((one) => one.file || !isOpen(one));

/** Every import on the page, between the files and closed folders that can be seen. */
export function everyLink(isOpen: IsOpen): Link<Node>[] {
  return linksOf(data.files, (from, to) => (isOnPage(to) ? [standIn(from, isOpen), standIn(to, isOpen)] : undefined));
}

/** The imports that cross a node's border, with those whose far end is outside the page. */
export function linksAround(node: Node, isOpen: IsOpen): Link<Node>[] {
  const inside = new Set(node.places);
  const endOf = (place: number) => (inside.has(place) ? node : standIn(place, isOpen));
  return linksOf(files, (from, to) => (inside.has(from) === inside.has(to) ? undefined : [endOf(from), endOf(to)]));
}
