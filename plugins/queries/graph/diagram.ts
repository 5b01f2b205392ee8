// Folds files into folders until the graph is small enough to read, and prints it as Mermaid or DOT.
import { printable } from "orchestration-kit";
import { count } from "orchestration-kit/kits";
import { type GraphFile, linksOf, type TreeNode, treeOf } from "./tree.ts";

export interface Diagram {
  /** A folder's path ends in a slash. */
  nodes: { path: string; label: string; files: number; inCycle: boolean }[];
  /** Between places in `nodes`. */
  edges: { from: number; to: number; imports: number; isStatic: boolean; inCycle: boolean }[];
  omitted: { nodes: number; edges: number };
  /** The imports by tests that are not drawn, since they would pass for those of a folder's other files. */
  testImports: number;
  truncated: boolean;
}

/** With the default limit, this stays under the 500 edges that Mermaid draws. */
const EDGES_PER_NODE = 5;

/** @param focus Paths that are never folded away. */
export function toDiagram(files: readonly GraphFile[], limit: number, focus: readonly string[]): Diagram {
  const { root, leaves } = treeOf(files);
  const pinned = leaves.filter(({ path }) => focus.includes(path));
  let shown = root.children;
  // Whatever holds most is opened first, if there is room for what it holds.
  const isPinned = (node: TreeNode) =>
    pinned.some(({ path }) => path === node.path || path.startsWith(`${node.path}/`));
  for (;;) {
    const fits = ({ children }: TreeNode) => shown.length - 1 + children.length <= limit;
    const closed = shown.filter(({ file }) => !file).sort((a, b) => b.places.length - a.places.length);
    const next = closed.find(isPinned) ?? closed.find(fits);
    if (!next) break;
    shown = shown.flatMap((node) => (node === next ? node.children : node));
  }

  const holders = new Map(shown.flatMap((node) => node.places.map((place) => [place, node])));
  const withProduct = new Set(shown.filter(({ places }) => places.some((place) => !files[place]?.isTest)));
  const isHidden = (place: number) => Boolean(files[place]?.isTest) && withProduct.has(holders.get(place) ?? root);
  const linksThat = (areHidden: boolean) =>
    linksOf(files, (from, to) => (isHidden(from) === areHidden ? [holders.get(from), holders.get(to)] : undefined));
  const links = linksThat(false).sort((a, b) => b.count - a.count);
  const testImports = linksThat(true).reduce((sum, link) => sum + link.count, 0);
  const weights = new Map<TreeNode, number>();
  for (const link of links)
    for (const end of [link.from, link.to]) weights.set(end, (weights.get(end) ?? 0) + link.count);
  const weightOf = (node: TreeNode) => (isPinned(node) ? Number.MAX_VALUE : (weights.get(node) ?? 0));
  const best = new Set(shown.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, limit));
  const places = new Map(shown.filter((node) => best.has(node)).map((node, at) => [node, at]));

  const edges = links
    .filter(({ from, to }) => best.has(from) && best.has(to))
    .sort((a, b) => Number(isPinned(b.from) || isPinned(b.to)) - Number(isPinned(a.from) || isPinned(a.to)))
    .slice(0, limit * EDGES_PER_NODE)
    .map(({ from, to, count: imports, isStatic, inCycle }) => {
      return { from: places.get(from) ?? 0, to: places.get(to) ?? 0, imports, isStatic, inCycle };
    })
    .sort((a, b) => a.from - b.from || a.to - b.to);
  const nodes = [...places.keys()].map((node) => {
    const path = node.file ? node.path : `${node.path}/`;
    const name = path.slice(root.path ? root.path.length + 1 : 0);
    const inCycle = node.places.some((place) => files[place]?.cycle !== undefined);
    return { path, label: node.file ? name : `${name} (${node.places.length})`, files: node.places.length, inCycle };
  });
  const omitted = { nodes: shown.length - nodes.length, edges: links.length - edges.length };
  return { nodes, edges, omitted, testImports, truncated: omitted.nodes + omitted.edges > 0 };
}

const RED = "#d1242f";

function notes({ nodes, omitted, testImports, truncated }: Diagram): string[] {
  const cut = `Cut: ${count(omitted.nodes, "node")} and ${count(omitted.edges, "edge")} are left out.`;
  const parts = [
    ...(nodes.some(isFolder) ? ["Some files are folded into folders."] : []),
    ...(testImports > 0 ? [`Not drawn: ${count(testImports, "import")} by tests in those.`] : []),
    ...(truncated ? [cut] : []),
  ];
  return parts.length > 0 ? [`${parts.join(" ")} Name a path, or raise --limit.`] : [];
}

const isFolder = ({ path }: { path: string }): boolean => path.endsWith("/");
/** A label is one line in both formats, so a line break in a file's name would end it early. */
const labelText = (text: string): string => printable(text.replace(/[\n\r\t\u2028\u2029]/g, "\uFFFD"));

export function toMermaid(diagram: Diagram): string {
  // Mermaid reads HTML, Markdown, icons and formulas in a label, so all but plain characters go as their codes.
  const text = (label: string) =>
    labelText(label).replace(
      /[^\p{L}\p{N}_ ./()-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=^\d+|www)[.)]|^[ -]/gu,
      (char) => `#${char.codePointAt(0)};`,
    );
  const inCycle = (list: readonly { inCycle: boolean }[]) => list.flatMap((one, at) => (one.inCycle ? at : []));
  const nodes = inCycle(diagram.nodes);
  const edges = inCycle(diagram.edges);
  const lines = [
    ...diagram.nodes.map((node, at) =>
      isFolder(node) ? `n${at}[["${text(node.label)}"]]` : `n${at}["${text(node.label)}"]`,
    ),
    ...diagram.edges.map(
      ({ from, to, imports, isStatic }) =>
        `n${from} ${isStatic ? "-->" : "-.->"}${imports > 1 ? `|${imports}|` : ""} n${to}`,
    ),
    ...(nodes.length > 0 ? [`classDef cycle stroke:${RED}`, `class ${nodes.map((at) => `n${at}`).join()} cycle`] : []),
    ...(edges.length > 0 ? [`linkStyle ${edges.join()} stroke:${RED},stroke-width:2px`] : []),
    ...notes(diagram).map((note) => `%% ${note}`),
  ];
  return ["flowchart LR", ...lines].join("\n  ");
}

export function toDot(diagram: Diagram): string {
  const text = (label: string) => `"${labelText(label).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
  const list = (...attributes: (string | false)[]) =>
    attributes.some(Boolean) ? ` [${attributes.filter(Boolean).join(", ")}]` : "";
  const lines = [
    "rankdir=LR",
    'node [shape=box, fontname="sans-serif"]',
    ...diagram.nodes.map(
      (node, at) =>
        `n${at}${list(`label=${text(node.label)}`, isFolder(node) && "shape=folder", node.inCycle && `color="${RED}"`)}`,
    ),
    ...diagram.edges.map(
      ({ from, to, imports, isStatic, inCycle }) =>
        `n${from} -> n${to}${list(imports > 1 && `label=${imports}`, !isStatic && "style=dashed", inCycle && `color="${RED}"`)}`,
    ),
    ...notes(diagram).map((note) => `// ${note}`),
  ];
  return `${["digraph imports {", ...lines].join("\n  ")}\n}`;
}
