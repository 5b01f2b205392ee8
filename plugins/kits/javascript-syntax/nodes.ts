// Small questions about an ESTree.
import type { ArrowFunctionExpression, Class, Function as FunctionNode, Node } from "oxc-parser";
import { countBelow } from "../../../engine/text/line-finder.ts";

export type Callable = FunctionNode | ArrowFunctionExpression;

export const isCallable = (node: Node | null | undefined): node is Callable =>
  node?.type === "ArrowFunctionExpression" ||
  node?.type === "FunctionExpression" ||
  node?.type === "FunctionDeclaration" ||
  node?.type === "TSDeclareFunction";

export const isClass = (node: Node | null | undefined): node is Class =>
  node?.type === "ClassDeclaration" || node?.type === "ClassExpression";

/** The expression inside any casts. */
export function withoutCasts(node: Node): Node {
  let inner = node;
  while (
    inner.type === "TSAsExpression" ||
    inner.type === "TSSatisfiesExpression" ||
    inner.type === "TSNonNullExpression" ||
    inner.type === "TSTypeAssertion" ||
    inner.type === "TSInstantiationExpression" ||
    inner.type === "ChainExpression"
  ) {
    inner = inner.expression;
  }
  return inner;
}

/** `a.b.c`, for an expression that is no more than that. */
export function dottedName(node: Node): string | undefined {
  let rest = "";
  let inner = withoutCasts(node);
  for (; inner.type === "MemberExpression" && !inner.computed; inner = withoutCasts(inner.object)) {
    rest = `.${inner.property.name}${rest}`;
  }
  if (inner.type === "ThisExpression") return `this${rest}`;
  return inner.type === "Identifier" ? inner.name + rest : undefined;
}

export function stringValue(node: Node | null | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The name of a member, or of something imported or exported. */
export function keyName(key: Node, isComputed = false): string {
  if (isComputed) return `[${dottedName(key) ?? "…"}]`;
  if (key.type === "Identifier") return key.name;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return (key.type === "Literal" && String(key.value ?? key.raw)) || '""';
}

/** `Button` or `FAQ`, but not `LIMITS`. */
export const isTitleCase = (name: string): boolean => /^\p{Lu}/u.test(name) && !/^[A-Z\d_]{4,}$/.test(name);

/** A node with the way back to the root. */
export interface NodePlace {
  node: Node;
  up?: NodePlace;
}

/**
 * Visits nodes in no set order, without recursion. `visit` returns false to leave out a node's children. Given sorted
 * `offsets`, it enters only the nodes that hold one, so that a text search can spare it most of the tree.
 */
export function walkTree(root: Node, visit: (place: NodePlace) => unknown, offsets?: readonly number[]): void {
  const pending: NodePlace[] = [{ node: root }];
  const consider = (node: Node | null, up: NodePlace) => {
    if (node?.type && (!offsets || (offsets[countBelow(offsets, startOf(node))] ?? Infinity) < node.end)) {
      pending.push({ node, up });
    }
  };
  for (let place = pending.pop(); place; place = pending.pop()) {
    if (visit(place) === false) continue;
    const fields = place.node as unknown as Record<string, Node | (Node | null)[] | null>;
    for (const key in fields) {
      const child = fields[key];
      if (typeof child !== "object" || child === null) continue;
      if (Array.isArray(child)) for (const item of child) consider(item, place);
      else consider(child, place);
    }
  }
}

/** Decorators can stand outside the range of what they decorate. */
function startOf(node: Node): number {
  const inner = ("declaration" in node && node.declaration) || node;
  const decorator = "decorators" in inner ? inner.decorators?.[0] : undefined;
  return Math.min(node.start, decorator?.start ?? node.start);
}

export const offsetsOf = (text: string, pattern: RegExp): number[] =>
  Array.from(text.matchAll(pattern), ({ index }) => index);
