// The tests nearest to some code, found from edges and words alone, since a hook has no time to follow references.
import type { CodeMap } from "orchestration-kit";
import { shortlistOf } from "../dependents/shortlist.ts";
import type { Dependent } from "../dependents/spread.ts";
import { rankTests } from "../dependents/tests.ts";
import { testSyntaxOf } from "../ecosystems/table.ts";
import type { Located } from "../references/subject.ts";
import type { HeldLines } from "../session/holdings.ts";
import { lineFinder } from "../text/line-finder.ts";
import { largestStatement } from "./blocks.ts";

/** Best first. */
export function nearestTests(
  map: CodeMap,
  paths: string[],
  symbols: readonly Located[],
  identifiers?: string[],
): string[] {
  const dependents = paths.flatMap((on) => {
    const file = map.file(on);
    const direct = file ? file.importedBy.map(({ path }) => path) : [];
    // A test often comes at a file through the one that uses it.
    const further = direct.flatMap((path) =>
      map.file(path)?.test ? [] : map.importersOf(path).map((edge) => edge.path),
    );
    const at =
      (distance: number) =>
      (path: string): Dependent => ({ path, distance, how: "uses", test: true, on, names: [] });
    return [...further.map(at(2)), ...direct.map(at(1))].filter(({ path }) => map.file(path)?.test);
  });
  // Of two for one test the later counts, so the nearest come last.
  dependents.sort((a, b) => b.distance - a.distance);
  return shortlistOf(rankTests(map, { paths, symbols, identifiers }, dependents));
}

/** In lines. A shorter test seldom shows how one is set up. */
const MODEL = { best: 8, most: 36 };

/** One whole test of a file to copy from: of those that hold the most of these names, a short one. */
export function modelTest(map: CodeMap, path: string, names: readonly string[]): HeldLines | undefined {
  const { lines } = map.show(path);
  const declaration = testSyntaxOf(path)?.declaration;
  const text = lines.join("\n");
  const lineAt = lineFinder(text);
  const tests = [...(declaration ? text.matchAll(new RegExp(declaration, "gm")) : [])].flatMap((found) => {
    const line = lineAt(found.index + found[0].length);
    const test = largestStatement(lines, line, { line, endLine: lines.length }, 0);
    const body = lines.slice(test.line - 1, test.endLine);
    const words = body.join("\n").toLowerCase();
    const worth = names.reduce((sum, name, rank) => sum + Number(words.includes(name.toLowerCase())) / (1 + rank), 0);
    const misfit = Math.abs(Math.log(body.length / MODEL.best));
    return body.length > 1 && body.length <= MODEL.most
      ? { path, line: test.line, endLine: test.endLine, worth, misfit }
      : [];
  });
  return tests.sort((a, b) => b.worth - a.worth || a.misfit - b.misfit)[0];
}
