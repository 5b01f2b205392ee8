import fc from "fast-check";
import { javascript, search } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { Holders, holdersOf } from "../../engine/words/holders.ts";

const tester = languageTester(javascript(), search());
const paths = (files) => files.map(({ path }) => path);

test("a name is held as one identifier, and not as words that stand side by side", async () => {
  const { files } = await tester.map({
    "apart.ts": "// the user data",
    "longer.ts": "loadUserData(userDataCache);",
    "tag.ts": "html`<user-data>`;",
    "whole.ts": "\n\nuserData;",
  });
  expect(paths(holdersOf(files, "userData"))).toEqual(["whole.ts"]);
  expect(paths(holdersOf(files, "user-data"))).toEqual(["apart.ts", "tag.ts"]);
});

test("the holders of a name are the same however many were asked about before", async () => {
  const name = fc.array(fc.constantFrom("get", "User", "Data", "_id", "-tag", "X"), { minLength: 1, maxLength: 3 });
  const names = (minLength) =>
    fc.uniqueArray(
      name.map((parts) => parts.join("")),
      { minLength, maxLength: 40 },
    );
  await fc.assert(
    fc.asyncProperty(fc.array(names(0), { minLength: 1, maxLength: 6 }), names(30), async (texts, asked) => {
      const { files } = await tester.map(
        Object.fromEntries(texts.map((text, at) => [`f${at}.ts`, `/* ${text.join("\n")} */`])),
      );
      const holders = new Holders(files);
      for (const one of asked) expect(paths(holders.of(one))).toEqual(paths(holdersOf(files, one)));
    }),
    { numRuns: 25 },
  );
});
