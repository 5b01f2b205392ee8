// What the side panel says about a subject or a search.
import type { Link } from "../tree.ts";
import { addressOf, addressOfCycle, nodeAt, type Subject } from "./address.ts";
import { type Cycle, cycleOf, cycles } from "./cycles.ts";
import { counted, element, heading, link, paragraph, row, section, word } from "./lists.ts";
import {
  ancestorsOf,
  data,
  importerCount,
  isOutside,
  leaves,
  linksAround,
  type Node,
  nodes,
  outside,
  partFolders,
  root,
  stemOf,
} from "./model.ts";
import { search } from "./search.ts";

export function about({ node, cycle, missing, lostCycle }: Subject): Element[] {
  if (cycle) return aboutCycle(cycle);
  if (missing !== undefined) return aboutMissing(missing);
  return node ? aboutNode(node, lostCycle ? [paragraph("It is in no cycle.")] : []) : overview();
}

export function results(query: string): Element[] {
  const hits = search(query);
  if (hits.length > 0) return section("Matches", "", hits, ({ node, symbol }) => row(node, symbol));
  return [
    paragraph("No path or exported name on this page matches. ", word("orch find"), " searches the code itself."),
  ];
}

function overview(): Element[] {
  if (data.files.length === 0) return [paragraph("No file here is in a language that orch maps.")];
  return [
    ...(root.path ? [heading(`${root.path}/`), ...partNote(root)] : []),
    paragraph(
      "An arrow points at what is imported. ",
      "Click a folder to open it, its title to close it, and a file to see its imports and importers.",
    ),
    ...(outside.length > 0
      ? [paragraph("Files outside this page are listed here, but not drawn among its folders.")]
      : []),
    ...cycleList(cycles),
    ...mostImported(root),
    ...linkLists(
      root,
      linksAround(root, () => true),
    ),
  ];
}

function aboutNode(node: Node, notes: Element[]): Element[] {
  const { file } = node;
  const own = ancestorsOf(node);
  // A folder's neighbours are given as the largest folders that do not hold it.
  const links = linksAround(node, (folder) => file !== undefined || own.includes(folder));
  const crumbs = own.flatMap((folder) => [link(addressOf(folder), "", folder.name), "/"]);
  const ownCycles = new Set(node.places.map((place) => cycleOf(leaves[place])));
  const what = partFolders.has(node.path) ? "them" : "it";
  return [
    element("p", "crumbs", ...(root.path ? [`${root.path}/`] : []), ...crumbs),
    heading(node.name + (file ? "" : "/")),
    ...notes,
    ...partNote(node),
    ...(links.length === 0 ? [paragraph(`No import was found between ${what} and the rest of the repo.`)] : []),
    ...linkLists(node, links),
    ...cycleList(
      cycles.filter((cycle) => ownCycles.has(cycle)),
      file && "Its cycle",
    ),
    ...section("Unresolved", "cycle", file?.unresolved ?? [], word),
    ...section("Exports", "", file?.names ?? [], word),
    ...section("Packages", "", file?.packages ?? [], word),
    ...(file ? [] : mostImported(node)),
  ];
}

function partNote({ path, places }: Node): Element[] {
  const size = partFolders.get(path);
  return size ? [paragraph(`This page holds ${places.length} of its ${size} files, and the lists are of those.`)] : [];
}

function aboutCycle({ root: { children }, loop }: Cycle): Element[] {
  const away = children.filter(isOutside).length;
  return [
    element("p", "crumbs", link("#", "", "All files")),
    heading(`A cycle of ${counted(children.length, "file")}`),
    paragraph("Each reaches all the others through static imports. The bold arrows are one loop."),
    ...(away > 0 ? [paragraph(`Outside this page: ${counted(away, "file")}.`)] : []),
    ...section("One loop", "cycle", loop, row),
    ...(loop.length < children.length ? section("All its files", "cycle", children, row) : []),
  ];
}

function aboutMissing(path: string): Element[] {
  const top = [element("p", "crumbs", link("#", "", "All files")), heading(path)];
  const known = outside.find((node) => node.path === path);
  if (known) {
    const links = linksAround(known, () => true).filter(({ from, to }) => !isOutside(from) || !isOutside(to));
    return [
      ...top,
      paragraph(
        "It is outside this page, so only its links with the page's files are listed. ",
        word("orch graph --html"),
        " draws the whole repo.",
      ),
      ...linkLists(known, links),
      ...cycleList([cycleOf(known) ?? []].flat(), "Its cycle"),
    ];
  }
  const alike = [...nodes.values()].filter((node) => stemOf(node.path) === stemOf(path));
  const folders = [...path.matchAll(/\//g)].flatMap(({ index }) => nodeAt(path.slice(0, index)) ?? []);
  return [
    ...top,
    paragraph(`It is not on this page, which holds ${data.state}. It may have been moved, deleted or left out.`),
    ...section("Same name", "", alike, row),
    ...section("Nearest folder", "", folders.filter(({ file }) => !file).slice(-1), row),
  ];
}

function linkLists(node: Node, links: readonly Link<Node>[]): Element[] {
  const farEnd = ({ from, to }: Link<Node>) => (from === node ? to : from);
  const sorted = links.toSorted(
    (a, b) => Number(isOutside(farEnd(a))) - Number(isOutside(farEnd(b))) || b.count - a.count,
  );
  const draw = (one: Link<Node>) => {
    const kind = one.isStatic ? "" : "type or lazy";
    return row(farEnd(one), node.file ? kind : String(one.count));
  };
  return [
    ...section(
      "Imports",
      "imports",
      sorted.filter(({ from }) => from === node),
      draw,
    ),
    ...section(
      "Imported by",
      "dependents",
      sorted.filter(({ to }) => to === node),
      draw,
    ),
  ];
}

function cycleList(list: readonly Cycle[], title = "Cycles"): Element[] {
  return section(title, "cycle", list, (cycle) =>
    row(cycle.loop[0] ?? cycle.root, counted(cycle.root.children.length, "file"), addressOfCycle(cycle)),
  );
}

function mostImported(folder: Node): Element[] {
  const files = folder.places.flatMap((place) => leaves[place] ?? []).filter((node) => importerCount(node) > 1);
  const best = files.sort((a, b) => importerCount(b) - importerCount(a)).slice(0, 10);
  return section("Most imported", "", best, (node) => row(node, String(importerCount(node))));
}
