import type { CodeMap, MappedFile } from "orchestration-kit";

const TEST_NAME = /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$/;

/** A test, and not a helper, a fixture or a `conftest.py`. */
export function canBeRun({ path, test, conventions }: MappedFile, map: CodeMap): boolean {
  return test && (conventions.runsAsTest?.(path, () => map.repo.read(path) ?? "") ?? TEST_NAME.test(path));
}
