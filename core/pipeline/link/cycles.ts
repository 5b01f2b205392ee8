/**
 * The groups of two or more nodes that all reach each other, sorted. Tarjan's algorithm, with a stack of its own,
 * since a chain of imports can be longer than the call stack allows.
 */
export function findCycles(successors: readonly (readonly number[] | undefined)[]): number[][] {
  const order = new Int32Array(successors.length);
  const lowest = new Int32Array(successors.length);
  const isOpen = new Uint8Array(successors.length);
  const open: number[] = [];
  const groups: number[][] = [];
  let count = 0;

  const enter = (node: number) => {
    order[node] = lowest[node] = ++count;
    isOpen[node] = 1;
    return { node, next: 0, depth: open.push(node) - 1 };
  };
  const lower = (node: number, value = Infinity) => {
    lowest[node] = Math.min(lowest[node] ?? 0, value);
  };

  for (let root = 0; root < successors.length; root++) {
    if (order[root] || !successors[root]?.length) continue;
    const path = [enter(root)];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const target = successors[step.node]?.[step.next++];
      if (target !== undefined) {
        if (!order[target]) path.push(enter(target));
        else if (isOpen[target]) lower(step.node, order[target]);
        continue;
      }
      path.pop();
      if (lowest[step.node] !== order[step.node]) {
        lower(path.at(-1)?.node ?? root, lowest[step.node]);
        continue;
      }
      const group = open.splice(step.depth);
      for (const node of group) isOpen[node] = 0;
      if (group.length > 1) groups.push(group.sort((a, b) => a - b));
    }
  }
  return groups.sort(([a = 0], [b = 0]) => a - b);
}
