// The names that a file takes from elsewhere, from which a language whose imports name no file can find its edges.
import type { Declaration, Term, Usage } from "orchestration-kit";

const MAX_STEPS = 40;

/**
 * The names that lead to a term, with imports and typed variables spelled out. After `import a.B` and `B b`, that of
 * `b.c` is `a`, `B`, `c`. A module stands as its specifier, and a receiver of which the file tells nothing as "".
 */
export function pathOf(term: Term, followed: readonly Declaration[] = [], steps = 0): string[] {
  if (steps > MAX_STEPS) return [""];
  if (term.is === "module") return [term.specifier];
  if (term.is === "member") return [...pathOf(term.of, followed, steps + 1), term.name];
  if (term.is === "generic") return pathOf(term.of, followed, steps + 1);
  if (term.is !== "name") return [""];
  const declarations = term.declarations?.filter((one) => !followed.includes(one)) ?? [];
  const [first] = declarations;
  if (!first || declarations.some(({ value }) => value.is === "shape")) return [term.name];
  const next = declarations.find(({ isAlias }) => isAlias) ?? first;
  return pathOf(next.value, [...followed, next], steps + 1);
}

/** The path of each use, once, with spaces between its names. */
export function mentionsIn({ uses }: Usage): string[] {
  const paths = uses.map(({ term }) => pathOf(term));
  // Of what follows an unknown receiver, only the last name tells anything.
  const told = paths.map((path) => (path[0] === "" && path.length > 1 ? ["", path.at(-1)] : path).join(" "));
  return [...new Set(told)].filter(Boolean).sort();
}
