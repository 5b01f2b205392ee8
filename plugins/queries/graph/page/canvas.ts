// Draws a picture as SVG, and brings parts of it into view.
import { Camera, READABLE_ZOOM } from "./camera.ts";
import { type Box, boxesOf, titleOf } from "./layout.ts";
import { ancestorsOf, type Node } from "./model.ts";
import type { Picture } from "./picture.ts";
import { Router } from "./router.ts";
import { arrowHeads, arrowShape, boxShape, shape } from "./shapes.ts";

export interface CanvasEvents {
  /** `toggles` is false for a click on the floor of an open folder. No node means the background. */
  onPick(node: Node | undefined, toggles: boolean): void;
  /** With the paths of its ends. */
  onPickArrow(from: string, to: string): void;
  /** With the number of arrows that the picture has but does not show. */
  onDrawn(leftOut: number): void;
}

/** Arrows are routed for this many milliseconds at a time, so that thousands do not freeze the page. */
const SLICE = 40;
/** An arrow is too thin to hit, so these offsets in pixels around a click are tried too, the nearest first. */
const NEAR_CLICK = [0, 2, -2, 4, -4].flatMap((step) => [
  { x: step, y: 0 },
  { x: 0, y: step },
]);

function arrowNear(x: number, y: number): SVGElement | undefined {
  const found = NEAR_CLICK.map((offset) => document.elementFromPoint(x + offset.x, y + offset.y));
  return found.find((one): one is SVGElement => one?.matches(".arrow") === true);
}

export class Canvas {
  readonly camera: Camera;
  readonly #svg: SVGSVGElement;
  readonly #events: CanvasEvents;
  readonly #layers = { folders: shape("g", {}), arrows: shape("g", {}), boxes: shape("g", {}) };
  #boxes = new Map<Node, Box>();
  #shapes = new Map<Element, Box>();
  /** A router remembers its curves, so it is kept for as long as the boxes stay where they are. */
  #routes = { layout: "", router: new Router(this.#boxes) };
  #nextSlice: number | undefined;
  /** The path of the box that is pointed at or has the focus. */
  #lit: string | undefined;
  /** Whether the last view that was asked for is that of everything. */
  #isFitted = false;

