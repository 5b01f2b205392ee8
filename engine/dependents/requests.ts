// The tests that request a route. No import or reference leads from them to its handler: only the URL does.

import { type CodeMap, type MappedFile, remembered } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { holdersOf } from "../words/holders.ts";
import { canBeRun } from "./runnable.ts";

const routesByFile = new WeakMap<MappedFile, Located["symbol"][]>();

/** The routes that a symbol serves: itself, or those that stand on it as decorators or attributes. */
export const routesOf = ({ file, symbol }: Located): Located[] =>
  remembered(routesByFile, file, () => file.symbols.filter(({ kind }) => kind === "route"))
    .filter((one) => one.endLine === symbol.endLine && one.line <= symbol.line)
    .map((route) => ({ file, symbol: route }));

export interface Requested {
  route: Located;
  tests: MappedFile[];
  /** How many steps those tests are from the change. */
  distance: number;
}

/** The tests that write a route's URL, or use a helper's constant or function that does. */
export async function testsRequesting(map: CodeMap, route: Located): Promise<MappedFile[]> {
  const tests = map.files.filter(({ test }) => test);
  const found = (await References.of(map).to(route)).flatMap(({ file, line }) => {
    if (!file.test) return [];
    if (canBeRun(file, map)) return [file];
    const name = enclosingSymbol(file, line)?.name;
    return name ? holdersOf(tests, name) : [];
  });
  return [...new Set(found)].filter((file) => canBeRun(file, map));
}
