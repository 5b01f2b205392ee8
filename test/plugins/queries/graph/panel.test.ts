import { describe, expect, test } from "vitest";
import { executablePath, filesOf, importing, useBrowser } from "./browser.ts";

const TESTED = {
  "app/main.ts": importing("../core/a", "../core/b"),
  "app/view.ts": 'import type { T } from "../core/a";',
  "core/a.ts": "",
  "core/b.ts": "",
  "core/a.test.ts": importing("./a", "../app/main"),
};

const BARRELLED = {
  "core/store.ts": "export function save() {}\nexport function load() {}\nexport default class Store {}",
  "core/index.ts": 'export * from "./store";',
  "app/direct.ts": 'import Any, { save } from "../core/store";',
  "app/far.ts": 'import { save } from "../core";',
  "app/whole.ts": 'import * as core from "../core";\ncore.save();',
  "app/other.ts": 'import { load } from "../core/store";',
};

describe.skipIf(!executablePath)("what could mislead, in Chromium", () => {
  const open = useBrowser();

  test("imports by tests are hidden until asked for, and then marked", async () => {
    const { page, drawn, click, listed, visit, titled } = await open(TESTED);
    expect(await drawn(".arrow")).toEqual(["app > core"]);
    await page.getByLabel("Every arrow").check();
    expect((await drawn(".arrow")).filter((arrow) => arrow.includes(".test."))).toEqual([]);
    await page.getByLabel("Every arrow").uncheck();

    await click("core/a.ts");
    expect(await drawn(".arrow.dependents")).toEqual(["app/main.ts > core/a.ts", "app/view.ts > core/a.ts"]);
    expect(await listed("Imported by")).toEqual(["app/main.ts", "app/view.ts"]);
    expect(await listed("Imported by tests")).toEqual(["core/a.test.ts"]);
    await click("core/a.test.ts");
    expect(await drawn(".arrow.imports.by-tests")).toHaveLength(2);
    await visit("#core");
    await titled("core/");
    expect([await listed("Imports"), await listed("Imports by tests")]).toEqual([[], ["app"]]);

    await page.getByLabel("Imports by tests").check();
    expect(await drawn(".arrow.by-tests")).toEqual(["core > app", "core/a.test.ts > core/a.ts"]);
    expect(await drawn(".arrow:not(.by-tests)")).toEqual(["app > core"]);
  });

  test("a test's import does not make the product's type import look static", async () => {
    const files = { "a/a.test.ts": importing("../b/b"), "a/z.ts": 'import type { T } from "../b/b";', "b/b.ts": "" };
    const { page, drawn } = await open(files);
    await page.getByLabel("Imports by tests").check();
    expect(await drawn(".arrow.weak:not(.by-tests)")).toEqual(["a > b"]);
  });

  test("a page of tests alone starts with their imports shown", async () => {
    const { drawn } = await open({ "tests/a.test.ts": importing("./help"), "tests/help.ts": "" });
    expect(await drawn(".arrow")).toEqual(["tests/a.test.ts > tests/help.ts"]);
  });

  test("a pasted import leads where it resolves, and a guess is called one and not opened", async () => {
    const { page, listed, panel, titled } = await open({
      "tsconfig.json": JSON.stringify({
        compilerOptions: { paths: { "@shop/utils/*": ["./utils/src/*"], "@/*": ["./utils/src/*"] } },
      }),
      "element/src/shape.ts": importing("@shop/utils/shape"),
      "utils/src/shape.ts": "",
      "main.ts": importing("./element/src/shape", "@/shape"),
    });
    const search = page.locator("#search");
    for (const query of ['"%";', 'import { a } from "%";', "} from '%'", 'const a = require("%");', 'import("%")']) {
      await search.fill(query.replace("%", "@shop/utils/shape"));
      expect(await listed("Matches"), query).toEqual(["utils/src/shape.ts"]);
    }
    await search.fill("shape");
    expect(await listed("Matches")).toHaveLength(2);
    for (const query of ["@shop/utils/shape", "/home/me/shop/utils/src/shape.ts:3", "./shape"]) {
      await search.fill(query);
      expect(await panel(), query).toMatch(/^Matches/);
    }
    for (const query of ["@other/main.ts", "/usr/lib/shape.ts", "@shop/gone/shape"]) {
      await search.fill(query);
      expect(await panel(), query).toContain("These are guesses");
    }
    await search.press("Enter");
    expect(await panel()).toMatch(/These are guesses, from\sshape/);
    await page.keyboard.press("Enter");
    await titled("shape.ts");
  });

  test("a folder's page finds the outside files that it lists", async () => {
    const { page, listed, panel } = await open(BARRELLED, { paths: "core" });
    await page.locator("#search").fill("app/far.ts");
    expect(await listed("Matches")).toEqual(["app/far.ts"]);
    await page.keyboard.press("Enter");
    expect(await panel()).toContain("It is outside this page");
  });

  test("a folder's page knows an outside folder, and offers no unrelated one for a lost path", async () => {
    const files = { "src/core/a/a.ts": "", "src/core/b.ts": "", "src/app/main.ts": importing("../core/b") };
    const { visit, titled, listed } = await open(files, { paths: "src/core", address: "#src/app" });
    expect(await listed("Files")).toEqual(["src/app/main.ts"]);
    await visit("#src/gone.ts");
    await titled("src/gone.ts");
    expect(await listed("Nearest folder")).toEqual([]);
  });

  test("a symbol comes before the file that is named after it, if a barrel hides some of its importers", async () => {
    const { page, listed, titled } = await open({
      "core/Cart.ts": "export class Cart {}",
      "core/index.ts": 'export * from "./Cart";',
      "main.ts": 'import { Cart } from "./core";\nnew Cart();',
    });
    for (const [query, title] of Object.entries({ "Cart.ts": "Cart.ts", Cart: "Cart" })) {
      await page.locator("#search").fill(query);
      await page.keyboard.press("Enter");
      await titled(title);
    }
    expect(await listed("Imported through core/index.ts")).toEqual(["main.ts"]);
  });

  test.each(["", "core/store.ts"])("a symbol lists its own importers, through barrels too (%j)", async (paths) => {
    const { page, drawn, listed, titled } = await open(BARRELLED, { paths });
    await page.keyboard.type("/save");
    await page.keyboard.press("Enter");
    await page.reload();
    await titled("save");
    const takers = ["app/direct.ts", "app/far.ts", "app/whole.ts"];
    expect(await listed("Imported by")).toEqual(takers.slice(0, 1));
    expect(await listed("Imported through core/index.ts")).toEqual(takers.slice(1));
    expect(await drawn(".box.dependents")).toEqual(paths ? ["app/direct.ts"] : takers);

    await page.locator(".crumbs a").click();
    await page.getByRole("link", { name: "Store", exact: true }).click();
    expect(await listed("Imported by")).toEqual(["app/direct.ts"]);
  });

  test("an arrow opens to its imports, by a click near it or from a folder's list", async () => {
    const { page, drawn, listed, panel, visit, titled } = await open(TESTED);
    const middle = await page.locator(".arrow").evaluate((arrow) => {
      const { x, y } = arrow.getPointAtLength(arrow.getTotalLength() / 2).matrixTransform(arrow.getScreenCTM());
      return { x, y };
    });
    await page.mouse.click(middle.x + 3, middle.y);
    await titled("app/ → core/");
    const pairs = ["app/main.ts", "core/a.ts", "app/main.ts", "core/b.ts", "app/view.ts", "core/a.ts"];
    expect(await listed("Imports")).toEqual(pairs);
    expect(await panel()).toMatch(/type or lazy$/);
    expect(await drawn(".arrow.chosen")).toEqual(["app > core"]);

    await visit("#core");
    await titled("core/");
    await page.locator('a[title="app"]:visible').press("Enter");
    await page.reload();
    await titled("app/ → core/");
    expect(await listed("Imports")).toEqual(pairs);
  });

  test("a file's cycle keeps that file chosen, with a loop through it and a way back", async () => {
    const files = { "a.ts": importing("./b"), "b.ts": importing("./a", "./c"), "c.ts": importing("./a") };
    const { page, drawn, listed, titled } = await open(files, { address: "#c.ts" });
    await page.getByRole("link", { name: /3 files/ }).click();
    await titled("A cycle of 3 files");
    expect(await drawn(".box.chosen")).toEqual(["c.ts"]);
    expect(await listed("One loop")).toEqual(["c.ts", "a.ts", "b.ts"]);
    await page.locator(".crumbs a").last().click();
    await titled("c.ts");
  });

  test("a file in whose language no cycles are sought is not said to be in none", async () => {
    const files = { "A.cs": "class A { B b; }", "B.cs": "class B { A a; }" };
    const { panel, visit, titled } = await open(files);
    expect(await panel()).toContain("Cycles are not looked for in csharp");
    await visit("#?cycle=A.cs");
    await titled("A.cs");
    expect(await panel()).toContain("Cycles are not looked for in csharp");
    expect(await panel()).not.toContain("in no cycle");
  });

  test("a wide folder opens with its title in sight, and a resize refits", async () => {
    const wide = filesOf(400, (at) => [`wide/a-file-with-a-long-name-${at}.ts`, ""]);
    const { page, click, label } = await open({ ...wide, "main.ts": "" });
    const isInSight = async (locator) => {
      const [area, box] = [await page.locator("#graph").boundingBox(), await locator.boundingBox()];
      const isWithin = (start, size) => box[start] >= area[start] && box[start] + box[size] <= area[start] + area[size];
      return isWithin("x", "width") && isWithin("y", "height");
    };
    await click("wide");
    expect(await isInSight(label("wide"))).toBe(true);
    await page.setViewportSize({ width: 800, height: 500 });
    await expect.poll(() => isInSight(label("wide"))).toBe(true);
    await page.getByRole("button", { name: "Fit" }).click();
    await page.setViewportSize({ width: 720, height: 380 });
    await expect.poll(() => isInSight(page.locator(".box.open"))).toBe(true);
  });

  test.each(["light", "dark"])("coloured text has a contrast of 4.5 or more in the %s scheme", async (colorScheme) => {
    const { page } = await open(TESTED, { colorScheme, address: "#core/a.ts" });
    const colours = await page.locator("summary, footer span").evaluateAll((all) =>
      all.map((text) => ({
        ink: getComputedStyle(text).color,
        ground: getComputedStyle(text.closest("aside, body")).backgroundColor,
      })),
    );
    const luminance = (colour) => {
      const linear = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
    };
    const ratios = colours.map(({ ink, ground }) => luminance(ink) / luminance(ground));
    expect(ratios.length).toBeGreaterThan(5);
    expect(ratios.filter((ratio) => Math.max(ratio, 1 / ratio) < 4.5)).toEqual([]);
  });
});
