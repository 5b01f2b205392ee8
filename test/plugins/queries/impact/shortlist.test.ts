import { expect, test } from "vitest";
import { projectOf } from "../../../support/query.ts";

const MONEY = { "money.ts": "export function round() {}\n" };
const USES_IT = 'import { round } from "../money";\ntest("it", () => round());\n';

async function testsFor(files, limit = 10) {
  const project = await projectOf({ ...MONEY, ...files });
  const { data, text, notices } = await project.run("impact", { targets: ["round"], tests: true, limit });
  return { all: data.tests, printed: text().split("\n"), warnings: notices() };
}

test("a long list is cut, says so, and stays whole in the data and with --limit 0", async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`test/t${n}.test.ts`, USES_IT]));
  const { all, printed, warnings } = await testsFor(files);
  expect(all).toHaveLength(30);
  expect(printed).toEqual(all.slice(0, 8));
  expect(warnings).toEqual(["Left out: 22 less likely or end-to-end test files. --limit 0 lists all."]);
  expect(await testsFor(files, 0)).toEqual({ all, printed: all, warnings: [] });
});

test("an end-to-end suite is listed only where nothing else covers the change", async () => {
  const suites = { "e2e/pay.spec.ts": USES_IT, "test/ui.spec.ts": `import "@playwright/test";\n${USES_IT}` };
  expect((await testsFor(suites)).printed.sort()).toEqual(Object.keys(suites));
  expect((await testsFor({ ...suites, "test/unit.test.ts": USES_IT })).printed).toEqual(["test/unit.test.ts"]);
});
