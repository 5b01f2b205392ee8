// How much of the repo depends on each symbol.

import type { CodeSymbol } from "orchestration-kit";
import type { FileUses } from "../dependents/file-uses.ts";
import { WHOLE_MODULE } from "../map/barrels.ts";
import type { Owners, Section } from "./sections.ts";

const TEST_USER = 0.25;
/** Lets a small outline start where a reader would, though nothing imports an entry point. */
const ENTRY_POINT = 3;

/** The files that take each symbol, barrels seen through. A member never outranks its owner. */
export function scoresOf({ path, symbols, entry }: Section, owners: Owners, uses: FileUses): Map<CodeSymbol, number> {
  const users = new Map<string, Set<string>>();
  for (const { user, name, how } of uses.of(path)) {
    if (how === "uses") for (const key of [name, WHOLE_MODULE]) users.set(key, (users.get(key) ?? new Set()).add(user));
  }
  const weight = (name: string) =>
    [...(users.get(name) ?? [])].reduce((sum, user) => sum + (uses.isTest(user) ? TEST_USER : 1), 0);
  // Among symbols that nobody takes, those of a well-used file come first.
  const base =
    (entry ? ENTRY_POINT : 0.1 + weight(WHOLE_MODULE) / (weight(WHOLE_MODULE) + 10) / 2) *
    (uses.isTest(path) ? TEST_USER : 1);

  const scores = new Map<CodeSymbol, number>();
  const earlier = new Map<CodeSymbol, number>();
  for (const symbol of symbols) {
    const owner = owners.get(symbol);
    const exposure = symbol.export === "internal" ? 0.1 : 1;
    if (!owner) {
      scores.set(symbol, weight(symbol.name) + (symbol.export === "default" ? weight("default") : 0) + base * exposure);
      continue;
    }
    // Imports do not show which members are used. Each further one counts less, so that no type fills the outline.
    const place = (earlier.get(owner) ?? 0) + exposure;
    earlier.set(owner, place);
    scores.set(symbol, ((scores.get(owner) ?? 0) * exposure * (symbol.kind === "method" ? 1 : 0.5)) / (8 + 2 * place));
  }
  return scores;
}
