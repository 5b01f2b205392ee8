// Files and their imports as a tree of folders. The page uses it too, so it needs nothing of Node's.

export interface GraphFile {
  path: string;
  /** Places in the list of files, each with whether the import is static. */
  imports: [to: number, isStatic: 0 | 1][];
  /** The files of one cycle share a number, from 1. */
  cycle?: number;
  isTest?: boolean;
}

export interface TreeNode<File extends GraphFile = GraphFile> {
  path: string;
  /** What follows the parent's path. A folder that holds only a folder is merged with it. */
  name: string;
  parent?: TreeNode<File>;
  children: TreeNode<File>[];
  /** Absent on a folder. */
  file?: File;
  /** The places of all the files at or under it. */
  places: number[];
}

/** All the imports between two nodes. */
export interface Link<Node> {
  from: Node;
  to: Node;
  count: number;
  isStatic: boolean;
  inCycle: boolean;
  /** Only tests make these imports. */
  byTests: boolean;
}

export function treeOf<File extends GraphFile>(files: readonly File[]) {
  const top: TreeNode<File> = { path: "", name: "", children: [], places: [] };
  const byPath = new Map<string, TreeNode<File>>();
  const leaves = files.map((file, place) => {
    let node = top;
    top.places.push(place);
    for (const name of file.path.split("/")) {
      const path = node === top ? name : `${node.path}/${name}`;
      const child = byPath.get(path) ?? { path, name, parent: node, children: [], places: [] };
      if (!byPath.has(path)) node.children.push(child);
      byPath.set(path, child);
      child.places.push(place);
      node = child;
    }
    node.file = file;
    return node;
  });

  const merged = (node: TreeNode<File>): TreeNode<File> => {
    const [only, second] = node.children;
    if (only && !second && !only.file) {
      return merged(
        Object.assign(only, { parent: node.parent, name: node.name ? `${node.name}/${only.name}` : only.name }),
      );
    }
    node.children = node.children.map(merged);
    return node;
  };
  return { root: merged(top), leaves };
}

/** Adds up imports between the nodes that stand for their files. `ends` passes over an import by returning nothing. */
export function linksOf<Node>(
  files: readonly GraphFile[],
  ends: (from: number, to: number) => [Node | undefined, Node | undefined] | undefined,
): Link<Node>[] {
  const links = new Map<Node, Map<Node, Link<Node>>>();
  for (const [place, { imports, cycle, isTest = false }] of files.entries()) {
    for (const [target, isStatic] of imports) {
      const [from, to] = ends(place, target) ?? [];
      if (from === undefined || to === undefined || from === to) continue;
      const outgoing = links.get(from) ?? new Map<Node, Link<Node>>();
      const link = outgoing.get(to) ?? { from, to, count: 0, isStatic: false, inCycle: false, byTests: true };
      links.set(from, outgoing.set(to, link));
      link.count++;
      // Where the product makes any of the imports, its own decide how the link looks.
      if (isTest && !link.byTests) continue;
      if (link.byTests && !isTest) Object.assign(link, { byTests: false, isStatic: false, inCycle: false });
      link.isStatic ||= isStatic === 1;
      link.inCycle ||= isStatic === 1 && cycle !== undefined && cycle === files[target]?.cycle;
    }
  }
  return [...links.values()].flatMap((outgoing) => [...outgoing.values()]);
}
