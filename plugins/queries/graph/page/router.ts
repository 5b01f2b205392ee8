// Gives each arrow of one layout a curve that touches no box but its two ends and the open folders that hold them.
import { between, clamp, distance, overlap, type Point, type Rect } from "./geometry.ts";
import { type Box, titleOf } from "./layout.ts";
import type { Node } from "./model.ts";
import { Obstacles } from "./obstacles.ts";

type Allows = (...points: Point[]) => boolean;

/** Each arrow keeps this far to its right, or the head of one would lie on the tail of its opposite. */
const SIDESTEP = 6;
/**
 * Arrows that turn at the same corner take these distances from it in turn, so that they can be told apart.
 * As on a road, one that turns right starts with an inner lane, so two opposite arrows do not cross.
 */
const LANES = { right: [4, 10, 0, 16, 7, 13], left: [14, 8, 18, 2, 11, 5] };
/** A turn is rounded by the first of these that keeps it clear of the boxes. */
const RADII = [80, 40, 20, 10];

export class Router {
  readonly #boxes: ReadonlyMap<Node, Box>;
  readonly #obstacles = new Map<string, Obstacles>();
  readonly #curves = new Map<string, string | undefined>();
  readonly #turnsAt = new Map<string, number>();

  constructor(boxes: ReadonlyMap<Node, Box>) {
    this.#boxes = boxes;
  }

  /** As the data of an SVG path. */
  curve(from: Node, to: Node): string | undefined {
    const key = `${from.path}\0${to.path}`;
    if (!this.#curves.has(key)) this.#curves.set(key, this.#route(from, to));
    return this.#curves.get(key);
  }

  #route(from: Node, to: Node): string | undefined {
    const start = this.#boxes.get(from);
    const end = this.#boxes.get(to);
    const obstacles = this.#obstaclesBetween(from, to);
    if (!start || !end || !obstacles) return undefined;
    const side = rightOf(start, end);
    const way = obstacles.way(anchorOf(start, end, side), anchorOf(end, start, side), [start, end]);
    const allows: Allows = (...points) => obstacles.allows(points, [start, end]);
    return way && rounded(trimmed(reaimed(this.#spread(way, allows), start, end, allows), start, end), allows);
  }

  /** An arrow stays in the innermost folder that holds both its ends, and enters only folders that hold one. */
  #obstaclesBetween(from: Node, to: Node): Obstacles | undefined {
    const key = [from.parent?.path, to.parent?.path].sort().join("\0");
    const known = this.#obstacles.get(key);
    if (known) return known;
    const a = this.#foldersAround(from);
    const b = this.#foldersAround(to);
    const frame = a.find((box) => b.includes(box));
    if (!frame) return undefined;
    const entered = [frame, ...a.slice(0, a.indexOf(frame)), ...b.slice(0, b.indexOf(frame))];
    const children = entered.flatMap(({ node }) => node.children.flatMap((child) => this.#boxes.get(child) ?? []));
    const titles = entered.filter((box) => this.#foldersAround(box.node).length > 0).map(titleOf);
    const obstacles = new Obstacles([...children.filter((box) => !entered.includes(box)), ...titles], frame);
    this.#obstacles.set(key, obstacles);
    return obstacles;
  }

  /** Innermost first. */
  #foldersAround({ parent }: Node): Box[] {
    const box = parent && this.#boxes.get(parent);
    return box ? [box, ...this.#foldersAround(box.node)] : [];
  }

  #spread(way: readonly Point[], allows: Allows): Point[] {
    const points = [...way];
    for (const [at, corner] of way.entries()) {
      const before = points[at - 1];
      const after = points[at + 1];
      if (!before || !after) continue;
      const right = rightOf(before, corner);
      const turn = right.x * (after.x - corner.x) + right.y * (after.y - corner.y) > 0 ? "right" : "left";
      const key = `${corner.x} ${corner.y} ${turn}`;
      const turns = this.#turnsAt.get(key) ?? 0;
      this.#turnsAt.set(key, turns + 1);
      const inside = between(towards(corner, before, 1), towards(corner, after, 1), 0.5);
      const lane = LANES[turn][turns % LANES[turn].length] ?? 0;
      const moves = [lane, lane / 3].map((length) => towards(corner, inside, -length));
      points[at] = moves.find((moved) => allows(before, moved, after)) ?? corner;
    }
    return points;
  }
}

const towards = (from: Point, to: Point, length: number) => between(from, to, length / (distance(from, to) || 1));

/** The sidestep of a line that runs from `from` to `to`. */
const rightOf = (from: Point, to: Point) => towards({ x: 0, y: 0 }, { x: from.y - to.y, y: to.x - from.x }, SIDESTEP);

/** A way that bends meets its boxes from another direction than the straight line that its ends were chosen for. */
function reaimed(way: readonly Point[], start: Box, end: Box, allows: Allows): readonly Point[] {
  const corners = way.slice(1, -1);
  const first = corners[0];
  const last = corners.at(-1);
  if (!first || !last) return way;
  const tail = anchorOf(start, first, rightOf(start, first));
  const head = anchorOf(end, last, rightOf(last, end));
  return [
    ...(allows(tail, first) ? [tail] : way.slice(0, 1)),
    ...corners,
    ...(allows(last, head) ? [head] : way.slice(-1)),
  ];
}

/** The point in a box that its arrow aims from or at. It leans to the other end, so that arrows fan out. */
function anchorOf(box: Box, other: Point, side: Point): Point {
  const lean = box.isOpen ? 0.9 : 0.15;
  return {
    x: box.x + side.x + clamp((other.x - box.x) * lean, Math.max(0, box.width / 2 - (box.isOpen ? 40 : 14))),
    y: box.y + side.y + clamp((other.y - box.y) * lean, Math.max(0, box.height / 2 - 16)),
  };
}

/** The part of a way from where it last leaves `start` to where it first enters `end`. */
function trimmed(way: readonly Point[], start: Rect, end: Rect): Point[] {
  const afterLeaving = (points: readonly Point[], rect: Rect) => {
    for (let at = points.length - 1; at > 0; at--) {
      const a = points[at - 1];
      const b = points[at];
      const shares = a && b && overlap(a, b, rect, 1);
      if (shares) return [between(a, b, shares[1]), ...points.slice(at)];
    }
    return [...points];
  };
  return afterLeaving(afterLeaving(way, start).reverse(), end).reverse();
}

function rounded(way: readonly Point[], allows: Allows): string {
  const text = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const steps = way.map((corner, at) => {
    const before = way[at - 1];
    const after = way[at + 1];
    if (!before) return `M${text(corner)}`;
    if (!after) return `L${text(corner)}`;
    for (const radius of RADII) {
      const near = (point: Point) => towards(corner, point, Math.min(radius, distance(corner, point) / 2));
      const first = near(before);
      const last = near(after);
      const onCurve = (share: number) => between(between(first, corner, share), between(corner, last, share), share);
      if (allows(...[0, 0.25, 0.5, 0.75, 1].map(onCurve))) return `L${text(first)}Q${text(corner)} ${text(last)}`;
    }
    return `L${text(corner)}`;
  });
  return steps.join("");
}
