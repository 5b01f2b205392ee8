// What the side panel says about a subject.
import type { Link } from "../tree.ts";
import { addressOf, addressOfArrow, addressOfCycle, nodeAt, type Subject } from "./address.ts";
import { type Cycle, cycleOf, cycles } from "./cycles.ts";
import { type Importers, linksAround, linksBetween, PRODUCT, TESTS, takersOf } from "./links.ts";
import { counted, element, heading, link, paragraph, row, section, word } from "./lists.ts";
import {
  ancestorsOf,
  baseName,
  data,
  files,
  holdsOnlyTests,
  importerCount,
  isOutside,
  leaves,
  type Node,
  nodes,
  outside,
  partFolders,
  root,
  stemOf,
} from "./model.ts";

export function about({ node, symbol, arrow, cycle, missing, lostCycle }: Subject): Element[] {
  if (cycle) return aboutCycle(cycle);
  if (arrow) return aboutArrow(arrow.from, arrow.to);
  if (missing !== undefined) return aboutMissing(missing);
  if (!node) return overview();
  if (symbol) return aboutSymbol(node, symbol);
  const isInNone = lostCycle && !node.file?.exemptAs;
  return aboutNode(node, isInNone ? [paragraph("It is in no cycle.")] : lostCycle ? exemptNote(node) : []);
}

const labelOf = ({ path, file }: Node): string => baseName(path) + (file ? "" : "/");

function overview(): Element[] {
  if (data.files.length === 0) return [paragraph("No file here is in a language that orch maps.")];
  return [
    ...(root.path ? [heading(`${root.path}/`), ...partNote(root)] : []),
    paragraph(
      "An arrow points at what is imported. ",
      "Click a folder to open it, its title to close it, a file to see its imports and importers, and an arrow to list what it stands for.",
    ),
    ...(outside.length > 0
      ? [paragraph("Files outside this page are listed here, but not drawn among its folders.")]
      : []),
    ...exemptNote(root),
    ...cycleList(cycles),
    ...mostImported(root),
    ...linkLists(root, (importers) => linksAround(importers, root, () => true)),
  ];
}

function exemptNote({ places }: Node): Element[] {
  const languages = [...new Set(places.flatMap((place) => files[place]?.exemptAs ?? []))].sort();
  if (languages.length === 0) return [];
  return [paragraph(`Cycles are not looked for in ${languages.join(", ")}, where files use each other freely.`)];
}

function aboutNode(node: Node, notes: Element[]): Element[] {
  const { file } = node;
  const own = ancestorsOf(node);
  // A folder's neighbours are given as the largest folders that do not hold it.
  const lists = linkLists(node, (importers) =>
    linksAround(importers, node, (folder) => file !== undefined || own.includes(folder)),
  );
  const crumbs = own.flatMap((folder) => [link(addressOf(folder), "", folder.name), "/"]);
  const ownCycles = new Set(node.places.map((place) => cycleOf(leaves[place])));
  const what = partFolders.has(node.path) ? "them" : "it";
  return [
    element("p", "crumbs", ...(root.path ? [`${root.path}/`] : []), ...crumbs),
    heading(node.name + (file ? "" : "/")),
    ...notes,
    ...partNote(node),
    ...(lists.length === 0 ? [paragraph(`No import was found between ${what} and the rest of the repo.`)] : []),
    ...lists,
    ...(file ? ownCycle(node) : cycleList(cycles.filter((cycle) => ownCycles.has(cycle)))),
    ...section("Unresolved", "cycle", file?.unresolved ?? [], word),
    ...section("Exports", "", file?.names ?? [], (name) => link(addressOf(node, name), "export", word(name))),
    ...section("Packages", "", file?.packages ?? [], word),
    ...(file ? [] : mostImported(node)),
  ];
}

function aboutSymbol(node: Node, symbol: string): Element[] {
  const takers = takersOf(node, symbol);
  const list = (title: string, some: typeof takers, isOpen = true) =>
    section(title, "dependents", some, (taker) => row(taker.node), isOpen);
  const tests = holdsOnlyTests(node) ? [] : takers.filter((taker) => holdsOnlyTests(taker.node));
  const through = (barrel: Node | undefined) => takers.filter((one) => one.barrel === barrel && !tests.includes(one));
  const barrels = new Set(takers.flatMap(({ barrel }) => barrel ?? []));
  return [
    element("p", "crumbs", link(addressOf(node), "", node.path)),
    heading(symbol),
    paragraph(
      takers.length > 0 ? "" : "No file was found to import it by name. ",
      word(`orch refs ${symbol}`),
      " lists each use.",
    ),
    ...list("Imported by", through(undefined)),
    ...[...barrels].flatMap((barrel) => list(`Imported through ${barrel.path}`, through(barrel))),
    ...list("Imported by tests", tests, false),
  ];
}

