// The hooks that a function calls.

import { dottedName, type NodePlace, offsetsOf, walkTree, withoutCasts } from "orchestration-kit/kits";
import type { CallExpression, Node } from "oxc-parser";

export const isHookName = (name: string): boolean => /^use[A-Z0-9]/.test(name);

/** Where a hook might be called. */
export const hookOffsets = (text: string): number[] => offsetsOf(text, /\buse(?:[A-Z0-9]|[(<])/g);

const STATE = /^use(?:State|Reducer|ActionState|Optimistic)$/;
const EFFECT = /^use\w*Effect$/;

/** In order of first use: `useState(email, busy)`, `useSession`, `useEffect[session, email]`. */
export function hooksOf(body: Node, offsets: readonly number[]): string[] {
  const calls: { call: CallExpression; name: string; place: NodePlace }[] = [];
  const visit = (place: NodePlace) => {
    const { node } = place;
    const name = node.type === "CallExpression" ? dottedName(node.callee)?.replace(/^React\./, "") : undefined;
    if (node.type !== "CallExpression" || !name) return;
    if (name === "use" || isHookName(name.slice(name.lastIndexOf(".") + 1))) calls.push({ call: node, name, place });
  };
  walkTree(body, visit, offsets);

  const hooks = new Map<string, Set<string>>();
  for (const { call, name, place } of calls.sort((a, b) => a.call.start - b.call.start)) {
    const label = EFFECT.test(name) ? name + dependencies(call.arguments[1]) : name;
    const names = hooks.get(label) ?? new Set();
    const context = name === "useContext" || name === "use" ? call.arguments[0] : undefined;
    const subject = STATE.test(name) ? stateName(place.up?.node) : context && dottedName(context);
    hooks.set(label, subject ? names.add(subject) : names);
  }
  return [...hooks].map(([label, names]) => (names.size > 0 ? `${label}(${[...names].join(", ")})` : label));
}

function stateName(user: Node | undefined): string | undefined {
  if (user?.type !== "VariableDeclarator") return undefined;
  const named = user.id.type === "ArrayPattern" ? user.id.elements.find(Boolean) : user.id;
  return named ? dottedName(named) : undefined;
}

/** Only names are shown, since anything else may hold a value. */
function dependencies(given: Node | undefined): string {
  if (!given) return "";
  const list = withoutCasts(given);
  if (list.type !== "ArrayExpression") return `[...${dottedName(list) ?? "…"}]`;
  const show = (node: Node | null) =>
    node?.type === "SpreadElement" ? `...${dottedName(node.argument) ?? "…"}` : (node && dottedName(node)) || "…";
  return `[${list.elements.map(show).join(", ")}]`;
}
