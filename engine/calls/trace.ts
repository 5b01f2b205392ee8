import type { CodeMap } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import type { Located } from "../references/subject.ts";
import { collect } from "../references/values.ts";
import { type Call, Calls, isType, keyOf } from "./calls.ts";
import { shortestChain } from "./chain.ts";
import { type Handover, handoversIn } from "./handovers.ts";

/** An interface with more implementations than this is a family of plugins. They are listed, and not entered. */
const MAX_ENTERED = 3;

export interface TraceStep {
  path: string;
  line: number;
  endLine: number;
  name: string;
  parent?: string;
  depth: number;
  how: Call["how"];
  /** The call that leads to it. */
  site?: { path: string; line: number; text: string };
}

export interface Trace {
  steps: TraceStep[];
  /** Only with `--to`: whether a chain was found, or the search gave up. */
  outcome?: "found" | "none" | "gave-up";
  /** Deeper calls were left out for the limit. */
  truncated: boolean;
  handovers: Handover[];
  /** Files on the way whose language cannot say what they call. */
  unsearched: string[];
}

export interface TraceLimits {
  /** Levels of calls. */
  depth: number;
  /** About how many calls to show, or 0 for all. */
  limit: number;
}

interface Branch {
  call: Call;
  branches: Branch[];
}

/** What some symbols call, as a tree in reading order. */
export async function callsOf(map: CodeMap, starts: Located[], limits: TraceLimits): Promise<Trace> {
  const calls = new Calls(map, starts);
  const { roots, entered, truncated } = await grow(calls, starts.flatMap(withMembers), limits);
  const flatten = ({ call, branches }: Branch, level: number): TraceStep[] => [
    stepOf(map, call, level),
    ...branches.flatMap((branch) => flatten(branch, level + 1)),
  ];
  return {
    steps: roots.flatMap((root) => flatten(root, 0)),
    truncated,
    handovers: await handoversOf(map, entered),
    unsearched: [...calls.unread],
  };
}

/** The shortest chain of calls from any of `starts` to any of `ends`. */
export async function chainOf(map: CodeMap, starts: Located[], ends: Located[], limits: TraceLimits): Promise<Trace> {
  const calls = new Calls(map, starts);
  const chain = await shortestChain(calls, starts.flatMap(withMembers), ends.flatMap(withMembers));
  const outcome = chain.calls.length > 0 ? "found" : chain.gaveUp ? "gave-up" : "none";
  // With no chain, the reader needs to know where the calls from the start hand over to listeners.
  const entered = outcome === "found" ? [] : (await grow(calls, starts, limits)).entered;
  return {
    steps: chain.calls.map((call, at) => stepOf(map, call, at)),
    outcome,
    truncated: false,
    handovers: await handoversOf(map, entered),
    unsearched: [...calls.unread],
  };
}

/** A type stands for its methods too. */
function withMembers(target: Located): Located[] {
  const { file, symbol: type } = target;
  const methods = isType(target)
    ? file.symbols.filter(({ parent, kind }) => parent === type.name && kind === "method")
    : [];
  return [target, ...methods.map((symbol) => ({ file, symbol }))];
}

/**
 * Enters the most particular calls first, so that a limit costs the insides of common helpers, and not the call that
 * does the work. Each symbol is shown once.
 */
async function grow(calls: Calls, starts: Located[], { depth, limit }: TraceLimits) {
  const roots = starts.map((start): Branch => ({ call: { ...start, how: "call" }, branches: [] }));
  const shown = new Set(starts.map(keyOf));
  const entered: Located[] = [];
  const pending = roots.map((branch) => ({ branch, level: 0, cost: 0 }));
  let truncated = false;
  for (let next = pending.shift(); next; next = pending.shift()) {
    const { branch, level, cost } = next;
    const found = (await calls.from(branch.call)).filter((call) => !shown.has(keyOf(call)));
    if (limit > 0 && level > 0 && shown.size + found.length > limit) {
      truncated = true;
      continue;
    }
    entered.push(branch.call);
    branch.branches = found.map((call) => ({ call, branches: [] }));
    const overrides = found.filter(({ how }) => how === "override").length;
    for (const inner of branch.branches) {
      const { call } = inner;
      shown.add(keyOf(call));
      // An interface's method has no code, so its implementation counts as the same level.
      if (call.how === "override" && overrides <= MAX_ENTERED) pending.push({ branch: inner, level, cost });
      else if (call.how !== "override" && level + 1 < depth)
        pending.push({ branch: inner, level: level + 1, cost: cost + calls.commonness(call) });
    }
    pending.sort((a, b) => a.cost - b.cost);
  }
  return { roots, entered, truncated };
}

async function handoversOf(map: CodeMap, symbols: Located[]): Promise<Handover[]> {
  const functions = symbols.filter((symbol) => !isType(symbol));
  return distinctBy(await collect(functions, (one) => handoversIn(map, one)), ({ name }) => name);
}

function stepOf(map: CodeMap, { file, symbol, how, site }: Call, depth: number): TraceStep {
  const { line, endLine, name, parent } = symbol;
  const text = site && (map.show(site.path).lines[site.line - 1]?.trim() ?? "").slice(0, 400);
  return { path: file.path, line, endLine, name, parent, depth, how, site: site && { ...site, text: text ?? "" } };
}
