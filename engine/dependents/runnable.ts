import type { CodeMap, MappedFile } from "orchestration-kit";

const TEST_NAME = /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$/;
const DECLARES_A_TEST = /^[ \t]*(?:describe|it|test)(?:\.each)?\(/m;

/** A source file with tests of its own, as in Rust. */
export const holdsTests = (file: MappedFile): boolean =>
  file.conventions.holdsTests !== undefined && file.symbols.some(file.conventions.holdsTests);

/** A test, and not a helper, a fixture or a `conftest.py`. */
export function canBeRun(file: MappedFile, map: CodeMap): boolean {
  const { path, test, conventions } = file;
  const text = () => map.repo.read(path) ?? "";
  if (!test) return holdsTests(file);
  return conventions.runsAsTest?.(path, text) ?? (TEST_NAME.test(path) || DECLARES_A_TEST.test(text()));
}
