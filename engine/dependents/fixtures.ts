// A test takes a pytest fixture by its name and imports nothing, so a change that is spread along imports ends there.

import { posix } from "node:path";
import type { CodeMap, MappedFile } from "orchestration-kit";
import { isWithin } from "../map/paths.ts";
import { linesHolding } from "../text/whole-word.ts";
import { holdersOf } from "../words/holders.ts";
import { canBeRun } from "./runnable.ts";
import type { Dependent } from "./spread.ts";

const DECORATED_AS_FIXTURE = /^@[\w.]*fixture\b[^@]*?^(?:async )?def (\w+)/gm;

/** The tests that name an affected fixture, and are not yet among the dependents. */
export function fixtureTakers(map: CodeMap, dependents: readonly Dependent[]): Dependent[] {
  const known = new Set(dependents.map(({ path }) => path));
  const takers: Dependent[] = [];
  for (const { path, names, distance } of dependents) {
    const helper = map.file(path);
    if (!helper?.test || canBeRun(helper, map)) continue;
    // Any other file of fixtures is loaded as a plugin, or by a `conftest.py` that may stand anywhere.
    const folder = /^(.*)\/conftest\.py$/.exec(path)?.[1] ?? "";
    const below = map.files.filter((file) => file.test && file.plugin === helper.plugin && isWithin(folder, file.path));
    for (const name of affectedIn(map, helper, names)) {
      for (const taker of holdersOf(below, name)) {
        if (known.has(taker.path) || !canBeRun(taker, map)) continue;
        known.add(taker.path);
        takers.push({ path: taker.path, distance: distance + 1, how: "may-use", test: true, on: path, names: [name] });
      }
    }
  }
  return takers;
}

/** A `conftest.py` runs before every test in its folder, through hooks and fixtures that none of them need name. */
export function testsSetUpBy(map: CodeMap, changed: readonly string[]): Dependent[] {
  return changed
    .filter((path) => posix.basename(path) === "conftest.py")
    .flatMap((on) =>
      map.files
        .filter(
          (file) =>
            file.path.endsWith(".py") && isWithin(on.replace(/\/?conftest\.py$/, ""), file.path) && canBeRun(file, map),
        )
        .map(({ path }): Dependent => ({ path, distance: 2, how: "may-use", test: true, on, names: [] })),
    );
}

/** The fixtures that hold one of the names, or that of another symbol of the file that does. */
function affectedIn(map: CodeMap, helper: MappedFile, taken: readonly string[]): string[] {
  const text = map.repo.read(helper.path) ?? "";
  const affected = new Set<string>();
  const pending = taken.map((name) => name.slice(name.lastIndexOf(".") + 1));
  for (const name of pending) {
    const lines = linesHolding(text, name);
    for (const symbol of helper.symbols) {
      if (symbol.parent || affected.has(symbol.name)) continue;
      if (!lines.some((line) => symbol.line <= line && line <= symbol.endLine)) continue;
      affected.add(symbol.name);
      pending.push(symbol.name);
    }
  }
  return [...text.matchAll(DECORATED_AS_FIXTURE)].map(([, name = ""]) => name).filter((name) => affected.has(name));
}
