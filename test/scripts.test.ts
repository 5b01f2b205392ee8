import { expect, test } from "vitest";
import { checkout, repoWith } from "./support/repo.ts";

test("the import check names each kind of breach", () => {
  const { status, stdout } = repoWith({
    "core/index.ts": 'import "./inner.ts";',
    "core/inner.ts": 'import "../cli/main.ts";',
    "cli/main.ts": 'import "../core/index.ts";',
    "plugins/one/a.ts": 'import "../../core/inner.ts"; import "../two/b.ts";',
    "plugins/two/b.ts": 'import "../../core/index.ts";',
  }).try(`node '${checkout}/scripts/check-imports.mjs'`);
  expect(status).toBe(1);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => line.split(":")[0]),
  ).toEqual([
    "core/inner.ts imports cli/main.ts",
    "plugins/one/a.ts imports core/inner.ts",
    "plugins/one/a.ts imports plugins/two/b.ts",
    "cycle among cli/main.ts, core/index.ts, core/inner.ts",
  ]);
});
