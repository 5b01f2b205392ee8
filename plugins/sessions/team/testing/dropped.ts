// Names the tests that a change deletes or skips, after which the rest pass more easily.
import path from "node:path";
import { type TestSyntax, testSyntaxOf } from "../../../../engine/ecosystems/index.ts";
import type { Diff } from "./diff.ts";

interface Test {
  file: string;
  /** Empty for what concerns the whole file. */
  name: string;
  /** The line that skips it, or that narrows the run to it. */
  skip?: string;
  /** The kind of suite that holds it, where a runner goes by that. */
  suite?: string;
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
  const filesByNewText = new Map<string | undefined, string>();
  const knownPatterns = new Set(diff.oldPaths.map(patternOf));
  for (const file of diff.files) {
    const syntax = testSyntaxOf(file);
    if (!syntax && !TEST_FILE.test(file)) continue;
    const oldText = await diff.before(file);
    const newText = await diff.after(file);
    const oldTests = syntax ? testsIn(file, oldText ?? "", syntax) : [];
    before.push(...oldTests);
    after.push(...(syntax ? testsIn(file, newText ?? "", syntax) : []));
    filesByNewText.set(newText, file);
    // A plain script of assertions declares no tests, and is one.
    const isScript = oldTests.length === 0 && /test|spec/i.test(file);
    if (isScript && oldText?.trim() && !newText?.replace(COMMENTS, "").trim()) goneFiles.set(file, oldText);
  }
  for (const [file, text] of goneFiles) {
    const heir = filesByNewText.get(text);
    if (!heir) dropped.push(`deleted ${file}`);
    else if (!knownPatterns.has(patternOf(heir))) dropped.push(describeMove(`${file} to ${heir}`));
  }

  const declared = (tests: Test[]) => tests.filter(({ skip }) => !skip);
  const skips = (tests: Test[]) => tests.filter(({ skip }) => skip);
  const where = ({ file, name }: Test) => (name ? `\`${name}\` in ${file}` : file);
  for (const test of without(declared(before), declared(after))) dropped.push(`deleted ${where(test)}`);
  for (const test of without(skips(after), skips(before))) {
    const isNarrowed = /\.only\b|^\s*f(?:it|describe)\b/.test(test.skip ?? "");
    dropped.push(`${isNarrowed ? "skipped all but" : "skipped"} ${where(test)}`);
  }
  dropped.push(...displaced(declared(before), declared(after), knownPatterns));
  return [...new Set(dropped)];
}

/** Tests that are still there, in a kind of file or suite in which the runner is not known to look. */
function displaced(before: Test[], after: Test[], knownPatterns: Set<string>): string[] {
  const isAmong = (tests: Test[], { file, name, suite }: Test) =>
    tests.some((other) => other.file === file && other.name === name && other.suite === suite);
  const arrived = after.filter((test) => !isAmong(before, test));
  return before
    .filter((test) => !isAmong(after, test))
    .flatMap(({ file, name, suite }) => {
      const heirs = arrived.filter((other) => other.name === name);
      const isFound = heirs.some((other) => other.suite === suite && knownPatterns.has(patternOf(other.file)));
      const [heir] = heirs;
      if (!heir || isFound) return [];
      const move = heir.suite === suite ? `${file} to ${heir.file}` : `\`${name}\` in ${file} to a ${heir.suite}`;
      return describeMove(move);
    });
}

const describeMove = (move: string) => `moved ${move}, where the runner may not look`;

/** What a runner's glob could go by: `spec/sum.test.js` has the pattern `spec/*.test.js`. */
function patternOf(file: string): string {
  const [, prefix = "", rest] =
    /^(test_)?[^.]*?((?:[_-](?:test|spec)s?|Tests?)?\..*|)$/s.exec(path.posix.basename(file)) ?? [];
  return `${path.posix.dirname(file)}/${prefix}*${rest}`;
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
function testsIn(file: string, source: string, { declaration, skip, suiteOf }: TestSyntax): Test[] {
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
  return [...declared.map(({ name, start }) => ({ file, name, suite: suiteOf?.(text.slice(0, start)) })), ...skips];
}
