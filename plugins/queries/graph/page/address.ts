// What the page is about is in its address: `#src/api.ts`, or `#?cycle=src/api.ts` for the cycle that file is in.
import { type Cycle, cycleOf } from "./cycles.ts";
import { leaves, type Node, nodes, root } from "./model.ts";

/** With none of these, it is the whole page. */
export interface Subject {
  node?: Node;
  cycle?: Cycle;
  /** A path in the address that the page does not hold. */
  missing?: string;
  /** The address asked for the cycle of `node`, which is in none. */
  lostCycle?: boolean;
}

/** No path's address starts so, since a `?` in a path is escaped. */
const CYCLE = "#?cycle=";

const escaped = (path: string) => encodeURIComponent(path).replaceAll("%2F", "/");
export const addressOf = ({ path }: Node): string => `#${escaped(path)}`;
export const addressOfCycle = ({ loop }: Cycle): string => CYCLE + escaped(loop[0]?.path ?? "");

export function subjectAt(address: string): Subject {
  const wantsCycle = address.startsWith(CYCLE);
  const path = unescaped(address.slice(wantsCycle ? CYCLE.length : 1)).replace(/^(?:\.?\/)+|\/+$/g, "");
  const cycle = wantsCycle ? cycleOf(leaves.find((leaf) => leaf.path === path)) : undefined;
  if (cycle) return { cycle };
  if (path === "" || `${root.path}/`.startsWith(`${path}/`)) return {};
  const node = nodeAt(path);
  return node ? { node, lostCycle: wantsCycle } : { missing: path };
}

/** A folder that holds only a folder is drawn as one with it, so its path leads to that. */
export const nodeAt = (path: string): Node | undefined =>
  nodes.get(path) ?? [...nodes.values()].find((node) => node.path.startsWith(`${path}/`));

/** An address typed by hand may hold a bare `%`. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
