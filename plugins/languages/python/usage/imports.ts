// Reads import statements.
import type { Term } from "orchestration-kit";
import { either, firstOf, memberOf } from "orchestration-kit/kits";
import type { StatementContext } from "./place.ts";

const moduleAt = (specifier: string): Term => ({ is: "module", specifier });

/** `import a.b.c` binds `a`, through which `a.b` and `a.b.c` can then be reached. */
export function readImport({ tokens, scope }: StatementContext, from: number): void {
  for (const [start, to] of tokens.split(",", [from, tokens.texts.length])) {
    const as = tokens.find("as", [start, to]);
    const parts = tokens.texts.slice(start, as < 0 ? to : as).filter((text) => text !== ".");
    const line = tokens.line(start);
    let value = moduleAt(parts.join("."));
    for (let length = parts.length - 1; as < 0 && length > 0; length--) {
      const members = [{ name: parts[length] ?? "", line, value, isAlias: true }];
      // The package's own file is so many folders up, or one more if the module is itself a package.
      const ups = [parts.length - length - 1, parts.length - length];
      const inits = ups.map(
        (up): Term => ({ is: "module", specifier: parts.join("."), beside: `${"../".repeat(up)}__init__.py` }),
      );
      value = either({ is: "shape", members, bases: [] }, ...inits);
    }
    scope.add({ name: as < 0 ? (parts[0] ?? "") : tokens.text(as + 1), line, value, isAlias: true });
  }
}

/** Returns the module, if all its names are taken. */
export function readFromImport({ tokens, builder, scope }: StatementContext, from: number): Term | undefined {
  const keyword = tokens.find("import", [from, tokens.texts.length]);
  if (keyword < 0) return undefined;
  const specifier = tokens.texts.slice(from, keyword).join("");
  const module = moduleAt(specifier);
  if (tokens.text(keyword + 1) === "*") return module;
  const list =
    tokens.text(keyword + 1) === "(" ? tokens.inside(keyword + 1) : ([keyword + 1, tokens.texts.length] as const);
  for (const [start, to] of tokens.split(",", list)) {
    const name = tokens.text(start);
    const as = tokens.text(to - 1);
    const line = tokens.line(start);
    // In `from a import b`, `b` is the module `a.b` if there is one.
    const term = firstOf(
      moduleAt(specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`),
      memberOf(module, name),
    );
    builder.use({ name, line, kind: "import", term, as });
    scope.add({ name: as, line, value: term, isAlias: true });
  }
  return undefined;
}
