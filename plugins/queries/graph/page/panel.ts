// The side panel. Whatever comes from the repo is appended as text.
import type { Link } from "../tree.ts";
import { ancestorsOf, data, hasCycle, leaves, linksAround, type Node, nodes, root, siblingLinks } from "./model.ts";

const PAGE_SIZE = 12;

export const addressOf = (node: Node): string => `#${encodeURIComponent(node.path).replaceAll("%2F", "/")}`;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Element | string)[]
) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const linkTo = (node: Node, className: string, ...children: (Element | string)[]) =>
  Object.assign(element("a", className, ...children), { href: addressOf(node), title: node.path });

function row(node: Node, note = ""): Element {
  const cut = node.path.lastIndexOf("/") + 1;
  const name = element("b", node.file && hasCycle(node) ? "cycle" : "", node.path.slice(cut) + (node.file ? "" : "/"));
  return linkTo(node, "row", name, element("i", "", node.path.slice(0, cut)), element("small", "", note));
}

/** A long list starts short, since thousands of rows would hide the next list. */
function section<Item>(
  title: string,
  className: string,
  items: readonly Item[],
  draw: (item: Item) => Element,
): Element[] {
  if (items.length === 0) return [];
  const shown = items.length > PAGE_SIZE * 1.5 ? PAGE_SIZE : items.length;
  const heading = element("summary", className, title, element("small", "", String(items.length)));
  const list = Object.assign(element("details", "", heading, ...items.slice(0, shown).map(draw)), { open: true });
  if (items.length > shown) {
    const more = element("button", "", `Show ${items.length - shown} more`);
    more.onclick = () => more.replaceWith(...items.slice(shown).map(draw));
    list.append(more);
  }
  return [list];
}

const word = (text: string) => element("code", "", text);

const importers = leaves.map(() => 0);
for (const { imports } of data.files) for (const [to] of imports) importers[to] = (importers[to] ?? 0) + 1;
const usersOf = (node: Node): number => (node.file ? (importers[node.places[0] ?? 0] ?? 0) : 0);

function mostImported(folder: Node): Element[] {
  const files = folder.places.flatMap((place) => leaves[place] ?? []).filter((node) => usersOf(node) > 1);
  const best = files.sort((a, b) => usersOf(b) - usersOf(a)).slice(0, 10);
  return section("Most imported", "", best, (node) => row(node, String(usersOf(node))));
}

export function overview(): Element[] {
  const cycles = data.loops.flatMap((loop, at) => {
    const members = leaves.filter(({ file }) => file?.cycle === at + 1);
    const first = nodes.get(loop[0] ?? "") ?? members[0];
    return first ? [{ first, size: members.length }] : [];
  });
  const hint =
    siblingLinks.size > 0
      ? "Importers stand above what they import, and a crowded folder shows only its main arrows. "
      : "";
  return [
    element(
      "p",
      "",
      `${hint}Click a folder to open it, its title to close it, and a file to see its imports and dependents.`,
    ),
    ...section(
      "Cycles",
      "cycle",
      cycles.sort((a, b) => b.size - a.size),
      ({ first, size }) => row(first, `${size} files`),
    ),
    ...mostImported(root),
  ];
}

export function details(node: Node): Element[] {
  const { file } = node;
  const own = ancestorsOf(node);
  // A folder's neighbours are given as the largest folders that do not hold it.
  const links = linksAround(node, (folder) => file !== undefined || own.includes(folder));
  links.sort((a, b) => b.count - a.count);
  const far = (link: Link<Node>) =>
    row(link.from === node ? link.to : link.from, file ? (link.isStatic ? "" : "type or lazy") : String(link.count));
  const loop = data.loops[(file?.cycle ?? 0) - 1]?.slice(0, -1) ?? [];
  const members = file?.cycle ? leaves.filter((leaf) => leaf.file?.cycle === file.cycle) : [];
  const crumbs = own.flatMap((folder) => [linkTo(folder, "", folder.name), "/"]);
  return [
    element("p", "crumbs", ...(root.path ? [`${root.path}/`] : []), ...crumbs),
    element("h2", "", node.name + (file ? "" : "/")),
    ...(links.length === 0 ? [element("p", "", "No import leads to it or from it.")] : []),
    ...section(
      "Imports",
      "imports",
      links.filter(({ from }) => from === node),
      far,
    ),
    ...section(
      "Imported by",
      "dependents",
      links.filter(({ to }) => to === node),
      far,
    ),
    ...(loop.length < members.length
      ? section(
          "A loop in its cycle",
          "cycle",
          loop.flatMap((path) => nodes.get(path) ?? []),
          (one) => row(one),
        )
      : []),
    ...section("Its cycle", "cycle", members, (one) => row(one)),
    ...section("Unresolved", "cycle", file?.unresolved ?? [], word),
    ...section("Exports", "", file?.names ?? [], word),
    ...section("Packages", "", file?.packages ?? [], word),
    ...(file ? [] : mostImported(node)),
  ];
}

/** Every word must be in the path, or in the path and one symbol. Whole names come first, then much-imported files. */
export function results(query: string): Element[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const closeness = (name: string) => {
    const bare = name.toLowerCase();
    return Math.max(
      ...words.map((one) =>
        bare === one || bare.startsWith(`${one}.`) ? 3 : bare.startsWith(one) ? 2 : +bare.includes(one),
      ),
    );
  };
  const hits = [...nodes.values()].flatMap((node) => {
    const path = node.path.toLowerCase();
    const missing = words.filter((one) => !path.includes(one));
    const own =
      missing.length === 0 ? [{ node, symbol: "", score: closeness(path.slice(path.lastIndexOf("/") + 1)) + 0.5 }] : [];
    const symbols = (node.file?.names ?? [])
      .filter((name) => missing.every((one) => name.toLowerCase().includes(one)))
      .map((symbol) => ({ node, symbol, score: closeness(symbol) }));
    return [...own, ...symbols].sort((a, b) => b.score - a.score).slice(0, 1);
  });
  hits.sort((a, b) => b.score - a.score || usersOf(b.node) - usersOf(a.node));
  return hits.length > 0
    ? section("Matches", "", hits, ({ node, symbol }) => row(node, symbol))
    : [element("p", "", "Nothing matches.")];
}
