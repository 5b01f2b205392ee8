// Pans and zooms the drawing.
import { select } from "d3-selection";
import "d3-transition";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { clamp, type Point, type Rect } from "./geometry.ts";

export type View = ZoomTransform;

/** At this, a label is 11 pixels high. */
export const READABLE_ZOOM = 0.85;
const LARGEST_FIT = 1.1;
const MARGIN = 8;

export class Camera {
  readonly #svg: SVGSVGElement;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 2.5]).clickDistance(4);
  /** Where a move under way will end. */
  #goal: View | undefined;

  constructor(svg: SVGSVGElement, stage: SVGElement) {
    this.#svg = svg;
    this.#zoom.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent) this.#goal = undefined;
      stage.setAttribute("transform", String(transform));
    });
    // Any press stops a move, so the second click of a double click would leave the view half way.
    this.#zoom.on("end", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent && this.#goal && this.#goal !== transform) this.moveTo(this.#goal, true);
    });
    select(svg).call(this.#zoom).on("dblclick.zoom", null);
  }

  get view(): View {
    return this.#goal ?? zoomTransform(this.#svg);
  }

  moveTo(view: View, isAnimated = false): void {
    this.#goal = view;
    const svg = select(this.#svg).interrupt();
    if (!isAnimated || matchMedia("(prefers-reduced-motion: reduce)").matches) svg.call(this.#zoom.transform, view);
    else svg.transition().duration(250).call(this.#zoom.transform, view);
  }

  /** The zoom at which all of a rectangle can be seen. */
  zoomFor({ width, height }: Rect): number {
    const { clientWidth, clientHeight } = this.#svg;
    return Math.max(0.02, Math.min(LARGEST_FIT, (clientWidth - MARGIN) / width, (clientHeight - MARGIN) / height));
  }

  centredOn({ x, y }: Point, scale: number): View {
    const { clientWidth, clientHeight } = this.#svg;
    return zoomIdentity
      .translate(clientWidth / 2, clientHeight / 2)
      .scale(scale)
      .translate(-x, -y);
  }

  /** The middle of the view that is as near to `point` as can be without looking past the frame's edges. */
  within(frame: Rect, point: Point, scale: number): Point {
    const along = (axis: "x" | "y", size: number, room: number) => {
      const slack = Math.max(0, (size - (room - MARGIN) / scale) / 2);
      return frame[axis] + clamp(point[axis] - frame[axis], slack);
    };
    return { x: along("x", frame.width, this.#svg.clientWidth), y: along("y", frame.height, this.#svg.clientHeight) };
  }

  canSee(point: Point): boolean {
    const [x, y] = this.view.apply([point.x, point.y]);
    return x > 0 && y > 0 && x < this.#svg.clientWidth && y < this.#svg.clientHeight;
  }
}
