import { type CodeMap, type CommandContext, UserError } from "orchestration-kit";
import { expectTarget, type Located, qualifiedName, quoted } from "orchestration-kit/kits";
import { type Call, Calls, isType, keyOf } from "./calls.ts";
import { shortestChain } from "./chain.ts";
import { type Handover, handoversIn } from "./handovers.ts";

/** An interface with more implementations than this is a family of plugins. They are listed, and not entered. */
const MAX_ENTERED = 3;

export interface Step {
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
  steps: Step[];
  /** Only with `--to`: whether a chain was found, or the search gave up. */
  outcome?: "found" | "none" | "gave-up";
  /** Deeper calls were left out for the limit. */
  truncated: boolean;
  handovers: Handover[];
  /** Files on the way whose language cannot say what they call. */
  unsearched: string[];
}

interface Question {
  from: string;
  to: string | undefined;
  depth: number;
  limit: number;
}

interface Branch {
  call: Call;
  branches: Branch[];
}

export async function traceOf({ from, to, depth, limit }: Question, context: CommandContext): Promise<Trace> {
  const map = await context.project.map();
  const starts = withoutTests(await expectTarget(from, map, context));
  const calls = new Calls(
    map,
    starts.every(({ file }) => file.test),
  );
  if (to !== undefined) {
    const chain = await shortestChain(
      calls,
      starts.flatMap(withMembers),
      withoutTests(await expectTarget(to, map, context)).flatMap(withMembers),
    );
    const outcome = chain.calls.length > 0 ? "found" : chain.gaveUp ? "gave-up" : "none";
    // With no chain, the reader needs to know where the calls from the start hand over to listeners.
    const handovers =
      outcome === "found" ? [] : await handoversOf(map, (await grow(calls, starts, depth, limit)).entered);
    return {
      steps: chain.calls.map((call, at) => stepOf(map, call, at)),
      outcome,
      truncated: false,
      handovers,
      unsearched: [...calls.unread],
    };
  }
  if (new Set(starts.map(({ file }) => file)).size > MAX_ENTERED) {
    const some = starts.slice(0, 5).map(({ file, symbol }) => quoted(`${file.path}:${qualifiedName(symbol)}`));
    throw new UserError(
      `${starts.length} symbols are called ${quoted(from)}.`,
      `Name one, such as ${some.join(", ")}.`,
    );
  }
  const { roots, entered, truncated } = await grow(calls, starts.flatMap(withMembers), depth, limit);
  const flatten = ({ call, branches }: Branch, level: number): Step[] => [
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

const withoutTests = (targets: Located[]): Located[] =>
  targets.some(({ file }) => !file.test) ? targets.filter(({ file }) => !file.test) : targets;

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
async function grow(calls: Calls, starts: Located[], depth: number, limit: number) {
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
  const all = new Map<string, Handover>();
  for (const one of symbols.filter((symbol) => !isType(symbol))) {
    for (const handover of await handoversIn(map, one)) if (!all.has(handover.name)) all.set(handover.name, handover);
  }
  return [...all.values()];
}

function stepOf(map: CodeMap, { file, symbol, how, site }: Call, depth: number): Step {
  const { line, endLine, name, parent } = symbol;
  const text = site && (map.show(site.path).lines[site.line - 1]?.trim() ?? "").slice(0, 400);
  return { path: file.path, line, endLine, name, parent, depth, how, site: site && { ...site, text: text ?? "" } };
}
