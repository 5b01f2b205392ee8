import { expect, test } from "vitest";
import { defineLanguage } from "../../core/index.ts";
import { languageTester } from "../../core/testing/index.ts";
import { MemoryRepo } from "../../core/testing/memory.ts";

/** Its `link` answers only for files that have an edge, so it says nothing of one that has just lost its own. */
const language = (incremental) =>
  defineLanguage({
    name: "x",
    files: ["*.x"],
    incremental,
    extract: ({ text }) => ({ symbols: [], data: text }),
    link({ files }) {
      const declaring = files.find(({ data }) => data === "def");
      const users = declaring ? files.filter(({ data }) => data === "use") : [];
      return new Map(users.map(({ path }) => [path, [{ specifier: "def", to: "file", path: declaring.path }]]));
    },
  });
const FILES = { "a.x": "def", "b.x": "use" };

test("an answer from link is whole unless the language says otherwise", async () => {
  const repo = await MemoryRepo.of([language(undefined)]);
  expect((await repo.map(FILES)).file("b.x").imports).toHaveLength(1);
  expect((await repo.map({ ...FILES, "a.x": "" })).file("b.x").imports).toEqual([]);
});

test("the tester catches an incremental link that leaves a stale edge", async () => {
  await expect(languageTester(language(true)).map(FILES)).rejects.toThrow("after a.x was emptied");
});
