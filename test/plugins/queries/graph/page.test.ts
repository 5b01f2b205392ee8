import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cleanEnvironment, repoWith } from "../../../support/repo.ts";

const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();

describe.skipIf(!executablePath)("the page in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, env: cleanEnvironment() });
  });
  afterAll(() => browser?.close());

  async function open(files) {
    const repo = repoWith(files);
    repo.sh("orch graph --html > page.html");
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce" });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url().includes("page.html") || faults.push(request.url()));
    await page.goto(pathToFileURL(repo.path("page.html")).href);
    // The graph is a canvas, so what is drawn is asked of the library, which hangs itself on its container.
    const withGraph = (work, argument) =>
      page.evaluate(`(${work})(document.querySelector("#graph")._cyreg.cy, ${JSON.stringify(argument)})`);
    return {
      page,
      faults,
      drawn: (selector) =>
        withGraph(
          (cy, which) =>
            cy
              .$(which)
              .map((one) => (one.isNode() ? one.id() : `${one.data("source")} > ${one.data("target")}`))
              .sort(),
          selector,
        ),
      /** Near its top, where an open folder has its title. */
      async click(id) {
        const position = await withGraph((cy, name) => {
          const { x, y } = cy.$id(name).renderedPosition();
          return { x, y: y - cy.$id(name).renderedHeight() / 2 + 10 * cy.zoom() };
        }, id);
        await page.locator("#graph").click({ position });
      },
      listed: (title) =>
        page.locator(`details:has(summary:text-is("${title}")) a`).evaluateAll((rows) => rows.map((row) => row.title)),
    };
  }

  test("folders open and close, search finds a symbol, and a file shows its imports and dependents", async () => {
    const filler = Array.from({ length: 300 }, (_, at) => [`lib/f${at}.ts`, 'import "../core/b";']);
    const { page, faults, drawn, click, listed } = await open({
      ...Object.fromEntries(filler),
      "app/main.ts": 'import "../core/a";',
      "core/a.ts": 'import "./b";\nexport function needle() {}',
      "core/b.ts": 'import "./a";',
    });
    expect(await drawn("node")).toEqual(["app", "core", "lib"]);
    expect(await listed("Cycles")).toEqual(["core/a.ts"]);

    await click("core");
    expect(await drawn("node.cycle")).toEqual(["core", "core/a.ts", "core/b.ts"]);
    expect(await drawn("edge.cycle")).toEqual(["core/a.ts > core/b.ts", "core/b.ts > core/a.ts"]);
    await click("core/b.ts");
    expect(await drawn("edge.dependents")).toEqual(["core/a.ts > core/b.ts", "lib > core/b.ts"]);
    await page.getByRole("button", { name: /Show \d+ more/ }).click();
    expect(await listed("Imported by")).toHaveLength(301);
    await click("core");
    expect(await drawn("node")).toEqual(["app", "core", "lib"]);

    await page.keyboard.type("/needl");
    await page.keyboard.press("Enter");
    await page.locator('h2:text-is("a.ts")').waitFor();
    expect(await drawn("edge.imports")).toEqual(["core/a.ts > core/b.ts"]);
    expect(await listed("Imported by")).toEqual(["app/main.ts", "core/b.ts"]);
    await page.goBack();
    await page.locator('h2:text-is("core/")').waitFor();
    expect(faults).toEqual([]);
  });

  test("names stay text", async () => {
    const name = `<!--<script></script><img src=x onerror="console.log(1)">#%'.ts`;
    const { page, faults, click } = await open({ [name]: 'import "./<b>gone</b>";', "other.ts": "" });
    await click(name);
    expect(await page.locator("#panel").innerText()).toMatch(
      /<img src=x onerror="console\.log\(1\)">#%'\.ts.*<b>gone<\/b>/s,
    );
    expect(await page.locator("img, code b").count()).toBe(0);
    expect(faults).toEqual([]);
  });

  test("an empty repo gives an empty page", async () => {
    const { drawn, faults } = await open({});
    expect([await drawn("node"), faults]).toEqual([[], []]);
  });
});
