// Finds a way between rectangles with MSAGL's corridor router: a search through a triangulation of the free space.
// Its all-in-one `routeCorridorEdges` cuts corners through other boxes, so the steps are called one by one.
import {
  Cdt,
  findContainingTriangle,
  findSleeveAStar,
  funnelFromDiagonals,
  Point as MsaglPoint,
  Polyline,
  sleeveToDiagonals,
} from "@msagl/core";
import { overlap, type Point, type Rect } from "./geometry.ts";

/** How far from a rectangle a way turns. Under half of every gap in the layout, so that no two outlines touch. */
const CLEARANCE = 7;
/** How near to a rectangle any line may come. */
const MARGIN = 4;

export class Obstacles {
  readonly #rects: readonly Rect[];
  readonly #frame: Rect;
  #mesh: { cdt: Cdt; outlines: Map<Rect, Polyline> } | undefined;

  /** Every way stays within `frame`. */
  constructor(rects: readonly Rect[], frame: Rect) {
    this.#rects = rects;
    this.#frame = frame;
  }

  /** Whether a line through the points stays in the frame, and clear of every rectangle but `ends`. */
  allows(points: readonly Point[], ends: readonly Rect[]): boolean {
    const { x, y, width, height } = this.#frame;
    return points.every((point, at) => {
      if (Math.abs(point.x - x) > width / 2 - MARGIN || Math.abs(point.y - y) > height / 2 - MARGIN) return false;
      const next = points[at + 1];
      return !next || this.#rects.every((rect) => !overlap(point, next, rect, MARGIN) || ends.includes(rect));
    });
  }

  /** The corners of a short way from `start` to `end`, which lie within `ends`. */
  way(start: Point, end: Point, ends: readonly Rect[]): Point[] | undefined {
    if (this.allows([start, end], ends)) return [start, end];
    this.#mesh ??= this.#triangulate();
    const { cdt, outlines } = this.#mesh;
    const source = new MsaglPoint(start.x, start.y);
    const target = new MsaglPoint(end.x, end.y);
    const passable = new Set([this.#frame, ...ends].flatMap((rect) => outlines.get(rect) ?? []));
    const triangle = findContainingTriangle(cdt, source);
    const sleeve = triangle && findSleeveAStar(triangle, target, passable);
    if (!sleeve) return undefined;
    const corners: Point[] = funnelFromDiagonals(source, target, sleeveToDiagonals(sleeve));

    // The router also turns at the corners of the two ends, and of triangles that it had no need to visit.
    const kept = [start];
    for (const [at, corner] of corners.slice(1, -1).entries()) {
      if (!this.allows([kept.at(-1) ?? start, corners[at + 2] ?? end], ends)) kept.push(corner);
    }
    return [...kept, end];
  }

  #triangulate() {
    const outlines = new Map(this.#rects.map((rect) => [rect, outlineOf(rect, CLEARANCE)]));
    outlines.set(this.#frame, outlineOf(this.#frame, -1));
    const cdt = new Cdt([], [...outlines.values()], []);
    cdt.run();
    return { cdt, outlines };
  }
}

function outlineOf({ x, y, width, height }: Rect, margin: number): Polyline {
  const dx = width / 2 + margin;
  const dy = height / 2 + margin;
  return Polyline.mkClosedFromPoints([
    new MsaglPoint(x - dx, y - dy),
    new MsaglPoint(x - dx, y + dy),
    new MsaglPoint(x + dx, y + dy),
    new MsaglPoint(x + dx, y - dy),
  ]);
}
