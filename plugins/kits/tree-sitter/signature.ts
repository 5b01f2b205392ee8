// Turns a declaration into one line with no body, value or comment in it.
import type { SyntaxNode } from "./grammar.ts";

export interface Span {
  startIndex: number;
  endIndex: number;
}

/** A part of the source, and what to print in its place. */
export interface Cut extends Span {
  text: string;
}

const MAX_LENGTH = 4000;

/** A span of the source on one line, with the cuts made. A cut inside another has no effect. */
export function spliced(source: string, { startIndex, endIndex }: Span, cuts: readonly Cut[] = []): string {
  let result = "";
  let at = startIndex;
  for (const cut of cuts.toSorted((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)) {
    if (cut.startIndex < at || cut.startIndex >= endIndex) continue;
    result += source.slice(at, cut.startIndex) + cut.text;
    at = cut.endIndex;
  }
  return (result + source.slice(at, endIndex))
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(/(?<=[([]) |,? (?=[)\]])/g, "")
    .trim();
}

export interface SignatureRules {
  /** What to print in place of a node, by its id. */
  replacements: ReadonlyMap<number, string>;
  /** Whether what follows the declaration's own `=` is a type, and so no secret. */
  isAlias: boolean;
}

/** Leaves out comments and `body` fields, and prints whatever follows a `=` as `…`. */
export function signatureOf(source: string, declaration: SyntaxNode, { replacements, isAlias }: SignatureRules) {
  const { startIndex } = declaration;
  const endIndex = declaration.childForFieldName("body")?.startIndex ?? declaration.endIndex;
  const cuts: Cut[] = [];
  const cursor = declaration.walk();
  let isValue = false;
  let isMore = cursor.gotoFirstChild();
  for (let depth = 1; isMore && cursor.startIndex < endIndex; ) {
    const node = cursor.currentNode;
    if (node.startIndex > startIndex + MAX_LENGTH) {
      cuts.push({ startIndex: node.startIndex, endIndex, text: "…" });
      break;
    }
    const isOmitted = node.isExtra || cursor.currentFieldName === "body";
    const text = replacements.get(node.id) ?? (isOmitted ? " " : isValue ? "…" : undefined);
    if (!node.isExtra) isValue = (node.type === "=" || node.type === ":=") && !(isAlias && depth === 1);
    if (text !== undefined) cuts.push({ startIndex: node.startIndex, endIndex: node.endIndex, text });
    else if (cursor.gotoFirstChild()) {
      depth++;
      continue;
    }
    while (isMore && !cursor.gotoNextSibling()) isMore = cursor.gotoParent() && --depth > 0;
  }
  cursor.delete();
  return spliced(source, { startIndex, endIndex }, cuts);
}
