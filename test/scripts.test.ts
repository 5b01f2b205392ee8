import { expect, test } from "vitest";
import { checkout, repoWith } from "./support/repo.ts";

test("the import check names each kind of breach", () => {
  const { status, stdout } = repoWith({
    "core/index.ts": 'import "./inner.ts";',
    "core/inner.ts": 'import "../cli/main.ts";',
    "cli/main.ts": 'import "../core/index.ts";',
    "engine/index.ts": 'import "./inner.ts";',
    "engine/inner.ts": "",
    "plugins/languages/a/a.ts": 'import "../../../core/inner.ts"; import "../../../engine/index.ts";',
    "plugins/one/a.ts": 'import "../../engine/index.ts"; import "../../engine/inner.ts"; import "../two/b.ts";',
    "plugins/sessions/store/a.ts": 'import "../walks/b.ts";',
    "plugins/sessions/team/a.ts": 'import "../walks/b.ts"; import "../walker/c.ts";',
    "plugins/sessions/walker/c.ts": "",
    "plugins/sessions/walks/b.ts": "",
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
    "plugins/languages/a/a.ts imports core/inner.ts",
    "plugins/languages/a/a.ts imports engine/index.ts",
    "plugins/one/a.ts imports engine/inner.ts",
    "plugins/one/a.ts imports plugins/two/b.ts",
    "plugins/outputs/x.ts imports plugins/outputs/y.ts",
    "plugins/sessions/store/a.ts imports plugins/sessions/walks/b.ts",
    "plugins/sessions/team/a.ts imports plugins/sessions/walker/c.ts",
    "plugins/two/b.ts imports plugins/kits/inner.ts",
    "cycle among cli/main.ts, core/index.ts, core/inner.ts",
  ]);
});
