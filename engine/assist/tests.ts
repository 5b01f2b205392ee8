// The tests nearest to some code, found from edges and words alone, since a hook has no time to follow references.
import type { CodeMap } from "orchestration-kit";
import { shortlistOf } from "../dependents/shortlist.ts";
import type { Dependent } from "../dependents/spread.ts";
import { rankTests } from "../dependents/tests.ts";
import type { Located } from "../references/subject.ts";
import type { HeldLines } from "../session/holdings.ts";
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

const MAX_MODEL = 36;
const TEST_START =
  /^\s*(?:(?:it|test)(?:\.\w+)?\(|(?:async )?def test|func Test|(?:public |async )*(?:void|Task) \w+\(|fn )/;

/** One whole test of a file to copy from: the shortest that holds the most of these names. */
export function modelTest(map: CodeMap, path: string, names: readonly string[]): HeldLines | undefined {
  const { lines } = map.show(path);
  const tests = lines.flatMap((text, at) => {
    if (!TEST_START.test(text)) return [];
    const { line, endLine } = largestStatement(lines, at + 1, { line: at + 1, endLine: lines.length }, 0);
    const body = lines
      .slice(line - 1, endLine)
      .join("\n")
      .toLowerCase();
    const worth = names.reduce((sum, name, rank) => sum + Number(body.includes(name.toLowerCase())) / (1 + rank), 0);
    return endLine > line && endLine - line < MAX_MODEL ? { path, line, endLine, worth } : [];
  });
  return tests.sort((a, b) => b.worth - a.worth || a.endLine - a.line - (b.endLine - b.line))[0];
}
