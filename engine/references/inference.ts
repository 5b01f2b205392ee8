// Finds what a generic function's type parameters stand for in one call, by laying its parameters over the arguments.
import type { CallTerm, Term, TypeVariable } from "orchestration-kit";
import type { Evaluator } from "./evaluator.ts";
import {
  type Argument,
  type Context,
  collect,
  distinct,
  type FunctionValue,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

/**
 * The context in which to read the callee's parameters and its result.
 * @param asking An argument whose own type is being worked out from this, and so can tell nothing.
 */
export function inferArguments(
  evaluator: Evaluator,
  callee: FunctionValue,
  call: CallTerm,
  caller: Context,
  asking?: number,
): Context {
  const { term, context, receiver } = callee;
  const open = term.variables?.filter((variable) => !context.argumentFor(variable)) ?? [];
  if (open.length === 0) return context;
  const given = call.arguments.map(
    (one, at): Argument =>
      async () =>
        at === asking ? [] : evaluator.valuesOf(one, caller),
  );
  if (receiver) given.unshift(async () => receiver);

  const infer = async (variable: TypeVariable) => {
    for (const [at, parameter] of term.parameters.entries()) {
      const argument = given[at];
      if (!argument || !mentions(parameter, variable)) continue;
      const found = await match({ evaluator, variable, context }, parameter, await argument());
      if (found.some(({ is }) => is !== "unknown")) return found;
    }
    return UNKNOWN_VALUE;
  };
  return context.with(open.map((variable) => [variable, guarded(evaluator, () => infer(variable))]));
}

/** After `orders = list(orders)`, the type of the list's items is inferred from itself. That way adds nothing to it. */
function guarded({ budget }: Evaluator, infer: Argument): Argument {
  let isInProgress = false;
  return async () => {
    if (isInProgress) return [];
    isInProgress = true;
    const values = await budget.spend(UNKNOWN_VALUE, infer);
    isInProgress = false;
    return values;
  };
}

interface Search {
  evaluator: Evaluator;
  variable: TypeVariable;
  context: Context;
}

/** The part of `actual` that stands where `pattern` has the variable. */
async function match(search: Search, pattern: Term, actual: Value[]): Promise<Value[]> {
  const { evaluator, variable, context } = search;
  if (isVariable(pattern, variable)) return actual;
  const parts = partsOf(pattern).filter((part) => mentions(part, variable));
  if (pattern.is === "either") return collect(parts, (part) => match(search, part, actual));
  const values = await evaluator.plain(actual);
  if (pattern.is === "function") {
    const results = await collect(values, (value) =>
      value.is === "function" ? evaluator.valuesOf(value.term.returns, value.context) : [],
    );
    return match(search, pattern.returns, results);
  }
  if (pattern.is !== "generic") return [];

  const place = pattern.arguments.findIndex((part) => mentions(part, variable));
  const inner = pattern.arguments[place] as Term;
  const [expected] = await evaluator.valuesOf(pattern.of, context);
  // Most generic aliases, such as `Readonly<T>`, have the members of their argument.
  if (expected?.is === "alias") return match(search, inner, actual);
  const own = expected?.is === "shape" ? expected.term.variables?.[place] : undefined;
  const found = await collect(values, async (value) => {
    const lineage = value.is === "shape" ? (await evaluator.binder.lineageOf(value)).shapes : [];
    return (own && (await lineage.find(({ context }) => context.argumentFor(own))?.context.argumentFor(own)?.())) ?? [];
  });
  return match(search, inner, distinct(found));
}

const isVariable = (term: Term, variable: TypeVariable): boolean =>
  term === variable || (term.is === "name" && term.declarations?.[0]?.value === variable);

const mentions = (term: Term, variable: TypeVariable, depth = 0): boolean =>
  isVariable(term, variable) || (depth < 6 && partsOf(term).some((part) => mentions(part, variable, depth + 1)));

function partsOf(term: Term): readonly Term[] {
  if (term.is === "either") return term.of;
  if (term.is === "generic") return term.arguments;
  return term.is === "function" ? [term.returns] : [];
}
