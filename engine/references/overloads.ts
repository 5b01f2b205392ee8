// Tells overloads apart by the number of arguments. Their types are not compared.
import type { Declaration } from "orchestration-kit";
import type { Declared } from "./values.ts";

const arityOf = ({ value }: Declaration) => (value.is === "function" ? value.arity : undefined);

/** Whether a call with so many arguments can mean this overload. */
export function takes(declaration: Declaration, count: number | undefined): boolean {
  if (declaration.isField) return count === undefined || count < 0;
  const arity = arityOf(declaration);
  return count === undefined || !arity || (count >= arity[0] && count <= arity[1]);
}

/** Of overloads that all take a call: `Log(text)` is meant, and not `Log(format, params values)` with no values. */
export function closest(overloads: Declared[], count: number | undefined): Declared[] {
  const most = ({ declaration }: Declared) => arityOf(declaration)?.[1];
  const leavesEmpty = (one: Declared) => most(one) === Infinity && arityOf(one.declaration)?.[0] === count;
  const hasExactSibling = ({ owner }: Declared) =>
    overloads.some((other) => other.owner?.term === owner?.term && most(other) === count);
  return overloads.filter((one) => !(leavesEmpty(one) && hasExactSibling(one)));
}
