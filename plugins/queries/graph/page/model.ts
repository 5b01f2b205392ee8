import type { PageData, PageFile } from "../page-data.ts";
import { type TreeNode, treeOf } from "../tree.ts";

export type Node = TreeNode<PageFile>;

export const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const tree = treeOf(data.files);
export const { root } = tree;

/** The files that the page names but does not hold. They are in no folder. */
export const outside = data.outside.map(
  (file, at): Node => ({ path: file.path, name: file.path, children: [], places: [data.files.length + at], file }),
);

/** By place. */
export const leaves = [...tree.leaves, ...outside];
export const files = leaves.flatMap(({ file }) => file ?? []);

const below = (node: Node): Node[] => node.children.flatMap((child) => [child, ...below(child)]);
export const nodes = new Map(below(root).map((node) => [node.path, node]));

export const isOutside = (node: Node): boolean => !nodes.has(node.path);
export const holdsOnlyTests = ({ places }: Node): boolean => places.every((place) => files[place]?.isTest);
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
for (const [from, { imports, isTest }] of files.entries()) {
  for (const [to] of isTest ? [] : imports) if (to !== from) importers[to] = (importers[to] ?? 0) + 1;
}
/** Tests are not counted. */
export const importerCount = (node: Node): number => (node.file ? (importers[node.places[0] ?? 0] ?? 0) : 0);
