// Adds the files' imports up into the links between boxes.
import { type GraphFile, type Link, linksOf } from "../tree.ts";
import { ancestorsOf, data, files, leaves, type Node } from "./model.ts";

export type IsOpen = (folder: Node) => boolean;

/** The files, by place, each with those of its imports that are to count. */
export type Importers = readonly GraphFile[];

const only = (isTest: boolean): Importers =>
  files.map((file) => (Boolean(file.isTest) === isTest ? file : { ...file, imports: [] }));
export const PRODUCT = only(false);
export const TESTS = only(true);

const chains = leaves.map((leaf) => [...ancestorsOf(leaf), leaf]);
const areOnPage = (...places: number[]) => places.every((place) => place < data.files.length);

/** The first node on the way to a file that is not open. */
const standIn = (place: number, isOpen: IsOpen) => chains[place]?.find((one) => one.file || !isOpen(one));

/** By folder, each import as a link between the two children of the innermost folder that holds both its files. */
export function siblingLinks(importers: Importers): Map<Node | undefined, Link<Node>[]> {
  const byFolder = new Map<Node | undefined, Link<Node>[]>();
  const links = linksOf(importers, (from, to) => {
    const [a = [], b = []] = [chains[from], chains[to]];
    const depth = a.findIndex((node, at) => node !== b[at]);
    return areOnPage(from, to) ? [a[depth], b[depth]] : undefined;
  });
  for (const link of links) if (!byFolder.get(link.from.parent)?.push(link)) byFolder.set(link.from.parent, [link]);
  return byFolder;
}

/** Every import on the page, between the files and closed folders that can be seen. */
export const everyLink = (importers: Importers, isOpen: IsOpen): Link<Node>[] =>
  linksOf(importers, (from, to) => (areOnPage(from, to) ? [standIn(from, isOpen), standIn(to, isOpen)] : undefined));

/** The imports that cross a node's border, with those whose far end is outside the page. */
export function linksAround(importers: Importers, node: Node, isOpen: IsOpen): Link<Node>[] {
  const inside = new Set(node.places);
  const endOf = (place: number) => (inside.has(place) ? node : standIn(place, isOpen));
  return linksOf(importers, (from, to) => (inside.has(from) === inside.has(to) ? undefined : [endOf(from), endOf(to)]));
}

/** The imports behind an arrow, from file to file. With `asOne`, the arrow itself. */
export function linksBetween(importers: Importers, source: Node, target: Node, asOne = false): Link<Node>[] {
  const sources = new Set(source.places);
  const targets = new Set(target.places);
  return linksOf(importers, (from, to) => {
    if (!sources.has(from) || !targets.has(to)) return undefined;
    return asOne ? [source, target] : [leaves[from], leaves[to]];
  });
}

/** The files that import one of a file's symbols, each with the barrel that it takes it from. */
export function takersOf({ file }: Node, symbol: string): { node: Node; barrel?: Node }[] {
  return (file?.takers[file.names.indexOf(symbol)] ?? []).flatMap(([place, barrel = -1]) => {
    const node = leaves[place];
    return node ? { node, barrel: leaves[barrel] } : [];
  });
}

/** The files as if each that takes the symbol imported its file directly, and nothing else were imported. */
export function importersOfSymbol(node: Node, symbol: string, withTests: boolean): Importers {
  const [target = 0] = node.places;
  const takers = new Set(takersOf(node, symbol).map((taker) => taker.node.file));
  return files.map((file) => {
    const isStatic = file.imports.find(([to]) => to === target)?.[1] ?? 1;
    return { ...file, imports: takers.has(file) && (withTests || !file.isTest) ? [[target, isStatic]] : [] };
  });
}
