import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { executablePath, filesOf, importing, useBrowser } from "./browser.ts";

/** A cycle of four files, two of them in `core`, and a file there that only `app` imports. */
const SPLIT = {
  "core/a.ts": importing("./b"),
  "core/b.ts": importing("../app/c"),
  "core/lone.ts": "",
  "core/unused.ts": "",
  "app/c.ts": importing("./d"),
  "app/d.ts": importing("../core/a", "./c"),
  "app/main.ts": importing("../core/lone", "./c"),
  "app/other.ts": importing("../core/lone"),
};

/** The imports of a tangled repo whose files lie up to three folders deep, as pairs of paths. */
function tangle(seed: number) {
  const paths = Array.from({ length: 70 }, (_, at) => {
    const folders = [`p${at % 3}`, `q${at % 2}`, `r${at % 5}`].slice(0, at % 4);
    return [...folders, `f${"x".repeat(at % 11)}${at}.ts`].join("/");
  });
  const picks = fc.sample(fc.shuffledSubarray(paths, { minLength: 1, maxLength: 4 }), { seed, numRuns: paths.length });
  const imports = paths.map((from, at) => [from, picks[at].filter((to) => to !== from)]);
  const up = (from) => "../".repeat(from.split("/").length - 1) || "./";
  return {
    files: Object.fromEntries(imports.map(([from, to]) => [from, importing(...to.map((one) => up(from) + one))])),
    pairs: imports.flatMap(([from, targets]) => targets.map((to) => [from, to])),
  };
}

