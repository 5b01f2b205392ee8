// The shortest chain of calls between two symbols. It searches from both ends, since every symbol that it visits costs
// reading files, and one end usually fans out far less than the other.
import type { Located } from "../references/subject.ts";
import { type Call, type Calls, keyOf } from "./calls.ts";

/** Symbols to visit before giving up: several seconds' work, the first time. */
const MAX_VISITS = 1500;

/** The symbols reached from one end, each with its way from there. */
interface Side {
  ways: Map<string, Call[]>;
  frontier: Call[][];
  step(from: Located): Promise<Call[]>;
}

export interface Chain {
  /** Empty where none was found. */
  calls: Call[];
  /** The search ended at its limit, so there may be a chain after all. */
  gaveUp: boolean;
}

export async function shortestChain(calls: Calls, starts: Located[], ends: Located[]): Promise<Chain> {
  const forward = sideOf(starts, (from) => calls.from(from));
  const backward = sideOf(ends, (from) => calls.to(from));
  const same = [...forward.ways].find(([key]) => backward.ways.has(key));
  if (same) return { calls: same[1], gaveUp: false };

  let visits = 0;
  while (forward.frontier.length + backward.frontier.length > 0) {
    // The two directions do not see quite the same edges, so one goes on when the other has run out.
    const sides = [forward, backward].filter(({ frontier }) => frontier.length > 0);
    const [side = forward] = sides.sort((a, b) => a.frontier.length - b.frontier.length);
    const met: Call[][] = [];
    for (const way of side.frontier.splice(0)) {
      if (++visits > MAX_VISITS) return { calls: best(met), gaveUp: met.length === 0 };
      for (const next of await side.step(way.at(-1) as Call)) {
        const key = keyOf(next);
        if (side.ways.has(key)) continue;
        side.ways.set(key, [...way, next]);
        side.frontier.push([...way, next]);
        const first = forward.ways.get(key);
        const second = backward.ways.get(key);
        if (first && second) met.push(joined(first, second));
      }
    }
    if (met.length > 0) return { calls: best(met), gaveUp: false };
  }
  return { calls: [], gaveUp: false };
}

function sideOf(roots: Located[], step: Side["step"]): Side {
  const frontier = roots.map((root): Call[] => [{ ...root, how: "call" }]);
  return { ways: new Map(roots.map((root, at) => [keyOf(root), frontier[at] ?? []])), frontier, step };
}

/** On the way back each step has the site of the call that it makes. In a chain it has that of the call to it. */
function joined(forward: Call[], backward: Call[]): Call[] {
  const callees = backward
    .slice(0, -1)
    .map((callee, at) => ({ ...callee, how: backward[at + 1]?.how ?? "call", site: backward[at + 1]?.site }));
  return [...forward, ...callees.reverse()];
}

function best(chains: Call[][]): Call[] {
  const guesses = (chain: Call[]) => chain.filter(({ how }) => how === "guess").length;
  return chains.sort((a, b) => guesses(a) - guesses(b) || a.length - b.length)[0] ?? [];
}
