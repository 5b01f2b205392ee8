import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycles } from "../../core/pipeline/link/cycles.ts";

test("groups are exactly the nodes that reach each other", () => {
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 });
  const property = fc.property(graphs, (graph) => {
    const reach = graph.map((_, start) => {
      const seen = new Set([start]);
      for (const node of seen) for (const next of graph[node]) seen.add(next);
      return seen;
    });
    const groups = graph.map((_, a) => [...graph.keys()].filter((b) => reach[a].has(b) && reach[b].has(a)));
    expect(findCycles(graph)).toEqual(groups.filter((group, node) => group.length > 1 && group[0] === node));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a chain longer than the call stack is fine", () => {
  const ring = Array.from({ length: 100_000 }, (_, node) => [(node + 1) % 100_000]);
  expect(findCycles(ring).map((group) => group.length)).toEqual([100_000]);
});
