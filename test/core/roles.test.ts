import { expect, test } from "vitest";
import { languageTester } from "../../core/testing/index.ts";
import { csharp, javascript, python } from "../../plugins/index.ts";

const TESTS = ["A.Tests/B.cs", "ATests.cs", "a/test_b.py", "a/tests/b.py", "b.cy.ts", "pkg/test/a.ts", "test/a.py"];
const CONFIGS = [".eslintrc.js", "site/settings.py", "vite.config.ts"];
const SOURCE = ["Contest.cs", "django/test/client.py", "settings.ts", "src/latest.ts", "testing/a.py"];
const BUILT = ["App/obj/Debug/A.cs", "App/obj/Release/site.js", "node_modules/a/b.py", "web/a.min.js"];

test("tells tests and configs from source, and leaves out what was built or installed", async () => {
  const paths = [...TESTS, ...CONFIGS, ...SOURCE, ...BUILT];
  const tester = languageTester(javascript(), python(), csharp());
  const { files } = await tester.map(Object.fromEntries(paths.map((path) => [path, ""])));
  const where = (holds) => files.filter(holds).map(({ path }) => path);
  expect(where((file) => file.test)).toEqual(TESTS);
  expect(where((file) => file.config)).toEqual(CONFIGS);
  expect(where((file) => !file.test && !file.config)).toEqual(SOURCE);
});
