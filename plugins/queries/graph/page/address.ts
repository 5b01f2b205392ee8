// What the page is about is in its address: `#src/api.ts`, `#src/api.ts?symbol=save`, the arrow `#src?to=lib`, or
// `#?cycle=src/api.ts` for the cycle that file is in. A `?` in a path is escaped.
import { type Cycle, cycleOf, loopFrom } from "./cycles.ts";
import { leaves, type Node, nodes, root } from "./model.ts";

/** With none of these, it is the whole page. */
export interface Subject {
  node?: Node;
  /** One of the names that `node` exports. */
  symbol?: string;
  arrow?: { from: Node; to: Node };
  /** With a loop that starts at the file in the address. */
  cycle?: Cycle & { loop: Node[] };
  /** A path in the address that the page does not hold. */
  missing?: string;
  /** The address asked for the cycle of `node`, which is in none. */
  lostCycle?: boolean;
}

const escaped = (path: string) => encodeURIComponent(path).replaceAll("%2F", "/");
export const addressOf = ({ path }: Node, symbol = ""): string =>
  `#${escaped(path)}${symbol && `?symbol=${escaped(symbol)}`}`;
export const addressOfArrow = (from: Node, to: Node): string => `${addressOf(from)}?to=${escaped(to.path)}`;
export const addressOfCycle = ({ path }: Node): string => `#?cycle=${escaped(path)}`;

export function subjectAt(address: string): Subject {
  const [, start = "", key, end = ""] = /^#?(.*?)(?:\?(cycle|symbol|to)=(.*))?$/s.exec(address) ?? [];
  const value = unescaped(end);
  const path = (key === "cycle" ? value : unescaped(start)).replace(/^(?:\.?\/)+|\/+$/g, "");
  const cycle = key === "cycle" ? cycleOf(knownAt(path)) : undefined;
  if (cycle) return { cycle: { ...cycle, loop: loopFrom(cycle, path) } };
  const from = knownAt(path);
  const to = key === "to" ? knownAt(value) : undefined;
  if (from && to && !from.places.some((place) => to.places.includes(place))) return { arrow: { from, to } };
  if (path === "" || `${root.path}/`.startsWith(`${path}/`)) return {};
  const node = nodeAt(path);
  if (!node) return { missing: path };
  const symbol = key === "symbol" && node.file?.names.includes(value) ? value : undefined;
  return { node, symbol, lostCycle: key === "cycle" };
}

/** On the page or outside it. */
const knownAt = (path: string): Node | undefined => nodes.get(path) ?? leaves.find((leaf) => leaf.path === path);

/** A folder that holds only a folder is drawn as one with it, so its path leads to that. */
export const nodeAt = (path: string): Node | undefined =>
  nodes.get(path) ??
  [...nodes.values()].find((node) => node.path.startsWith(`${path}/`) && path.length > (node.parent?.path.length ?? 0));

/** An address typed by hand may hold a bare `%`. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
