import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defineLanguage } from "../../../../core/index.ts";
import { estimateTokens } from "../../../../engine/text/tokens.ts";
import { find } from "../../../../plugins/queries/find/answer.ts";
import { formatAnswer } from "../../../../plugins/queries/find/format.ts";
import { bestFunctions, bestHits, mapOf, SHOP } from "./shop.ts";

const shop = await mapOf(SHOP);
const places = (map, words, budget = 600) => find(map, words, budget).hits.map(({ path, name }) => `${path} ${name}`);
const many = (count, fileAt) => Object.fromEntries(Array.from({ length: count }, (_, at) => fileAt(at)));

describe("the first hit", () => {
  test.each([
    ["applyVoucher", "src/cart/voucher.ts applyVoucher"],
    ["apply_voucher", "src/cart/voucher.ts applyVoucher"],
    ["apply voucher", "src/cart/voucher.ts applyVoucher"],
    ["where is `applyVoucher()` defined?", "src/cart/voucher.ts applyVoucher"],
    ["the basket's discount for a customer is lost in applyVoucher", "src/cart/voucher.ts applyVoucher"],
    ["sessionage", "src/auth/session.ts SESSION_AGE"],
    ["refresh", "src/auth/session.ts refresh"],
    ["Basket.refresh", "src/cart/basket.ts refresh"],
    ["session.refresh", "src/auth/session.ts refresh"],
    ["Wire", "src/mail/client.gen.ts Wire"],
    ["voucher.ts", "src/cart/voucher.ts applyVoucher"],
    ["./src/cart/basket.ts", "src/cart/basket.ts Basket"],
    ["/home/me/shop/src/cart/basket.ts:12", "src/cart/basket.ts Basket"],
    ["a customer gets the discount twice", "src/cart/basket.ts redeem"],
    ["expiring passwords", "src/auth/session.ts refresh"],
    ["auth", "src/auth/session.ts refresh"],
    ["oucher", "src/cart/voucher.ts applyVoucher"],
    ["retries of a delivery", "src/mail/send.ts send"],
    ["tests for retries of a delivery", "test/send.test.ts "],
  ])("for %s is %s", (words, expected) => expect(places(shop, words)[0]).toBe(expected));
});

test("every declaration of a name comes before the files that use it, however much they do", async () => {
  const map = await mapOf({
    ...many(60, (at) => [`load/row/use${at}.ts`, `export function use() { ${"loadRow();".repeat(9)} }`]),
    "a.test.ts": "export function loadRow() {}",
    "b.ts": "export class B { loadRow() {} }",
    "c.ts": "export function loadRow() {}",
    "d.ts": "export const LOAD_ROW = 1;",
  });
  const hits = places(map, "loadRow");
  expect(hits.slice(0, 4)).toEqual(["c.ts loadRow", "b.ts loadRow", "a.test.ts loadRow", "d.ts LOAD_ROW"]);
  expect(hits).toHaveLength(5);
  expect(places(map, "loadRow", 5000)).toHaveLength(64);
});

test("words that stand together beat the same words far apart", async () => {
  const gap = "filler ".repeat(50);
  const map = await mapOf({ "a.ts": `// cache ${gap} expiry`, "b.ts": `// ${gap}\n// cache expiry` });
  expect(find(map, "wrong cache expiry", 600).hits[0]).toMatchObject({ path: "b.ts", line: 2, name: "" });
});

test("a name of one letter, or one that is a filler word, is found", async () => {
  const map = await mapOf({ "x.ts": "export const t = 1;\nexport function add() {}\nexport const $ = 2;" });
  for (const name of ["t", "add", "$"]) expect(places(map, name)).toEqual([`x.ts ${name}`]);
  expect(find(map, "x.ts", 600).hits).toHaveLength(1);
});

test("a plugin's name with a dash is exact", async () => {
  const symbols = (text) => [{ name: text.split(":")[0], kind: "target", line: 1, export: "named", signature: "" }];
  const make = defineLanguage({
    name: "make",
    files: ["**/*.mk"],
    extract: ({ text }) => ({ symbols: symbols(text) }),
  });
  const map = await mapOf({ "a.mk": "build-docs:", "build/docs.mk": "all: build-docs build-docs" }, make);
  expect(places(map, "build-docs")).toEqual(["a.mk build-docs", "build/docs.mk all"]);
});

test("any script is searched", async () => {
  const map = await mapOf({
    "a.ts": "export function check() {\n  // 检查用户登录状态\n}",
    "b.ts": "export function найтиЗаказ() {}",
    "c.ts": "export function menu() {\n  // cafe\u0301\n}",
    "d.ts": "export function other() {\n  // 录制用的户外视频\n}",
  });
  expect(places(map, "用户登录失败")[0]).toBe("a.ts check");
  expect(places(map, "где «заказ»?")).toEqual(["b.ts найтиЗаказ"]);
  expect(places(map, "CAFÉ")).toEqual(["c.ts menu"]);
});

describe("the budget", async () => {
  const parameters = Array.from({ length: 40 }, (_, at) => `option${at}: string`).join(", ");
  const map = await mapOf(
    many(50, (at) => [`src/deep/down/part${at}.ts`, `export function drawShape(${parameters}) {}`]),
  );

  test.each([50, 150, 600, 3000])("of %i is kept, and the cut is told", (budget) => {
    const answer = find(map, "drawShape", budget);
    expect(answer.truncated).toBe(true);
    expect(answer.hits.length).toBeGreaterThanOrEqual(budget < 600 ? 1 : 5);
    for (const { signature } of answer.hits) expect(signature).toContain("drawShape");
    expect(formatAnswer(answer)).toMatch(/--budget$/);
    expect(estimateTokens(formatAnswer(answer))).toBeLessThanOrEqual(budget);
  });

  test("cuts nothing when it is large enough", () => {
    const { hits, truncated } = find(map, "drawShape", 100_000);
    expect([hits.length, truncated]).toEqual([50, false]);
  });
});

test("no text makes a search throw", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("refresh", ".", "/", "::", " ", "a.ts", "_", "\n", "at x (cart/basket.ts:3:1)"),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      for (const { path } of [
        ...find(shop, text, 600).hits,
        ...bestHits(shop, text, 3),
        ...bestFunctions(shop, text, 5),
      ])
        expect(SHOP[path]).toBeDefined();
    }),
  );
});

describe("leads for a prompt", async () => {
  const map = await mapOf({ ...SHOP, ...many(120, (at) => [`lib/part${at}.ts`, `export const value${at} = "new";`]) });
  const leads = (prompt) => bestHits(map, prompt, 4).map(({ path, name }) => `${path} ${name}`);

  test("are one symbol for each file that matches well", () => {
    expect(leads("An expired password does not force a sign-in")).toEqual(["src/auth/session.ts refresh"]);
  });

  test("need less in a small repo", () => {
    expect(bestHits(shop, "the total is kaputt", 4).map(({ name }) => name)).toEqual(["total"]);
  });

  test("survive a long pasted log", () => {
    const log = Array.from({ length: 900 }, (_, at) => `warning w${at}x at step${at}`).join("\n");
    expect(leads(`applyVoucher throws:\n${log}`)[0]).toBe("src/cart/voucher.ts applyVoucher");
  });

  test.each(["", "?!", "write a new poem about autumn leaves", "book a table for the customer dinner on Friday night"])(
    "are none for %j",
    (prompt) => expect(leads(prompt)).toEqual([]),
  );
});
