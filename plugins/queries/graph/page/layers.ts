// Sorts one folder's children into layers, importers above what they import.
import type { Link } from "../tree.ts";

export interface Layers<Node> {
  /** Nodes with no link come last, in a layer of their own. */
  layers: Node[][];
  /** The links that a crowded folder still draws: see `withHeaviest` for those beyond the ones that no chain implies. */
  essential: Link<Node>[];
}

export function toLayers<Node>(nodes: readonly Node[], links: readonly Link<Node>[]): Layers<Node> {
  const order = downwards(links);
  const places = new Map(order.map((node, at) => [node, at]));
  const placeOf = (node: Node) => places.get(node) ?? 0;
  const outgoing = new Map(order.map((node) => [node, [] as Link<Node>[]]));
  for (const link of links) if (placeOf(link.from) < placeOf(link.to)) outgoing.get(link.from)?.push(link);

  const essential = links.filter(({ from, to, inCycle }) => inCycle && placeOf(from) > placeOf(to));
  const heights = new Map<Node, number>();
  const reach = new Map<Node, bigint>();
  for (const node of order.toReversed()) {
    let reached = 1n << BigInt(placeOf(node));
    let height = 0;
    for (const link of outgoing.get(node)?.sort((a, b) => placeOf(a.to) - placeOf(b.to)) ?? []) {
      if (!((reached >> BigInt(placeOf(link.to))) & 1n)) essential.push(link);
      reached |= reach.get(link.to) ?? 0n;
      height = Math.max(height, (heights.get(link.to) ?? 0) + 1);
    }
    reach.set(node, reached);
    heights.set(node, height);
  }

  const layers: Node[][] = Array.from({ length: Math.max(-1, ...heights.values()) + 1 }, () => []);
  for (const node of nodes) layers[heights.get(node) ?? -1]?.push(node);
  // From the bottom up, each node moves above the middle of what it imports, so that fewer arrows cross.
  const across = new Map<Node, number>();
  for (const layer of layers) {
    const middleOf = (node: Node) => {
      const below = outgoing.get(node) ?? [];
      return below.reduce((sum, { to }) => sum + (across.get(to) ?? 0), 0) / (below.length || 1);
    };
    layer.sort((a, b) => middleOf(a) - middleOf(b));
    for (const [at, node] of layer.entries()) across.set(node, (at + 0.5) / layer.length);
  }
  const alone = nodes.filter((node) => !places.has(node));
  return {
    layers: [...layers.reverse(), ...(alone.length > 0 ? [alone] : [])],
    essential: withHeaviest(essential, links, placeOf),
  };
}

/**
 * Adds the links without which the picture would mislead: each node's heaviest, since a chain of single imports may
 * imply one of hundreds, and of two opposite links the heavier, if it points upwards or the lighter is drawn.
 */
function withHeaviest<Node>(
  chosen: readonly Link<Node>[],
  links: readonly Link<Node>[],
  placeOf: (node: Node) => number,
): Link<Node>[] {
  const kept = new Set(chosen);
  const outgoing = new Map<Node, Map<Node, Link<Node>>>();
  for (const link of links) outgoing.set(link.from, (outgoing.get(link.from) ?? new Map()).set(link.to, link));
  for (const targets of outgoing.values()) {
    const heaviest = [...targets.values()].reduce((best, link) => (link.count > best.count ? link : best));
    if (heaviest.count > 1) kept.add(heaviest);
  }
  for (const link of links) {
    const opposite = outgoing.get(link.to)?.get(link.from);
    const isUpward = placeOf(link.from) > placeOf(link.to);
    if (isUpward && link.count > (opposite?.count ?? 0)) kept.add(link);
    if (opposite && kept.has(opposite) && link.count >= opposite.count) kept.add(link);
  }
  return [...kept];
}

/** An order in which few links point backwards, and none unless there is a loop: Eades, Lin and Smyth's heuristic. */
function downwards<Node>(links: readonly Link<Node>[]): Node[] {
  const left = new Map<Node, { gives: number; takes: number; links: Link<Node>[] }>();
  const entryOf = (node: Node) => left.get(node) ?? { gives: 0, takes: 0, links: [] };
  const tally = ({ from, to, count, isStatic }: Link<Node>, sign: number) => {
    const weight = sign * count * (isStatic ? 4 : 1);
    entryOf(from).takes += weight;
    entryOf(to).gives += weight;
  };
  for (const link of links) {
    for (const end of [link.from, link.to]) left.set(end, entryOf(end)).get(end)?.links.push(link);
    tally(link, 1);
  }

  const [head, tail]: [Node[], Node[]] = [[], []];
  const urgency = ({ gives, takes }: ReturnType<typeof entryOf>) => (gives && takes ? takes - gives : Infinity);
  while (left.size > 0) {
    const [node, entry] = [...left].reduce((best, one) => (urgency(one[1]) > urgency(best[1]) ? one : best));
    (entry.takes === 0 ? tail : head).push(node);
    left.delete(node);
    for (const link of entry.links) tally(link, -1);
  }
  return [...head, ...tail.reverse()];
}
