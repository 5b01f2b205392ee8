// Draws the open folders and the chosen node's imports.
import cytoscape, { type ElementDefinition } from "cytoscape";
import type { Link } from "../tree.ts";
import { arrowsIn, type Box, bendOf, boxesOf, labelOf, TITLE_HEIGHT } from "./layout.ts";
import { ancestorsOf, hasCycle, linksAround, type Node, nodes, root } from "./model.ts";
import { canvasStyle } from "./style.ts";

export interface Scene {
  open: Set<Node>;
  chosen: Node | undefined;
  /** Draws the arrows that others imply, too. */
  everyArrow: boolean;
}

const MARGIN = 44;
/** Labels cannot be read below this. */
const READABLE_ZOOM = 0.65;

export class Canvas {
  readonly #cy: cytoscape.Core;
  #boxes = new Map<Node, Box>();

  constructor(container: HTMLElement, onTap: (node: Node | undefined, isOnTitle: boolean) => void) {
    const cy = cytoscape({
      container,
      style: canvasStyle(),
      minZoom: 0.04,
      maxZoom: 2.5,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.#cy = cy;
    cy.on("tap", ({ target, position }) => {
      const box = target === cy ? undefined : this.#boxes.get(nodes.get(target.id()) ?? root);
      onTap(box?.node, box !== undefined && position.y < box.y - box.height / 2 + TITLE_HEIGHT);
    });
    cy.on("mouseover mouseout", "node", ({ type, target }) => {
      container.title = type === "mouseover" ? target.id() : "";
      container.style.cursor = type === "mouseover" && !target.hasClass("open") ? "pointer" : "";
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => cy.style(canvasStyle()));
  }

  draw({ open, chosen, everyArrow }: Scene): void {
    const isOpen = (folder: Node) => folder === root || open.has(folder);
    const boxes = boxesOf(root, isOpen);
    this.#keepInPlace(chosen, boxes);
    this.#boxes = new Map(boxes.map((box) => [box.node, box]));

    const around = chosen ? linksAround(chosen, isOpen) : [];
    const imports = new Set(around.filter(({ from }) => from === chosen).map(({ to }) => to));
    const dependents = new Set(around.filter(({ to }) => to === chosen).map(({ from }) => from));
    const isAside = (node: Node) => chosen !== undefined && node !== chosen && !ancestorsOf(node).includes(chosen);
    const toNode = ({ node, x, y, width, height, isOpen }: Box): ElementDefinition => ({
      data: { id: node.path, label: labelOf(node, isOpen), width, height, depth: 2 * ancestorsOf(node).length + 1 },
      position: { x, y },
      pannable: true,
      classes: named({
        folder: !node.file,
        open: isOpen,
        even: ancestorsOf(node).length % 2 === 1,
        cycle: hasCycle(node),
        chosen: node === chosen,
        imports: imports.has(node),
        dependents: dependents.has(node),
        faded: !isOpen && isAside(node) && !imports.has(node) && !dependents.has(node),
      }),
    });
    const arrows = boxes.flatMap((box) => (box.isOpen ? arrowsIn(box.node, everyArrow) : []));
    // An open folder is chosen to look inside it, where its own arrows would only be in the way.
    const shown = chosen && isOpen(chosen) ? [] : around;
    this.#cy.batch(() => {
      this.#cy.elements().remove();
      this.#cy.add([
        ...boxes.slice(1).map(toNode),
        ...arrows.map((link) =>
          this.#toEdge(link, { faded: isAside(link.from) || link.from === chosen, cycle: link.inCycle }),
        ),
        ...shown.map((link) => this.#toEdge(link, { imports: link.from === chosen, dependents: link.to === chosen })),
      ]);
    });
  }

  /** Brings a node into view: a folder whole, and a file with as much around it as leaves it readable. */
  show(node: Node): void {
    const [cy, box] = [this.#cy, this.#boxes.get(node)];
    if (!box) return;
    const zoomFor = ({ width, height }: Box) =>
      Math.min(1.1, (cy.width() - MARGIN) / width, (cy.height() - 2 * MARGIN) / height);
    const frames = [root, ...ancestorsOf(node)].flatMap((one) => this.#boxes.get(one) ?? []);
    const frame = frames.find((one) => zoomFor(one) >= READABLE_ZOOM) ?? box;
    const zoom = Math.min(zoomFor(frame), frame === box && node.file ? 0.8 : Infinity);
    const view = { zoom, pan: { x: cy.width() / 2 - frame.x * zoom, y: cy.height() / 2 - frame.y * zoom } };
    const isStill = node === root || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isStill) cy.stop().viewport(view);
    else cy.stop().animate(view, { duration: 250, easing: "ease-out" });
  }

  #toEdge({ from, to, count, isStatic }: Link<Node>, flags: Record<string, boolean>): ElementDefinition {
    const [start, end] = [this.#boxes.get(from), this.#boxes.get(to)];
    const bend = start && end ? bendOf(start, end) : 0;
    return {
      data: {
        source: from.path,
        target: to.path,
        width: 1 + Math.min(2, Math.log10(count)),
        bend,
        depth: 2 * ancestorsOf(from).length,
      },
      classes: named({ ...flags, weak: !isStatic, straight: bend === 0 }),
    };
  }

  /** Opening a folder shifts everything, and the eye needs one thing that stays. */
  #keepInPlace(node: Node | undefined, boxes: readonly Box[]): void {
    const [before, after] = [node && this.#boxes.get(node), boxes.find((box) => box.node === node)];
    const zoom = this.#cy.zoom();
    if (before && after) this.#cy.panBy({ x: (before.x - after.x) * zoom, y: (before.y - after.y) * zoom });
  }
}

const named = (flags: Record<string, boolean>): string[] => Object.keys(flags).filter((name) => flags[name]);