describe.skipIf(!executablePath)("what the page states, in Chromium", () => {
  const open = useBrowser();

  test.each([1, 2])("arrows go round unrelated boxes, and Every arrow has every import (tangle %i)", async (seed) => {
    const { files, pairs } = tangle(seed);
    const { page, visit, drawn, strays, titled } = await open(files);
    for (const address of ["", "p1/fx1.ts", "p0/q1/r3/fxxx3.ts", "p2/q0/fxx2.ts"]) {
      await visit(`#${address}`);
      if (address) await titled(address.split("/").at(-1));
      expect(await strays()).toEqual([]);

      await page.getByLabel("Every arrow").check();
      const closed = await drawn(".box:not(.open)");
      const boxOf = (file) => closed.find((path) => `${file}/`.startsWith(`${path}/`));
      const crossing = pairs.map((pair) => pair.map(boxOf)).filter(([from, to]) => from !== to);
      expect(await drawn(".arrow")).toEqual([...new Set(crossing.map((pair) => pair.join(" > ")))].sort());
      expect(await page.locator("#left-out").innerText()).toBe("");
      expect(await strays()).toEqual([]);
      await page.getByLabel("Every arrow").uncheck();
    }
    await page.keyboard.press("Escape");
    await page.locator('a[href^="#?cycle="]').first().click();
    expect((await drawn(".arrow")).length).toBeGreaterThan(20);
    expect(await strays()).toEqual([]);
  });

  test("the measure of stray arrows sees one that runs through a box", async () => {
    const { page, strays } = await open({ "a.ts": importing("./b"), "b.ts": "", "c.ts": "" });
    await page.evaluate(() => {
      const { x, y } = document.querySelector('[data-path="c.ts"] .outline').getBBox();
      document.querySelector(".arrow").setAttribute("d", `M${x - 20} ${y + 9}h200`);
    });
    expect(await strays()).toEqual(["a.ts > b.ts crosses c.ts", "a.ts > b.ts is loose"]);
  });

  test("a crowded folder draws the heavier direction of a pair, and counts what it leaves out", async () => {
    // Each folder imports all later ones. d7 also leans heavily on d6, and d0 on d5.
    const later = (at) => Array.from({ length: 8 - at }, (_, step) => `../d${at + step + 1}/index`);
    const { page, drawn } = await open({
      ...filesOf(9, (at) => [`d${at}/index.ts`, importing(...later(at))]),
      ...filesOf(3, (at) => [`d7/up${at}.ts`, 'import type { T } from "../d6/index";']),
      ...filesOf(30, (at) => [`d0/down${at}.ts`, importing("../d5/index")]),
    });
    const arrows = await drawn(".arrow");
    expect(arrows).toEqual(expect.arrayContaining(["d6 > d7", "d7 > d6", "d0 > d5"]));
    expect(arrows).not.toContain("d1 > d8");
    expect(await page.locator("#left-out").innerText()).toBe(`${37 - arrows.length} arrows not drawn`);
  });

  test("pointing at a box picks out its own arrows", async () => {
    const { page, label, drawn } = await open(SPLIT, { address: "#?cycle=app/c.ts" });
    const colour = () =>
      page.locator('.arrow[data-from="core/a.ts"]').evaluate((arrow) => getComputedStyle(arrow).stroke);
    const plain = await colour();
    await label("core/a.ts").hover();
    expect(await drawn(".lit")).toEqual(["app/d.ts > core/a.ts", "core/a.ts > core/b.ts"]);
    expect(await colour()).not.toBe(plain);
    await page.locator("h1").hover();
    expect(await colour()).toBe(plain);
  });

  test("clicking a cycle shows its files, its imports and one loop, and nothing else", async () => {
    const { page, drawn, listed, click, titled } = await open(SPLIT);
    await page.getByRole("link", { name: /4 files/ }).click();
    await page.reload();
    await titled("A cycle of 4 files");
    expect(await drawn(".box")).toEqual(["app/c.ts", "app/d.ts", "core/a.ts", "core/b.ts"]);
    expect(await drawn(".arrow")).toEqual([
      "app/c.ts > app/d.ts",
      "app/d.ts > app/c.ts",
      "app/d.ts > core/a.ts",
      "core/a.ts > core/b.ts",
      "core/b.ts > app/c.ts",
    ]);
    expect(await drawn(".arrow.loop")).toEqual(["app/c.ts > app/d.ts", "app/d.ts > app/c.ts"]);
    expect(await listed("One loop")).toEqual(["app/c.ts", "app/d.ts"]);
    await click("core/b.ts");
    expect(await drawn(".box.chosen")).toEqual(["core/b.ts"]);
  });

  test("a folder's page names the importers and the cycle's files that are outside it", async () => {
    const { page, drawn, listed, click, panel, titled } = await open(SPLIT, { paths: "core" });
    expect(await drawn(".box")).toEqual(["core/a.ts", "core/b.ts", "core/lone.ts", "core/unused.ts"]);
    expect(await listed("Most imported")).toEqual(["core/lone.ts"]);
    await click("core/unused.ts");
    expect(await panel()).toContain("No import was found");
    await click("core/lone.ts");
    expect(await panel()).not.toContain("No import");
    expect(await listed("Imported by")).toEqual(["app/main.ts", "app/other.ts"]);

    await page.locator('a[title="app/main.ts"]').click();
    expect(await panel()).toContain("It is outside this page");
    expect(await listed("Imports")).toEqual(["core/lone.ts"]);

    await click("core/b.ts");
    expect(await listed("Imports")).toEqual(["app/c.ts"]);
    await page.getByRole("link", { name: /4 files/ }).click();
    await titled("A cycle of 4 files");
    expect(await drawn(".box.outside")).toEqual(["app/c.ts", "app/d.ts"]);
    expect(await drawn(".arrow")).toHaveLength(5);
  });

  test("a file's page says when it holds only part of a folder", async () => {
    const { label, visit, panel, titled } = await open(SPLIT, { paths: "core/lone.ts" });
    expect(await label("app").textContent()).toMatch(/app +2 of 4$/);
    await visit("#app");
    await titled("app/");
    expect(await panel()).toContain("holds 2 of its 4 files");

    const alone = await open(SPLIT, { paths: "core/unused.ts" });
    expect(await alone.panel()).toMatch(/^core\/\s+This page holds 1 of its 4 files/);
  });
});
