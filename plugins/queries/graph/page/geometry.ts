export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are of its middle. */
export interface Rect extends Point {
  width: number;
  height: number;
}

export const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The point that share of the way from `a` to `b`. */
export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** The shares of the way from `a` to `b` at which the line enters and leaves the rectangle with a margin round it. */
export function overlap(a: Point, b: Point, rect: Rect, margin: number): [enters: number, leaves: number] | undefined {
  const reachX = rect.width / 2 + margin;
  const reachY = rect.height / 2 + margin;
  // A line along an axis would divide by zero.
  const dx = b.x - a.x || 1e-9;
  const dy = b.y - a.y || 1e-9;
  const middleX = (rect.x - a.x) / dx;
  const middleY = (rect.y - a.y) / dy;
  const halfX = reachX / Math.abs(dx);
  const halfY = reachY / Math.abs(dy);
  const enters = Math.max(0, middleX - halfX, middleY - halfY);
  const leaves = Math.min(1, middleX + halfX, middleY + halfY);
  return enters < leaves ? [enters, leaves] : undefined;
}
