// Lays out each open folder on its own, as a box in its parent. The general layouts of graph libraries take seconds
// on a few hundred linked files, and spread them too wide to read.
import type { Link } from "../tree.ts";
import { type Layers, toLayers } from "./layers.ts";
import { type Node, siblingLinks } from "./model.ts";

export interface Box {
  node: Node;
  /** Of its middle. */
  x: number;
  y: number;
  width: number;
  height: number;
  isOpen: boolean;
}

export const FONT = "system-ui, sans-serif";
export const TITLE_HEIGHT = 34;
const [PADDING, GAP, ROW_GAP, LAYER_GAP] = [20, 18, 12, 30];
const THIN = 420;
const MAX_LABEL = 44;
/** Up to this many arrows in a folder are all drawn. */
const FEW_LINKS = 24;

const ruler = document.createElement("canvas").getContext("2d");

export function labelOf(node: Node, isOpen: boolean): string {
  const name = node.name.length > MAX_LABEL ? `…${node.name.slice(1 - MAX_LABEL)}` : node.name;
  return node.file ? name : `${isOpen ? "▾" : "▸"} ${name}  ${node.places.length}`;
}

function widthOf(node: Node): number {
  if (ruler) ruler.font = `${node.file ? 400 : 600} 13px ${FONT}`;
  return (ruler?.measureText(labelOf(node, false)).width ?? 0) + 20;
}

const layered = new Map<Node, Layers<Node>>();

function layersOf(folder: Node): Layers<Node> {
  const layers = layered.get(folder) ?? toLayers(folder.children, siblingLinks.get(folder) ?? []);
  layered.set(folder, layers);
  return layers;
}

export function arrowsIn(folder: Node, wantsAll: boolean): Link<Node>[] {
  const all = siblingLinks.get(folder) ?? [];
  return wantsAll || all.length <= FEW_LINKS ? all : layersOf(folder).essential;
}

/** The node's own box comes first, at the origin, then those inside it. */
export function boxesOf(node: Node, isOpen: (folder: Node) => boolean): [Box, ...Box[]] {
  const own = {
    node,
    x: 0,
    y: 0,
    width: widthOf(node),
    height: node.file ? 24 : 32,
    isOpen: !node.file && isOpen(node),
  };
  if (!own.isOpen) return [own];

  const layers = layersOf(node).layers.map((layer) => layer.map((child) => boxesOf(child, isOpen)));
  const all = layers.flat();
  const area = all.reduce((sum, [box]) => sum + (box.width + GAP) * (box.height + LAYER_GAP), 0);
  const room = Math.max(1000, Math.sqrt(area * 2.4), ...all.map(([box]) => box.width));

  let [top, widest] = [0, 0];
  for (const [depth, layer] of layers.entries()) {
    for (const row of wrapped(layer, room)) {
      const width = row.reduce((sum, [box]) => sum + box.width + GAP, -GAP);
      const height = Math.max(...row.map(([box]) => box.height));
      // Thin layers zigzag, since in one column their arrows would all lie on each other.
      const shift = layers.length > 5 && width < THIN ? ((depth % 2) - 0.5) * (THIN - width) * 0.7 : 0;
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
  own.width = Math.max(own.width, widest + 2 * PADDING);
  own.height = TITLE_HEIGHT + top - LAYER_GAP + PADDING;
  const inner = all.flat();
  move(inner, 0, TITLE_HEIGHT - own.height / 2);
  return [own, ...inner];
}

/** Straight, an arrow that skips layers would run behind the nodes between, and seem to start at the last of them. */
export function bendOf(start: Box, end: Box): number {
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const gap = Math.abs(dy) - (start.height + end.height) / 2;
  if (gap < LAYER_GAP * 1.5) return 0;
  const bend = Math.min(160, 30 + gap / 3);
  // The library drops a curve whose control point falls inside either end.
  const clearance = Math.abs(dy) / 2 - (bend * Math.abs(dx)) / Math.hypot(dx, dy);
  if (clearance < Math.max(start.height, end.height) / 2 + 8) return 0;
  return start.x + end.x > 0 ? -bend : bend;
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
