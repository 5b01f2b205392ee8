import { expect, test } from "vitest";
import { symbolNamesIn } from "../../engine/prompt/names.ts";

test.each([
  ["what implements the store Driver interface", ["Driver"]],
  ["who uses the Cart", ["Cart"]],
  ["which types satisfy the Job interface", ["Job"]],
  ["who calls save on a Monday", ["save"]],
  ["who uses the cache", []],
])("%j names %j", (text, names) => {
  expect(symbolNamesIn(text, { takesPlainWords: true }).map(({ name }) => name)).toEqual(names);
});
