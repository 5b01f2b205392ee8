// What a reviewer gets: the whole functions that differ between two maps.
import type { CodeMap, MappedFile } from "orchestration-kit";
import { changeIn } from "../dependents/changes.ts";
import { blockAround } from "./blocks.ts";
import { Page, type Space } from "./page.ts";

/** A new file comes whole or not at all, and after the changes to old ones. */
export function changedCode(before: CodeMap, after: CodeMap, space: Space): Page {
  const page = new Page(after, space);
  const files = after.files.filter(({ path, id, generated }) => !generated && before.file(path)?.id !== id);
  const placeOf = ({ path, test }: MappedFile) => 2 * Number(test) + Number(!before.file(path));
  for (const file of files.sort((a, b) => placeOf(a) - placeOf(b))) {
    const { lines } = after.show(file.path);
    if (!before.file(file.path)) {
      page.add({ file, line: 1, endLine: lines.length, symbol: undefined, isPart: false });
      continue;
    }
    const old = new Set(before.show(file.path).lines);
    const added = lines.flatMap((text, at) => (old.has(text) ? [] : at + 1));
    // A function that has only lost lines has no new one to be found by.
    const shrunk = changeIn(file.path, before, after).changed.filter(
      ({ symbol }) => !added.some((at) => symbol.line <= at && at <= symbol.endLine),
    );
    for (const at of [...added, ...shrunk.map(({ symbol }) => symbol.line)])
      page.add({ ...blockAround(file, lines, at), file });
  }
  return page;
}
