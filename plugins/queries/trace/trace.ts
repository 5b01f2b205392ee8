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

/** Level by level, so that a limit costs the deepest calls and not the last ones. Each symbol is entered once. */
async function grow(calls: Calls, starts: Located[], depth: number, limit: number) {
  const roots = starts.map((start): Branch => ({ call: { ...start, how: "call" }, branches: [] }));
  const entered = new Map<string, Located>();
  let [level, count, truncated] = [roots, 0, false];
  for (let reached = 0; reached < depth; reached++) {
    const next: Branch[] = [];
    for (const branch of level) {
      if (entered.has(keyOf(branch.call))) continue;
      const found = await calls.from(branch.call);
      if (limit > 0 && reached > 0 && count + found.length > limit) {
        truncated = true;
        continue;
      }
      entered.set(keyOf(branch.call), branch.call);
      count += found.length;
      branch.branches = found.map((call) => ({ call, branches: [] }));
      const overrides = branch.branches.filter(({ call }) => call.how === "override");
      // An interface's method has no code, so its implementation is entered at the same level.
      if (overrides.length <= MAX_ENTERED) level.push(...overrides);
      next.push(...branch.branches.filter(({ call }) => call.how !== "override"));
    }
    level = next;
  }
  return { roots, entered: [...entered.values()], truncated };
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
  const text = site && (map.repo.read(site.path)?.split("\n")[site.line - 1]?.trim() ?? "").slice(0, 400);
  return { path: file.path, line, endLine, name, parent, depth, how, site: site && { ...site, text: text ?? "" } };
}
