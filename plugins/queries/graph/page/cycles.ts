// Each cycle as a graph of its own. Among the folders, its files would be scattered between hundreds of others.
import { type Link, linksOf } from "../tree.ts";
import { baseName, data, files, leaves, type Node } from "./model.ts";

export interface Cycle {
  /** A folder that holds a copy of each of its files, and nothing else. */
  root: Node;
  /** The static imports among those. */
  links: Link<Node>[];
  /** One real loop, in order. Its last file imports its first. */
  loop: Node[];
}

function toCycle(loop: readonly string[], number: number): Cycle {
  const places = [...files.keys()].filter((place) => files[place]?.cycle === number);
  const members = places.flatMap((place) => leaves[place] ?? []);
  const root: Node = { path: "", name: "", children: [], places };
  const paths = members.map(({ path }) => path);
  root.children = members.map((leaf) => ({ ...leaf, parent: root, name: shortestName(leaf.path, paths) }));
  const copies = new Map(root.children.map((copy) => [copy.places[0], copy]));
  return {
    root,
    links: linksOf(files, (from, to) => (copies.has(from) ? [copies.get(from), copies.get(to)] : undefined)).filter(
      ({ inCycle }) => inCycle,
    ),
    loop: loop.slice(0, -1).flatMap((path) => root.children.find((copy) => copy.path === path) ?? []),
  };
}

/** The file's name, with as many of its folders as tell it from the others. */
function shortestName(path: string, paths: readonly string[]): string {
  const isShared = (end: string) => paths.some((other) => other !== path && `/${other}`.endsWith(`/${end}`));
  let name = baseName(path);
  while (name !== path && isShared(name)) name = `${baseName(path.slice(0, -name.length - 1))}/${name}`;
  return name;
}

const byNumber = data.loops.map((loop, at) => (loop.length > 0 ? toCycle(loop, at + 1) : undefined));

/** Largest first. */
export const cycles = byNumber.flatMap((one) => one ?? []).sort((a, b) => b.root.places.length - a.root.places.length);

export const cycleOf = (node: Node | undefined): Cycle | undefined => byNumber[(node?.file?.cycle ?? 0) - 1];
