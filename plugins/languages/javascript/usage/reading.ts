// What the readers of statements, expressions and types share while they go through one file.
import type { Declaration, Shape, Term, UseKind } from "orchestration-kit";
import { lineFinder, type NameScope, UsageBuilder } from "orchestration-kit/kits";
import type { Node } from "oxc-parser";

/** Where in the file a node stands. */
export interface ScriptContext {
  scope: NameScope;
  /** The nearest function's scope, where `var` declares. */
  hoisted: NameScope;
  /** What `this` is. */
  self: Term;
  /** The nearest function's `return` values so far, and what they should be. */
  returns?: { found: Term[]; expected: Term | undefined };
  /** The class whose constructor this is, where assigning to `this.a` declares a member. */
  building?: Shape;
}

/** The three readers call each other, as the grammar does. They do it through this, so that no import is circular. */
export interface Readers {
  /** @param expected The type that the place of the expression calls for. */
  expression(
    reading: Reading,
    node: Node | null | undefined,
    place: ScriptContext,
    expected?: Term,
    kind?: UseKind,
  ): Term;
  statement(reading: Reading, node: Node | null | undefined, place: ScriptContext): void;
}

export class Reading extends UsageBuilder {
  readonly exports: Declaration[] = [];
  readonly passesOn: Term[] = [];
  /** What is assigned to `module.exports`. */
  readonly values: Term[] = [];
  readonly text: string;
  readonly #readers: Readers;
  readonly #lineAt: (offset: number) => number;

  constructor(text: string, readers: Readers) {
    super();
    this.text = text;
    this.#readers = readers;
    this.#lineAt = lineFinder(text);
  }

  lineOf(node: Pick<Node, "start">): number {
    return this.#lineAt(node.start);
  }

  expression(node: Node | null | undefined, place: ScriptContext, expected?: Term, kind?: UseKind): Term {
    return this.#readers.expression(this, node, place, expected, kind);
  }

  statement(node: Node | null | undefined, place: ScriptContext): void {
    this.#readers.statement(this, node, place);
  }

  /** A use of a bare name. */
  identifier(node: { name: string; start: number }, place: ScriptContext, kind: UseKind): Term {
    return this.name(place.scope, node.name, { line: this.lineOf(node), kind });
  }
}

/** The name of a property, where it is written out. */
export function plainKey(key: Node, isComputed: boolean): string | undefined {
  if (key.type === "Literal")
    return typeof key.value === "string" || typeof key.value === "number" ? String(key.value) : undefined;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !isComputed ? key.name : undefined;
}

/** The nodes directly below one, for the kinds that need no reader of their own. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const field of Object.values(node)) {
    if (Array.isArray(field)) {
      for (const item of field) if (item?.type) children.push(item);
    } else if (field?.type) children.push(field);
  }
  return children;
}
