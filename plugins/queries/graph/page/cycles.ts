// Each cycle as a graph of its own. Among the folders, its files would be scattered between hundreds of others.
import { type Link, linksOf } from "../tree.ts";
import { baseName, files, isOutside, leaves, type Node } from "./model.ts";

export interface Cycle {
  /** A folder that holds a copy of each of its files, and nothing else. */
  root: Node;
  /** The static imports among those. */
  links: Link<Node>[];
}

function toCycle(number: number): Cycle {
  const places = [...files.keys()].filter((place) => files[place]?.cycle === number);
  const members = places.flatMap((place) => leaves[place] ?? []).sort((a, b) => (a.path < b.path ? -1 : 1));
  const root: Node = { path: "", name: "", children: [], places };
  const paths = members.map(({ path }) => path);
  root.children = members.map((leaf) => ({ ...leaf, parent: root, name: shortestName(leaf.path, paths) }));
  const copies = new Map(root.children.map((copy) => [copy.places[0], copy]));
  const links = linksOf(files, (from, to) => (copies.has(from) ? [copies.get(from), copies.get(to)] : undefined));
  return { root, links: links.filter(({ inCycle }) => inCycle) };
}

/** The shortest loop that starts at one of a cycle's files. Its last file imports its first. */
export function loopFrom({ root, links }: Cycle, path: string): Node[] {
  const start = root.children.find((copy) => copy.path === path);
  const ways = new Map(start ? [[start, [start]]] : []);
  for (const [node, way] of ways) {
    for (const { to } of links.filter(({ from }) => from === node)) {
      if (to === start) return way;
      if (!ways.has(to)) ways.set(to, [...way, to]);
    }
  }
  return start ? [start] : [];
}

/** The file's name, with as many of its folders as tell it from the others. */
function shortestName(path: string, paths: readonly string[]): string {
  const isShared = (end: string) => paths.some((other) => other !== path && `/${other}`.endsWith(`/${end}`));
  let name = baseName(path);
  while (name !== path && isShared(name)) name = `${baseName(path.slice(0, -name.length - 1))}/${name}`;
  return name;
}

/** Of a cycle that has no file on the page, only some files are known. */
const numbers = new Set(leaves.flatMap((leaf) => (isOutside(leaf) ? [] : (leaf.file?.cycle ?? []))));
const byNumber = new Map(Array.from(numbers, (number) => [number, toCycle(number)]));

/** Largest first. */
export const cycles = [...byNumber.values()].sort((a, b) => b.root.places.length - a.root.places.length);

export const cycleOf = (node: Node | undefined): Cycle | undefined => byNumber.get(node?.file?.cycle ?? 0);
