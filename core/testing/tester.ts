import assert from "node:assert/strict";
import type { CodeMap, CodeSymbol, Import, MappedFile } from "../api/map.ts";
import type { Plugin } from "../api/plugin.ts";
import { messageOf } from "../errors.ts";
import { type Files, MemoryRepo } from "./memory.ts";

export interface Expectation {
  path: string;
  source: string;
  /** All of them, in order. A string is a name, qualified for a member. An object lists the fields to compare. */
  symbols?: (string | Partial<CodeSymbol>)[];
  /** All of them, in order. A string is a specifier. */
  imports?: (string | Partial<Import>)[];
  /** Set for a source with a syntax error, which must then be reported. Otherwise none may be. */
  broken?: boolean;
}

export interface LanguageTester {
  /**
   * Compares one file's symbols and imports. It also checks that each name stands on its line, that a second run gives
   * the same result, that lines shift with the text, and that no damaged copy of the source makes a plugin throw.
   */
  check(expectation: Expectation): Promise<MappedFile>;
  /**
   * Maps a small repo, for testing how imports resolve. Throws if a plugin does. For an `incremental` language it also
   * edits, removes and adds files, and checks that the links are then those of a fresh run.
   */
  map(files: Files): Promise<CodeMap>;
}

const CUTS = 12;
const MAX_EDITED_FILES = 10;

/** Works in any test runner: a failed check rejects with an `AssertionError`. */
export function languageTester(...plugins: Plugin[]): LanguageTester {
  const mapOnce = async (files: Files) => (await MemoryRepo.of(plugins)).map(files);

  async function map(files: Files): Promise<CodeMap> {
    const repo = await MemoryRepo.of(plugins);
    const result = await repo.map(files);
    if (repo.linksIncrementally) await tryEdits(repo, files, result);
    return result;
  }

  async function extract(path: string, source: string): Promise<MappedFile> {
    const result = await mapOnce({ [path]: source });
    return (
      result.file(path) ??
      assert.fail(`${path} was not mapped: ${result.skipped[0]?.reason ?? "no language matches it"}`)
    );
  }

  async function check({ path, source, symbols, imports, broken = false }: Expectation): Promise<MappedFile> {
    const file = await extract(path, source);
    const qualified = ({ name, parent }: CodeSymbol) => (parent ? `${parent}.${name}` : name);
    if (symbols) assert.deepEqual(shapedLike(symbols, file.symbols, qualified), symbols);
    if (imports)
      assert.deepEqual(
        shapedLike(imports, file.specifiers, ({ specifier }) => specifier),
        imports,
      );
    assert.equal(
      file.problems.length > 0,
      broken,
      broken ? "no problem was reported" : `problem: ${file.problems[0]?.message}`,
    );
    checkLines(file, source);

    // The damaged copies run in between, so that any state that they leave in the plugin shows.
    for (const copy of damagedCopies(source)) {
      await mapOnce({ [path]: copy }).catch((error) =>
        assert.fail(`${messageOf(error)}\non this damaged copy:\n${copy}`),
      );
    }
    const again = await extract(path, source);
    const whole = ({ symbols, specifiers, data }: MappedFile) => ({ symbols, specifiers, data });
    assert.deepEqual(whole(again), whole(file), "a second run gave another result: extract must be a pure function");

    if (!source.startsWith("#!")) {
      const shifted = await extract(path, `\n${source}`);
      const lines = (of: MappedFile, by: number) =>
        of.symbols.map(({ name, line, endLine }) => [name, line + by, endLine + by]);
      assert.deepEqual(lines(shifted, 0), lines(file, 1), "a blank line at the top must move every symbol down by one");
    }
    return file;
  }

  return { check, map };
}

/** Empties and removes files and restores them, one at a time, which takes away and brings back all that others may depend on. */
async function tryEdits(repo: MemoryRepo, files: Files, original: CodeMap): Promise<void> {
  const linksOf = (map: CodeMap) =>
    map.files.map(({ path, imports, packages, unresolved }) => ({ path, imports, packages, unresolved }));
  const mostImported = original.files.toSorted((a, b) => b.importedBy.length - a.importedBy.length);
  for (const { path } of mostImported.slice(0, MAX_EDITED_FILES)) {
    const stale = (edit: string) => `after ${path} was ${edit}, \`link\` left out a file that the edit affects`;
    const emptied = { ...files, [path]: "" };
    const fresh = await repo.map(emptied, { linksAfresh: true });
    assert.deepEqual(linksOf(await repo.map(emptied)), linksOf(fresh), stale("emptied"));
    assert.deepEqual(linksOf(await repo.map(files)), linksOf(original), stale("restored"));
    const { [path]: _, ...others } = files;
    const without = await repo.map(others, { linksAfresh: true });
    assert.deepEqual(linksOf(await repo.map(others)), linksOf(without), stale("removed"));
    assert.deepEqual(linksOf(await repo.map(files)), linksOf(original), stale("added"));
  }
}

/** Cut off at the end, cut off at the start, and with the lines in reverse. */
function damagedCopies(source: string): string[] {
  const cuts = Array.from({ length: CUTS }, (_, cut) => Math.floor((source.length * cut) / CUTS));
  return [
    ...cuts.map((at) => source.slice(0, at)),
    ...cuts.filter((_, cut) => cut % 3 === 1).map((at) => source.slice(at)),
    source.split("\n").reverse().join("\n"),
  ];
}

/** Cuts each actual item down to what its expectation mentions, so that a failure shows a short diff. */
function shapedLike<Item extends object>(
  expected: (string | object)[],
  actual: readonly Item[],
  name: (item: Item) => string,
) {
  return actual.map((item, at) => {
    const model = expected[at] ?? "";
    if (typeof model === "string") return name(item);
    return Object.fromEntries(Object.keys(model).map((key) => [key, item[key as keyof Item]]));
  });
}

function checkLines(file: MappedFile, source: string): void {
  const lines = source.split(/\r\n?|\n/);
  for (const { name, kind, line, endLine, export: exported } of file.symbols) {
    assert.ok(endLine <= lines.length, `${name} ends on line ${endLine}, but the source has ${lines.length}`);
    // A default export or a route may have no name in the text, and an operator's may be spelled with other spacing.
    const isThere =
      exported === "default" || kind === "route" || lines[line - 1]?.includes(/[\p{L}\p{N}_$]+/u.exec(name)?.[0] ?? "");
    assert.ok(isThere, `${name} is said to be on line ${line}, which reads: ${lines[line - 1]}`);
  }
}