  constructor(svg: SVGSVGElement, events: CanvasEvents) {
    const stage = shape("g", {}, ...Object.values(this.#layers));
    svg.append(shape("defs", {}, ...arrowHeads()), stage);
    this.#svg = svg;
    this.#events = events;
    this.camera = new Camera(svg, stage);

    svg.addEventListener("click", ({ target, detail, clientX, clientY }) => {
      // The second click of a double click would land on whatever the first has moved under the pointer.
      if (detail > 1) return;
      const box = this.#boxOf(target);
      const isOnFloor = !box || (box.isOpen && (target as Element).matches(".outline"));
      const { from, to } = (isOnFloor && arrowNear(clientX, clientY)?.dataset) || {};
      if (from !== undefined && to !== undefined) events.onPickArrow(from, to);
      else events.onPick(box?.node, !isOnFloor);
    });
    svg.addEventListener("keydown", (event) => {
      const box = this.#boxOf(event.target);
      if (!box || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      events.onPick(box.node, true);
    });
    // These are on the document, since Chromium makes a tab stop of any SVG element that listens for the focus.
    for (const type of ["pointerover", "focusin"]) document.addEventListener(type, ({ target }) => this.#light(target));
    document.addEventListener("keyup", ({ key, target }) => {
      const box = key === "Tab" ? this.#boxOf(target) : undefined;
      const label = box?.isOpen ? titleOf(box) : box;
      if (label && !this.camera.canSee(label)) this.camera.moveTo(this.camera.centredOn(label, this.camera.view.k));
    });
  }

  /** @param anchor Stays where it is on the screen: opening a folder shifts everything, and the eye needs one thing. */
  draw(picture: Picture, anchor?: Node): void {
    const focused = this.#boxOf(document.activeElement)?.node.path;
    const before = anchor && this.#boxes.get(anchor);
    const boxes = boxesOf(picture.root, { ...picture, width: innerWidth });
    this.#boxes = new Map(boxes.map((box) => [box.node, box]));
    const after = anchor && this.#boxes.get(anchor);
    if (before && after) this.camera.moveTo(this.camera.view.translate(before.x - after.x, before.y - after.y));

    this.#shapes = new Map(boxes.slice(1).map((box) => [boxShape(box, picture.marksOf(box.node)), box]));
    for (const layer of Object.values(this.#layers)) layer.replaceChildren();
    for (const [element, box] of this.#shapes) (box.isOpen ? this.#layers.folders : this.#layers.boxes).append(element);
    this.#lit = undefined;
    this.focus(focused);

    const layout = boxes.map(({ node, x, y }) => [node.path, x, y]).join();
    if (layout !== this.#routes.layout) this.#routes = { layout, router: new Router(this.#boxes) };
    this.#drawArrows(picture.arrows.toReversed(), picture.leftOut);
  }

  /** Brings a node into view, with as much around it as leaves the labels readable. By default, the whole picture. */
  show(node?: Node, isAnimated = true): void {
    const [whole] = this.#boxes.values();
    const box = node ? this.#boxes.get(node) : whole;
    if (!whole || !box) return;
    this.#isFitted = false;
    const { camera } = this;
    const frames = [whole, ...[...ancestorsOf(box.node), box.node].flatMap((one) => this.#boxes.get(one) ?? [])];
    const frame = frames.find((one) => one.isOpen && camera.zoomFor(one) >= READABLE_ZOOM);
    // A folder too large to be read whole is shown from its title. The root has none.
    const corner = { x: box === whole ? box.x : -Infinity, y: -Infinity };
    const top = box.isOpen ? camera.within(box, corner, READABLE_ZOOM) : box;
    const view = frame
      ? camera.centredOn(frame, camera.zoomFor(frame))
      : camera.centredOn(camera.within(whole, top, READABLE_ZOOM), READABLE_ZOOM);
    camera.moveTo(view, isAnimated);
  }

  /** Shows everything, however small. */
  fit(isAnimated = true): void {
    const [whole] = this.#boxes.values();
    this.#isFitted = true;
    if (whole) this.camera.moveTo(this.camera.centredOn(whole, this.camera.zoomFor(whole)), isAnimated);
  }

  /** For a drawing area that has changed its size. */
  refit(node: Node | undefined): void {
    if (this.#isFitted) this.fit(false);
    else this.show(node, false);
  }

  focus(path: string | undefined): void {
    const [element] = [...this.#shapes].find(([, box]) => box.node.path === path) ?? [];
    if (element instanceof SVGElement) element.focus({ preventScroll: true });
  }

  /** Takes arrows off the end of `waiting`. Each goes under those drawn before it. */
  #drawArrows(waiting: Picture["arrows"], leftOut: number): void {
    clearTimeout(this.#nextSlice);
    const deadline = performance.now() + SLICE;
    let missing = leftOut;
    for (let arrow = waiting.pop(); arrow; arrow = performance.now() < deadline ? waiting.pop() : undefined) {
      const { from, to } = arrow.link;
      const curve = this.#routes.router.curve(from, to);
      const marks = { ...arrow.marks, lit: this.#isLit(from.path, to.path) };
      if (curve) this.#layers.arrows.prepend(arrowShape(arrow.link, marks, curve));
      else missing++;
    }
    this.#svg.setAttribute("aria-busy", String(waiting.length > 0));
    this.#events.onDrawn(missing + waiting.length);
    if (waiting.length > 0) this.#nextSlice = setTimeout(() => this.#drawArrows(waiting, missing));
  }

  /** Picks out the arrows of the box that is pointed at, since those that share a gap cannot be followed by eye. */
  #light(target: EventTarget | null): void {
    const box = this.#boxOf(target);
    const path = box?.isOpen ? undefined : box?.node.path;
    if (path === this.#lit) return;
    this.#lit = path;
    for (const arrow of this.#layers.arrows.children) {
      arrow.classList.toggle("lit", this.#isLit(arrow.getAttribute("data-from"), arrow.getAttribute("data-to")));
    }
  }

  #isLit(from: string | null, to: string | null): boolean {
    return from === this.#lit || to === this.#lit;
  }

  #boxOf(target: EventTarget | null): Box | undefined {
    const element = target instanceof Element ? target.closest(".box") : null;
    return element ? this.#shapes.get(element) : undefined;
  }
}