function aboutArrow(from: Node, to: Node): Element[] {
  const own = linksBetween(PRODUCT, from, to);
  const byTests = linksBetween(TESTS, from, to);
  const pair = (one: Link<Node>) => element("div", "pair", row(one.from), row(one.to, kindOf(one)));
  const end = (node: Node) => link(addressOf(node), "", node.path);
  return [
    element("p", "crumbs", end(from), " → ", end(to)),
    heading(`${labelOf(from)} → ${labelOf(to)}`),
    ...(own.length + byTests.length === 0 ? [paragraph("No import leads directly from the first to the second.")] : []),
    ...section("Imports", "imports", own, pair),
    ...section("Imports by tests", "imports", byTests, pair, own.length === 0),
  ];
}

const kindOf = ({ isStatic }: Link<Node>): string => (isStatic ? "" : "type or lazy");

function partNote({ path, places }: Node): Element[] {
  const size = partFolders.get(path);
  return size ? [paragraph(`This page holds ${places.length} of its ${size} files, and the lists are of those.`)] : [];
}

function aboutCycle({ root: { children }, loop }: NonNullable<Subject["cycle"]>): Element[] {
  const away = children.filter(isOutside).length;
  return [
    element(
      "p",
      "crumbs",
      link("#", "", "All files"),
      ...loop.slice(0, 1).flatMap((file) => [" · ", link(addressOf(file), "", file.name)]),
    ),
    heading(`A cycle of ${counted(children.length, "file")}`),
    paragraph(
      "Each reaches all the others through static imports. The bold arrows are the shortest loop through the chosen file.",
    ),
    ...(away > 0 ? [paragraph(`Outside this page: ${counted(away, "file")}.`)] : []),
    ...section("One loop", "cycle", loop, (file) => row(file)),
    ...(loop.length < children.length ? section("All its files", "cycle", children, row) : []),
  ];
}

function aboutMissing(path: string): Element[] {
  const top = [element("p", "crumbs", link("#", "", "All files")), heading(path)];
  const known = outside.find((node) => node.path === path);
  if (known) {
    const linksOfKnown = (importers: Importers) =>
      linksAround(importers, known, () => true).filter(({ from, to }) => !isOutside(from) || !isOutside(to));
    return [
      ...top,
      paragraph(
        "It is outside this page, so only its links with the page's files are listed. ",
        word("orch graph --html"),
        " draws the whole repo.",
      ),
      ...linkLists(known, linksOfKnown),
      ...ownCycle(known),
    ];
  }
  const within = outside.filter((node) => node.path.startsWith(`${path}/`));
  if (within.length > 0) {
    return [
      ...top,
      paragraph("It is outside this page, which names only these of its files."),
      ...section("Files", "", within, row),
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

/** Imports by tests have lists of their own, which start folded, unless the node itself is tests. */
function linkLists(node: Node, linksBy: (importers: Importers) => Link<Node>[]): Element[] {
  const farEnd = ({ from, to }: Link<Node>) => (from === node ? to : from);
  const draw = (one: Link<Node>) => {
    if (node.file || node === root) return row(farEnd(one), node.file ? kindOf(one) : String(one.count));
    return row(farEnd(one), String(one.count), addressOfArrow(one.from, one.to));
  };
  const lists = (importers: Importers, suffix: string) => {
    const sorted = linksBy(importers).sort(
      (a, b) => Number(isOutside(farEnd(a))) - Number(isOutside(farEnd(b))) || b.count - a.count,
    );
    const outgoing = sorted.filter(({ from }) => from === node);
    const incoming = sorted.filter(({ to }) => to === node);
    return [
      ...section(suffix ? `Imports by ${suffix}` : "Imports", "imports", outgoing, draw, !suffix),
      ...section(`Imported by ${suffix}`.trim(), "dependents", incoming, draw, !suffix),
    ];
  };
  return holdsOnlyTests(node) ? lists(files, "") : [...lists(PRODUCT, ""), ...lists(TESTS, "tests")];
}

const cycleRow = ({ root: { children } }: Cycle, file: Node) =>
  row(file, counted(children.length, "file"), addressOfCycle(file));

const cycleList = (list: readonly Cycle[]): Element[] =>
  section("Cycles", "cycle", list, (cycle) =>
    cycleRow(cycle, cycle.root.children.find((one) => !isOutside(one)) ?? cycle.root),
  );

const ownCycle = (file: Node): Element[] =>
  section("Its cycle", "cycle", [cycleOf(file) ?? []].flat(), (cycle) => cycleRow(cycle, file));

function mostImported(folder: Node): Element[] {
  const shared = folder.places.flatMap((place) => leaves[place] ?? []).filter((node) => importerCount(node) > 1);
  const best = shared.sort((a, b) => importerCount(b) - importerCount(a)).slice(0, 10);
  return section("Most imported", "", best, (node) => row(node, String(importerCount(node))));
}
