import { describe, expect, test } from "vitest";
import { executablePath, filesOf, importing, useBrowser } from "./browser.ts";

const FILES = {
  ...filesOf(300, (at) => [`lib/f${at}.ts`, importing("../core/b")]),
  "app/main.ts": importing("../core/a"),
  "core/a.ts": `${importing("./b")}export function needle() {}`,
  "core/b.ts": importing("./a"),
};

describe.skipIf(!executablePath)("using the page in Chromium", () => {
  const open = useBrowser();
  const focused = (page) => page.evaluate(() => document.activeElement.title || document.activeElement.textContent);

  test("folders open and close, search finds a symbol, and a file shows its imports and dependents", async () => {
    const { page, drawn, click, listed, titled } = await open(FILES);
    expect(await drawn(".box")).toEqual(["app", "core", "lib"]);
    expect(await listed("Cycles")).toEqual(["core/a.ts"]);

    await click("core");
    expect(await drawn(".box.cycle")).toEqual(["core", "core/a.ts", "core/b.ts"]);
    expect(await drawn(".arrow.cycle")).toEqual(["core/a.ts > core/b.ts", "core/b.ts > core/a.ts"]);
    await click("core/b.ts");
    expect(await drawn(".arrow.dependents")).toEqual(["core/a.ts > core/b.ts", "lib > core/b.ts"]);
    await page.getByRole("button", { name: /Show \d+ more/ }).click();
    expect(await listed("Imported by")).toHaveLength(301);
    await click("core");
    expect(await drawn(".box")).toEqual(["app", "core", "lib"]);

    await page.keyboard.type("/needl");
    await page.keyboard.press("Enter");
    await titled("needle");
    await page.getByRole("link", { name: "core/a.ts", exact: true }).click();
    expect(await drawn(".arrow.imports")).toEqual(["core/a.ts > core/b.ts"]);
    expect(await listed("Imported by")).toEqual(["app/main.ts", "core/b.ts"]);
  });

  test("the keys alone reach every row and box, and the focus is never dropped", async () => {
    const { page, drawn, titled } = await open(FILES);
    const press = async (key, times = 1) => {
      for (let done = 0; done < times; done++) await page.keyboard.press(key);
    };
    await page.keyboard.type("/lib/f");
    await press("ArrowDown", 13);
    expect(await focused(page)).toBe("Show 288 more");
    await press("Enter");
    const thirteenth = await page.locator("#panel a").nth(12).getAttribute("title");
    expect(await focused(page)).toBe(thirteenth);
    await press("Enter");
    expect(`lib/${await focused(page)}`).toBe(thirteenth);
    await press("ArrowDown", 2);
    await press("Enter");
    await titled("b.ts");
    expect(await focused(page)).toBe("b.ts");

    await page.getByRole("button", { name: "Close all" }).press("Enter");
    await press("Tab");
    const path = await page.evaluate(() => document.activeElement.dataset.path);
    await press("Enter");
    expect([await drawn(".box.open"), await drawn(".box:focus")]).toEqual([[path], [path]]);
  });

  test("Back and Forward return to the open folders, the view and the search", async () => {
    const { page, drawn, click, label, listed, titled } = await open(FILES);
    const screen = async () => ({
      boxes: await drawn(".box"),
      place: await label("core/a.ts").boundingBox(),
      query: await page.locator("#search").inputValue(),
      matches: await listed("Matches"),
    });
    await click("core");
    const unmoved = await screen();
    await page.mouse.move(420, 100);
    await page.mouse.down();
    await page.mouse.move(480, 140);
    await page.mouse.up();
    await page.keyboard.type("/lib/f");
    await page.getByRole("button", { name: /Show \d+ more/ }).click();
    const before = await screen();
    expect(before.place.x).toBeCloseTo(unmoved.place.x + 60);
    expect(before.matches).toHaveLength(300);

    await page.locator('a[title="lib/f200.ts"]').click();
    const after = await screen();
    await page.goBack();
    await page.getByText("Matches").waitFor();
    expect(await screen()).toEqual(before);
    expect(await focused(page)).toBe("lib/f200.ts");
    await page.goForward();
    await titled("f200.ts");
    expect(await screen()).toEqual(after);
  });

  test("a double click does what one click does", async () => {
    const files = filesOf(48, (at) => [`${"ab"[at % 2]}/d${at % 3}/f${at}.ts`, importing("../../a/d0/f0")]);
    const { page, drawn, label, titled } = await open(files);
    await label("a").dblclick();
    expect([await drawn(".box.open"), await drawn(".box.chosen")]).toEqual([["a"], ["a"]]);

    await page.locator("#search").fill("f1.ts");
    await page.keyboard.press("Enter");
    await page.locator('a[title="a/d0/f0.ts"]').dblclick();
    await titled("f0.ts");
    await page.goBack();
    await titled("f1.ts");
  });

  test("a press that drags nothing lets the view finish its move", async () => {
    const files = filesOf(80, (at) => [`${at < 3 ? `d${at}` : "wide"}/f${at}.ts`, ""]);
    const viewOf = ({ page }) => page.locator("#graph > g").getAttribute("transform");
    const still = await open(files);
    await still.click("wide");

    const moving = await open(files, { reducedMotion: "no-preference" });
    await moving.page.clock.install({ time: 0 });
    await moving.page.reload();
    await moving.page.clock.pauseAt(3_600_000);
    await moving.label("wide").dblclick({ force: true });
    await moving.page.clock.runFor(1000);
    expect(await viewOf(moving)).toBe(await viewOf(still));
  });

  test("on a phone, labels can be read and the panel can be hidden", async () => {
    const files = filesOf(60, (at) => [`a-folder-with-a-long-name-${at % 20}/f${at}.ts`, ""]);
    const { page, label } = await open(files, {
      viewport: { width: 390, height: 800 },
      isMobile: true,
      hasTouch: true,
    });
    const fontSize = () =>
      page
        .locator(".box text")
        .first()
        .evaluate((text) => 13 * text.getScreenCTM().a);
    expect(await fontSize()).toBeGreaterThan(11);
    const before = await page.locator("#graph").boundingBox();
    expect([before.width, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([390, 390]);

    await page.getByRole("button", { name: "Panel" }).tap();
    expect(await page.locator("#panel").isVisible()).toBe(false);
    expect((await page.locator("#graph").boundingBox()).height).toBeGreaterThan(before.height + 300);
    await label("a-folder-with-a-long-name-0").tap();
    expect(await fontSize()).toBeGreaterThan(11);
    await page.getByRole("button", { name: "Panel" }).tap();
    expect(await page.locator("h2").innerText()).toBe("a-folder-with-a-long-name-0/");
  });

  test("search takes a path or a name as it is pasted", async () => {
    const { page, listed, panel } = await open({
      "src/store.ts": "export class Store {}\nexport function save() {}",
      "src/store.test.ts": "",
      "app/(shop)/page.tsx": "",
      "app/page.tsx": "",
    });
    const firstFor = async (query) => {
      await page.locator("#search").fill(query);
      return [query, (await listed("Matches"))[0]];
    };
    const pasted = [
      ...["./src/store.ts", "../store.js", "@/store.ts", "src\\store.ts", "/home/me/repo/src/store.ts"],
      ...["src/store.ts:12:3", "src/store.ts:1-9", '"./src/store.ts";', "src/store.ts#L4"],
      ...["at save (/repo/src/store.ts:12:3)", "at src/store.ts:12:3", "new Store()", "await save()", "<Store />"],
      ...["save()", "`save()`", "save(a, b);", "save<T>(", "Store.load()", "store::Store", 'save("./a")'],
    ];
    for (const query of pasted) expect(await firstFor(query)).toEqual([query, "src/store.ts"]);
    for (const query of ["(shop)/page", "./app/(shop)/page.tsx"]) {
      expect(await firstFor(query)).toEqual([query, "app/(shop)/page.tsx"]);
    }
    await firstFor("nowhere()");
    expect(await panel()).toMatch(/^No path or exported name.*orch find/);
  });

  test("an address leads to its file, or says that the file is gone and where to look", async () => {
    const files = { "src/old/kept.ts": "", "src/new/deep/moved.tsx": "", "main.ts": "" };
    const { visit, listed, panel, titled } = await open(files, { address: "#src/old/moved.ts" });
    expect(await panel()).toMatch(/src\/old\/moved\.ts\s+It is not on this page/);
    expect([await listed("Same name"), await listed("Nearest folder")]).toEqual([
      ["src/new/deep/moved.tsx"],
      ["src/old"],
    ]);
    const titles = { "#./main.ts": "main.ts", "#src/old/": "old/", "#src/new": "new/deep/", "#100%": "100%" };
    for (const [address, title] of Object.entries(titles)) {
      await visit(address);
      await titled(title);
    }
    await visit("#?cycle=main.ts");
    await titled("main.ts");
    expect(await panel()).toContain("It is in no cycle.");
  });

  test("names stay text", async () => {
    const name = `<!--<script></script><img src=x onerror="console.log(1)">#%'.ts`;
    const { page, click, visit, panel, titled } = await open({ [name]: importing("./<b>gone</b>"), "other.ts": "" });
    await click(name);
    expect(await panel()).toMatch(/<img src=x onerror="console\.log\(1\)">#%'\.ts.*<b>gone<\/b>/s);
    expect(await page.locator("img, code b").count()).toBe(0);
    await visit("#<img src=x>");
    await titled("<img src=x>");
  });

  test("the page carries the licences of the libraries in it", async () => {
    const { page } = await open({ "a.ts": "" });
    const source = await page.content();
    expect(source).toMatch(/# @msagl\/core\s[^#]*Copyright[^#]*Permission is hereby granted/);
    expect(source).toMatch(/# d3-zoom\s+Copyright[^#]*Permission to use/);
  });

  test("an empty repo gives an empty page", async () => {
    const { drawn, panel } = await open({});
    expect(await drawn(".box")).toEqual([]);
    expect(await panel()).toMatch(/^No file/);
  });
});
