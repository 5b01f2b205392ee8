import type { Shape, Term, TypeVariable } from "orchestration-kit";
import type { NameScope, UsageBuilder } from "orchestration-kit/kits";
import type { Span, Tokens } from "./tokens.ts";

/** A module, a class or a function, while its statements are being read. */
export interface Frame {
  builder: UsageBuilder;
  /** Annotations can hold expressions and expressions annotations. Passing this keeps the imports from being circular. */
  readExpression(place: StatementContext, span: Span): Term;
  scope: NameScope;
  /** The scope that a function declared here sees, which is never a class's. */
  closure: NameScope;
  /** The nearest class. */
  owner?: Shape;
  /** These statements are that class's body. */
  isClass?: boolean;
  /** The name of a method's first parameter. */
  self?: string;
  /** What the function returns. */
  results?: Term[];
  /** Names that it has declared `global` or `nonlocal`. */
  outerNames?: Set<string>;
  /** Gathers the type variables that a signature mentions. */
  variables?: Set<TypeVariable>;
}

/** One statement's tokens, in their frame. */
export interface StatementContext extends Frame {
  tokens: Tokens;
}
