// Names the tests that a change deletes or skips, after which the rest pass more easily.
import { ECOSYSTEMS, type TestSyntax } from "../../../../engine/ecosystems/index.ts";
import type { Diff } from "./diff.ts";

interface Test {
  file: string;
  /** Empty for what concerns the whole file. */
  name: string;
  /** The line that skips it, or that narrows the run to it. */
  skip?: string;
}

/** A test in a language that the table does not know. */
const TEST_FILE = /(?:^|[/._-])(?:test|spec)s?(?:[._-][^/]*)?\.(?:sh|bats|c|cc|cpp|exs?|swift|scala|dart|lua|pl)$/;
const COMMENTS = /^[ \t]*(?:\/\*[\s\S]*?\*\/|\/\/(?!go:build).*|#(?!\[).*)/gm;
/** A decorator or an attribute, which stands before the test that it is about. */
const ANNOTATION = /^\s*(?:@|#?\[)/;

/** One line for each, such as: deleted `adds` in sum.test.js */
export async function droppedTests(diff: Diff): Promise<string[]> {
  const before: Test[] = [];
  const after: Test[] = [];
  const dropped: string[] = [];
  const goneFiles = new Map<string, string>();
  const newTexts = new Set<string | undefined>();
  for (const file of diff.files) {
    const syntax = ECOSYSTEMS.find(({ testSyntax }) => testSyntax?.files.test(file))?.testSyntax;
    if (!syntax && !TEST_FILE.test(file)) continue;
    const oldText = await diff.before(file);
    const newText = await diff.after(file);
    const oldTests = syntax ? testsIn(file, oldText ?? "", syntax) : [];
    before.push(...oldTests);
    after.push(...(syntax ? testsIn(file, newText ?? "", syntax) : []));
    newTexts.add(newText);
    // A plain script of assertions declares no tests, and is one.
    const isScript = oldTests.length === 0 && /test|spec/i.test(file);
    if (isScript && oldText?.trim() && !newText?.replace(COMMENTS, "").trim()) goneFiles.set(file, oldText);
  }
  for (const [file, text] of goneFiles) if (!newTexts.has(text)) dropped.push(`deleted ${file}`);

  const declared = (tests: Test[]) => tests.filter(({ skip }) => !skip);
  const skips = (tests: Test[]) => tests.filter(({ skip }) => skip);
  const where = ({ file, name }: Test) => (name ? `\`${name}\` in ${file}` : file);
  for (const test of without(declared(before), declared(after))) dropped.push(`deleted ${where(test)}`);
  for (const test of without(skips(after), skips(before))) {
    const isNarrowed = /\.only\b|^\s*f(?:it|describe)\b/.test(test.skip ?? "");
    dropped.push(`${isNarrowed ? "skipped all but" : "skipped"} ${where(test)}`);
  }
  return [...new Set(dropped)];
}

/** The tests that have no counterpart among the others. One that has moved to another file has. */
function without(tests: Test[], others: Test[]): Test[] {
  const left = [...others];
  const take = (matches: (other: Test) => boolean) => {
    const at = left.findIndex(matches);
    if (at >= 0) left.splice(at, 1);
    return at >= 0;
  };
  return tests
    .filter(({ file, name }) => !take((other) => other.name === name && other.file === file))
    .filter(({ name }) => !take((other) => other.name === name));
}

/** Each declaration, and then each skip with the name of the test that it belongs to. */
function testsIn(file: string, source: string, { declaration, skip }: TestSyntax): Test[] {
  const text = source.replace(COMMENTS, "");
  const declared = [...text.matchAll(new RegExp(declaration, "gm"))].map((match) => ({
    name: match.groups?.name ?? "",
    start: match.index,
    end: match.index + match[0].length,
  }));
  const skips = [...text.matchAll(/^.+$/gm)]
    .filter(([line]) => skip.test(line))
    .map(({ 0: line, index }) => {
      const owner = ANNOTATION.test(line)
        ? declared.find(({ end }) => end > index)
        : declared.findLast(({ start }) => start < index + line.length);
      return { file, name: owner?.name ?? "", skip: line };
    });
  return [...declared.map(({ name }) => ({ file, name })), ...skips];
}
