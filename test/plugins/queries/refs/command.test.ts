import fs from "node:fs";
import { defineLanguage } from "orchestration-kit";
import { expect, test } from "vitest";
import { projectOf } from "../../../support/query.ts";
import { repoWith } from "../../../support/repo.ts";
import { SAMPLE } from "../../../support/sample.ts";

const FILES = {
  "cart.ts":
    "export interface Priced {\n  total(): number;\n}\nexport class Cart implements Priced {\n  total() {\n    return 1;\n  }\n}\n",
  "page.ts":
    'import { Cart } from "./cart";\nexport function show(cart: Cart, other) {\n  cart.total();\n  other.total();\n}\n',
  "cart.test.ts": 'import { Cart } from "./cart";\nnew Cart().total();\n',
  "Cart.marko": "<p>${cart.total()}</p>\n",
};
const ANSWER = `Cart.total (cart.ts:5): 3 uses in 2 files, 1 uncertain, and 1 mention.
page.ts:3 in show: cart.total();
Uncertain, as the source does not bind them to it (1):
page.ts:4 in show: other.total();
In tests (1):
cart.test.ts:2: new Cart().total();
Bases and overrides: Priced.total (cart.ts:2)
Mentions, in text that no reader accounts for (1):
Cart.marko:1: <p>\${cart.total()}</p>`;

test("answers the same for each way to name a target, from a cold cache, a warm one and a damaged one", () => {
  const repo = repoWith(FILES);
  for (const target of ["Cart.total", "cart.ts:Cart.total", "cart.ts:6"])
    expect(repo.sh(`orch refs ${target}`)).toBe(ANSWER);
  const cache = repo.path(".git/orchestration/usage");
  expect(fs.readdirSync(cache)).not.toEqual([]);
  for (const name of fs.readdirSync(cache)) {
    fs.writeFileSync(
      `${cache}/${name}`,
      fs.readFileSync(`${cache}/${name}`, "latin1").replaceAll("total", "tutal"),
      "latin1",
    );
  }
  expect(repo.sh("orch refs Cart.total")).toBe(ANSWER);
  repo.sh("sed -i 4d page.ts");
  expect(repo.sh("orch refs Cart.total")).not.toContain("other.total");
});

test("init and status count the source that no plugin reads", () => {
  const repo = repoWith({ ...FILES, "a.swift": "", "b.swift": "" });
  for (const command of ["init", "status"])
    expect(repo.sh(`orch ${command}`)).toContain("no plugin reads them: 2 .swift, 1 .marko.");
});

test("text says what it cut, and JSON is whole", async () => {
  const project = await projectOf({ "a.ts": `function go() {}\n${"go();\n".repeat(100)}` });
  const { data, text } = await project.run("refs", { targets: ["go"] });
  expect(data.references).toHaveLength(100);
  expect(text()).toMatch(/… and 40 more\nCut short/);
});

test.each([
  ["nothing", "there is no symbol nothing"],
  ["page.ts:1", "line 1 of page.ts is in no symbol"],
  ["page.ts:total", "page.ts declares no total"],
])("%s is an error", async (target, message) => {
  await expect((await projectOf(FILES)).run("refs", { targets: [target] })).rejects.toThrow(message);
});

test("a language that says nothing of uses gets whole words, marked uncertain", async () => {
  const extract = ({ text }) => ({
    symbols: text.startsWith("build:") ? [{ name: "build", kind: "target", line: 1 }] : [],
  });
  const files = { "a.mk": "build:\n", "b.mk": "all: build\nrebuild:\n" };
  const project = await projectOf(files, defineLanguage({ name: "make", files: ["*.mk"], extract }));
  const { references } = (await project.run("refs", { targets: ["build"] })).data;
  expect(references).toMatchObject([{ path: "b.mk", line: 1, certain: false }]);
});

test("no cut of a source makes a language fail to read its uses", async () => {
  for (const [path, text] of Object.entries(SAMPLE)) {
    const cuts = Array.from({ length: text.length }, (_, at) => [
      [`a${at}/${path}`, text.slice(0, at)],
      [`b${at}/${path}`, text.slice(at)],
    ]);
    const map = await (await projectOf(Object.fromEntries(cuts.flat().filter((_, at) => at % 3 === 0)))).map();
    for (const file of map.files) expect(await map.usageOf(file.path), file.path).toBeDefined();
  }
});
