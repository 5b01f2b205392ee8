import type { CodeMap } from "orchestration-kit";

/**
 * The shortest way of at least one step from `start` to a node that `isEnd` accepts, with both ends. So where `start`
 * is itself an end, this finds a loop. `undefined` if there is no way.
 */
export function shortestPath<Node>(
  start: Node,
  successors: (node: Node) => Iterable<Node>,
  isEnd: (node: Node) => boolean,
): Node[] | undefined {
  // A map visits what is added to it during the loop, so it serves as the queue too.
  const ways = new Map<Node, Node[]>([[start, [start]]]);
  for (const [node, way] of ways) {
    for (const next of successors(node)) {
      if (isEnd(next)) return [...way, next];
      if (!ways.has(next)) ways.set(next, [...way, next]);
    }
  }
  return undefined;
}

/** The files that one imports in a way that can make a cycle. */
export const staticImports = (map: Pick<CodeMap, "file">, path: string): string[] =>
  map.file(path)?.imports.flatMap((edge) => (edge.kind === "static" ? edge.path : [])) ?? [];

/** The shortest chain of imports between two files of one of `map.cycles`. By default, the loop of its first file. */
export function chainInCycle(
  map: Pick<CodeMap, "file">,
  group: readonly string[],
  from = group[0] ?? "",
  to = from,
): string[] {
  const members = new Set(group);
  const within = (path: string) => staticImports(map, path).filter((next) => members.has(next));
  return shortestPath(from, within, (path) => path === to) ?? [];
}
