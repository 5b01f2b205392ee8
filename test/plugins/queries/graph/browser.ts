import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { strayArrows } from "../../../bench/graph/stray-arrows.mjs";
import { cleanEnvironment, repoWith } from "../../../support/repo.ts";

export const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();

/** Source that imports each of the specifiers. */
export const importing = (...specifiers: string[]) => specifiers.map((one) => `import "${one}";\n`).join("");

export const filesOf = (count: number, make: (at: number) => [path: string, source: string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => make(at)));

/** Starts Chromium for a suite. A page that logs, throws or loads anything fails its test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, env: cleanEnvironment() });
  });
  afterAll(() => browser?.close());

  return async function open(files, { paths = "", address = "", ...options } = {}) {
    const repo = repoWith(files);
    repo.sh(`orch graph ${paths} --html > page.html`);
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url().includes("page.html") || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    const visit = (hash) => page.goto(pathToFileURL(repo.path("page.html")).href + hash);
    await visit(address);

    const settled = () => page.locator('#graph[aria-busy="false"]').waitFor();
    const label = (path) => page.locator(`.box[data-path=${JSON.stringify(path)}] text`);
    return {
      page,
      visit,
      label,
      click: (path) => label(path).click(),
      panel: () => page.locator("#panel").innerText(),
      titled: (text) => page.getByRole("heading", { name: text, exact: true }).waitFor(),
      /** A box as its path, and an arrow as `from > to`. */
      async drawn(selector) {
        await settled();
        return page
          .locator(selector)
          .evaluateAll((all) => all.map(({ dataset }) => dataset.path ?? `${dataset.from} > ${dataset.to}`).sort());
      },
      async strays() {
        await settled();
        return page.evaluate(strayArrows);
      },
      listed: (title) =>
        page.locator(`details:has(summary:text-is("${title}")) a`).evaluateAll((rows) => rows.map((row) => row.title)),
    };
  };
}
