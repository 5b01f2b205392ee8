// Opens a repo's graph page in Chromium, and checks the arrows of many views as they are drawn.
// Usage: node test/bench/graph/run.mjs REPO   Needs a build, and `chromium` on the PATH.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { median, scratch, sh } from "../harness.mjs";
import { strayArrows } from "./stray-arrows.mjs";

/** How many of the folders with the most files of their own are opened, and how many of the largest cycles. */
const [FOLDERS, CYCLES] = [5, 2];

if (!process.argv[2]) throw new Error("Name a repo: node test/bench/graph/run.mjs REPO");
const repo = path.join(scratch, "repo");
sh(scratch, 'git clone -q "$ORIGIN" repo', { PATH: process.env.PATH, ORIGIN: path.resolve(process.argv[2]) });
sh(repo, "orch graph --html > ../page.html");
const { nodes, edges } = JSON.parse(sh(repo, "orch graph --limit 0 --json"));

const browser = await chromium.launch({ executablePath: sh(scratch, "command -v chromium") });
const page = await browser.newPage({ offline: true, reducedMotion: "reduce" });
const url = pathToFileURL(path.join(scratch, "page.html")).href;
await page.goto(url);

const sizes = new Map();
for (const folder of nodes.map((node) => path.posix.dirname(node.path)))
  sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
const folders = [...sizes.keys()].filter((folder) => folder !== ".").sort((a, b) => sizes.get(b) - sizes.get(a));
const cycles = await page.locator('a[href^="#?cycle="]').evaluateAll((links) => links.map((link) => link.hash));
const addresses = ["", ...folders.slice(0, FOLDERS).map((folder) => `#${folder}`), ...cycles.slice(0, CYCLES)];

const drawn = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => ({ ...dataset })));

/** The imports between two boxes on the screen that have no arrow. */
async function missingArrows() {
  const closed = await drawn(".box:not(.open)");
  const boxes = nodes.map((node) => closed.find((box) => `${node.path}/`.startsWith(`${box.path}/`)).path);
  const crossing = edges.filter(({ from, to }) => boxes[from] !== boxes[to]);
  const missing = new Set(crossing.map(({ from, to }) => `${boxes[from]} > ${boxes[to]}`));
  for (const { from, to } of await drawn(".arrow")) missing.delete(`${from} > ${to}`);
  return [...missing].map((pair) => `${pair} is missing`);
}

const faults = [];
const times = { "by default": [], "with every arrow": [] };
let arrows = 0;

async function check(mode, action) {
  const start = performance.now();
  await action();
  await page.locator('#graph[aria-busy="false"]').waitFor({ timeout: 0 });
  times[mode].push(performance.now() - start);
  arrows += await page.locator(".arrow").count();
  faults.push(...(await page.evaluate(strayArrows)));
}

for (const address of addresses) {
  // Only a new load closes the folders of the view before.
  await page.goto("about:blank");
  await check("by default", () => page.goto(url + address));
  await page.getByLabel("Imports by tests").check();
  await check("with every arrow", () => page.getByLabel("Every arrow").check());
  if (!cycles.includes(address)) faults.push(...(await missingArrows()));
}
await browser.close();

for (const fault of faults) console.log(fault);
console.log(`${addresses.length} views, ${arrows} arrows, ${faults.length} stray or missing`);
for (const [mode, list] of Object.entries(times)) {
  console.log(`drawn ${mode} in ${median(list).toFixed(0)} ms, at worst ${Math.max(...list).toFixed(0)} ms`);
}
process.exitCode = faults.length > 0 ? 1 : 0;
