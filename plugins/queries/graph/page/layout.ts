// Places each open folder's children on their own, in a box within its parent. The general layouts of graph libraries
// spread a few hundred linked files too wide to read, and move everything whenever an arrow is added.
import type { Link } from "../tree.ts";
import type { Rect } from "./geometry.ts";
import { type Layers, toLayers } from "./layers.ts";
import type { IsOpen } from "./links.ts";
import { type Node, partFolders } from "./model.ts";

export interface Box extends Rect {
  node: Node;
  isOpen: boolean;
}

export interface LayoutOptions {
  isOpen: IsOpen;
  /** The links among a folder's children. */
  linksIn(folder: Node): readonly Link<Node>[];
  /** Of the screen. A narrow one gets short rows. */
  width: number;
}

export const TITLE_HEIGHT = 42;
/** Each leaves room for arrows to pass. */
const PADDING = 24;
const GAP = 28;
const ROW_GAP = 22;
const LAYER_GAP = 38;
/** The width that a folder's rows may fill on a wide screen. A folder of hundreds takes more. */
const WIDE = 1000;
/** The width that short rows zigzag across, and what each of the folder's links adds to it. */
const ZIGZAG = 420;
const ZIGZAG_PER_LINK = 3;
const MAX_LABEL = 44;

const ruler = document.createElement("canvas").getContext("2d");

export function labelOf(node: Node, isOpen: boolean): string {
  const name = node.name.length > MAX_LABEL ? `…${node.name.slice(1 - MAX_LABEL)}` : node.name;
  const size = partFolders.get(node.path);
  return node.file ? name : `${isOpen ? "▾" : "▸"} ${name}  ${node.places.length}${size ? ` of ${size}` : ""}`;
}

function widthOf(node: Node): number {
  if (ruler) ruler.font = `${node.file ? 400 : 600} 13px system-ui, sans-serif`;
  return Math.ceil(ruler?.measureText(labelOf(node, false)).width ?? 0) + 20;
}

/** Where an open folder's label stands. */
export function titleOf(box: Box): Rect {
  const width = widthOf(box.node) - 16;
  return { x: box.x - box.width / 2 + 14 + width / 2, y: box.y - box.height / 2 + 18, width, height: 14 };
}

/** By the list of links, since a folder has one with the imports by tests and one without. */
const layered = new WeakMap<readonly Link<Node>[], Layers<Node>>();

export function layersOf(folder: Node, links: readonly Link<Node>[]): Layers<Node> {
  const layers = layered.get(links) ?? toLayers(folder.children, links);
  layered.set(links, layers);
  return layers;
}

/** The node's own box comes first, at the origin, then those inside it. */
export function boxesOf(node: Node, options: LayoutOptions): [Box, ...Box[]] {
  const isOpen = !node.file && options.isOpen(node);
  const own = { node, x: 0, y: 0, width: widthOf(node), height: node.file ? 24 : 32, isOpen };
  if (!isOpen) return [own];

  const links = options.linksIn(node);
  const layers = layersOf(node, links).layers.map((layer) => layer.map((child) => boxesOf(child, options)));
  const all = layers.flat();
  const area = all.reduce((sum, [box]) => sum + (box.width + GAP) * (box.height + LAYER_GAP), 0);
  const screen = Math.min(WIDE, options.width - 2 * PADDING);
  const room = Math.max(screen, Math.sqrt(area * 2.4) * (screen / WIDE), ...all.map(([box]) => box.width));
  const thin = Math.min(ZIGZAG + ZIGZAG_PER_LINK * links.length, screen);

  let top = 0;
  let widest = 0;
  for (const [depth, layer] of layers.entries()) {
    for (const row of wrapped(layer, room)) {
      const width = row.reduce((sum, [box]) => sum + box.width + GAP, -GAP);
      const height = Math.max(...row.map(([box]) => box.height));
      // Thin layers zigzag, since in one column every arrow that skips a layer would have to go round it.
      const shift = layers.length > 2 && width < thin ? ((depth % 2) - 0.5) * (thin - width) * 0.7 : 0;
      let left = shift - width / 2;
      for (const boxes of row) {
        move(boxes, left + boxes[0].width / 2, top + height / 2);
        left += boxes[0].width + GAP;
      }
      widest = Math.max(widest, width + 2 * Math.abs(shift));
      top += height + ROW_GAP;
    }
    top += LAYER_GAP - ROW_GAP;
  }
  own.width = Math.max(own.width + PADDING, widest + 2 * PADDING);
  own.height = TITLE_HEIGHT + top - LAYER_GAP + PADDING;
  const inner = all.flat();
  move(inner, 0, TITLE_HEIGHT - own.height / 2);
  return [own, ...inner];
}

function move(boxes: readonly Box[], x: number, y: number): void {
  for (const box of boxes) Object.assign(box, { x: box.x + x, y: box.y + y });
}

function wrapped<Item extends [Box, ...Box[]]>(items: readonly Item[], room: number): Item[][] {
  const rows: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    if (used + item[0].width > room) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(item);
    used += item[0].width + GAP;
  }
  return rows;
}
