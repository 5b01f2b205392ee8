import { expect, test } from "vitest";
import { checkout, repoWith } from "./support/repo.ts";

test("the import check names each kind of breach", () => {
  const { status, stdout } = repoWith({
    "core/index.ts": 'import "./inner.ts";',
    "core/inner.ts": 'import "../cli/main.ts";',
    "cli/main.ts": 'import "../core/index.ts";',
    "plugins/one/a.ts": 'import "../../core/inner.ts"; import "../two/b.ts";',
    "plugins/two/b.ts": 'import "../../core/index.ts"; import "../kits/index.ts"; import "../kits/inner.ts";',
    "plugins/kits/index.ts": 'import "./inner.ts";',
    "plugins/kits/inner.ts": "",
    "plugins/outputs/x.ts": 'import "./y.ts";',
    "plugins/outputs/y.ts": "",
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
    "plugins/outputs/x.ts imports plugins/outputs/y.ts",
    "plugins/two/b.ts imports plugins/kits/inner.ts",
    "cycle among cli/main.ts, core/index.ts, core/inner.ts",
  ]);
});
