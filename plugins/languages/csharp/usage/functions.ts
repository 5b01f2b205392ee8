// Reads what methods, constructors, delegates and local functions have in common.
import type { Term } from "orchestration-kit";
import { firstOf } from "orchestration-kit/kits";
import { awaited, readCall } from "./creations.ts";
import { type CSharpContext, find, inside } from "./reading.ts";
import { type Parameters, readConstraints, readParameters } from "./types.ts";

/**
 * From the parameters to the end of the body. Returns them, and the token after it all.
 * @param place The function's own, with its type parameters declared.
 */
export function readFunction(
  place: CSharpContext,
  open: number,
  to: number,
  returns: Term,
): Parameters & { end: number } {
  const { tokens, owner } = place;
  const parameters = readParameters(place, inside(tokens, open));
  parameters.term.returns = returns;
  let at = readConstraints(place, tokens.next(open), to);
  if (tokens.text(at) === ":" && owner) {
    readCall(place, tokens.text(at + 1) === "base" ? (owner.bases[0] ?? owner) : owner, at + 2);
    at = tokens.next(at + 2);
  }
  return { ...parameters, end: readBody(place, at, to, returns) };
}

/** `{ … }`, `=> …;` or `;`. Returns the token after it. */
export function readBody(outer: CSharpContext, at: number, to: number, returns: Term): number {
  const { tokens } = outer;
  const expected = firstOf(awaited(returns), returns);
  const place = { ...outer, returns: { found: [], expected } };
  if (tokens.text(at) === "{") {
    place.readStatements(place, inside(tokens, at));
    return tokens.next(at);
  }
  const end = find(tokens, [at, to], ";");
  if (tokens.text(at) === "=>") place.readExpression(place, [at + 1, end], expected);
  return end + 1;
}
