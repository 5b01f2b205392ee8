// What the readers of types, expressions, statements and members share while they go through one file.
import type { NameTerm, Shape, Term, UseKind } from "orchestration-kit";
import { NameScope, type UsageBuilder } from "orchestration-kit/kits";
import type { Tokens } from "../extract/tokens.ts";

/** A run of tokens, from `from` up to `to`. */
export type Span = readonly [from: number, to: number];

/** What was read, and the token after it. */
export interface Read {
  value: Term;
  end: number;
}

export interface CSharpContext {
  tokens: Tokens;
  builder: UsageBuilder;
  /** The line of a token. */
  lineOf(at: number): number;
  /** The readers call each other, as the grammar does. These two are passed along so that no import is circular. */
  readExpression(place: CSharpContext, span: Span, expected?: Term): Term;
  readStatements(place: CSharpContext, span: Span): void;
  scope: NameScope;
  namespace: string;
  /** The nearest type. */
  owner?: Shape;
  /** The nearest function's `return` values so far, and what they should be. */
  returns?: { found: Term[]; expected: Term | undefined };
}

export const inBlock = (place: CSharpContext): CSharpContext => ({ ...place, scope: new NameScope(place.scope) });

/** The next token at the same depth, past any brackets or type arguments. */
export const after = (tokens: Tokens, at: number): number => Math.max(tokens.next(at), tokens.argumentsEnd(at));

/** What stands between a bracket and its partner. */
export const inside = (tokens: Tokens, open: number): Span => [open + 1, Math.max(open + 1, after(tokens, open) - 1)];

/** Where one of these tokens first stands outside any bracket, or else the end of the span. */
export function find(tokens: Tokens, [from, to]: Span, ...texts: string[]): number {
  let at = from;
  while (at < to && !texts.includes(tokens.text(at))) at = after(tokens, at);
  return Math.min(at, to);
}

/** The parts between commas. */
export function itemsOf(tokens: Tokens, [from, to]: Span): Span[] {
  const starts = tokens.items(from, to);
  return starts.map((start, at): Span => [start, (starts[at + 1] ?? to + 1) - 1]).filter(([start, end]) => start < end);
}

/** A use of a bare name, which may also be a member of an enclosing type. */
export function useName(place: CSharpContext, at: number, kind: UseKind): NameTerm {
  const term = place.builder.name(place.scope, place.tokens.name(at), { line: place.lineOf(at), kind });
  term.within = place.owner;
  return term;
}

export function declareLocal(place: CSharpContext, at: number, value: Term): void {
  place.scope.add({ name: place.tokens.name(at), line: place.lineOf(at), value });
}
