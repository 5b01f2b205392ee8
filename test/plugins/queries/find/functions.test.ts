import { describe, expect, test } from "vitest";
import { readReport } from "../../../../engine/prompt/report.ts";
import { find } from "../../../../plugins/queries/find/answer.ts";
import { bestFunctions, mapOf, SHOP } from "./shop.ts";

const many = (count, itemAt) => Array.from({ length: count }, (_, at) => itemAt(at));
const steps = (count) => many(count, (at) => `  step${at}();\n`).join("");

const map = await mapOf({
  ...SHOP,
  ...Object.fromEntries(many(120, (at) => [`lib/part${at}.ts`, `export const value${at} = "new";`])),
  "src/cart/checkout.ts": `export function checkout() {\n${steps(200)}  chargeCard(invoice);\n${steps(99)}}\n`,
  "src/stock/shelf.ts": `export const SHELF_CAPACITY = 9;
export class StockShelf {
  constructor(shelf, capacity) {}

  restock(shelf) {
    if (shelf.size > SHELF_CAPACITY) throw new Error("there is no room left on this shelf");
  }

  next() {
    return [1].map(function inner() {
      return 2;
    });
  }
}
`,
  "src/help/form.ts": `export function issueForm() {
  return "Describe the bug. Steps to reproduce. Expected behavior. Node version. I searched for duplicates";
}`,
});
const ask = (text, count = 10) => bestFunctions(map, text, count);
const sureOf = (text) => ask(text).flatMap(({ name, sure }) => (sure ? name : []));

describe("the first function", () => {
  test.each([
    ["a customer gets the discount twice", "redeem"],
    ["a shelf goes over its capacity", "restock"],
    ["StockShelf", "StockShelf"],
    ["StockShelf overflows its capacity", "restock"],
    ["SHELF_CAPACITY", "SHELF_CAPACITY"],
    ["Basket.refresh", "refresh"],
    ["retries of a delivery", "send"],
    ["write unit tests for send", "send"],
    ["tests for retries of a delivery", ""],
  ])("for %s is %j", (text, name) => expect(ask(text)[0].name).toBe(name));
});

test("hits come best first across files, and no more than were asked for", () => {
  const hits = ask("the discount of a voucher is lost on refresh", 4);
  const scores = hits.map(({ score }) => score);
  expect([hits.length, scores[0]]).toEqual([4, 1]);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(new Set(hits.map(({ path }) => path)).size).toBeGreaterThan(1);
});

test("a long function says which of its lines match, and none of its comment", () => {
  expect(ask("checkout charges the card twice")[0]).toMatchObject({ name: "checkout", lines: [202, 1] });
  expect(ask("discount of a voucher for a customer")[0]).toMatchObject({ name: "redeem", lines: [8, 9] });
});

describe("a hit is sure", () => {
  test.each([
    ["why does applyVoucher say yes?", "applyVoucher"],
    ["it broke today\n\nI had called `Basket.total()` before that", "total"],
    ["since the upgrade on Monday our warehouse staff see 'there is no room left on this shelf' daily", "restock"],
    ["an expired password does not force a sign-in", "refresh"],
  ])("for %j", (text, name) => expect(sureOf(text)).toEqual([name]));

  test.each(["next", "ok, next!", "book a table for the customer dinner", "how do I use `total()` in Excel?", "?!"])(
    "never for %j",
    (text) => expect(sureOf(text)).toEqual([]),
  );
});

describe("a stack trace", () => {
  test("leads to its innermost frame in the repo and its line, then to the callers", () => {
    const hits = ask(`it crashes
TypeError: x is undefined
    at parse (/srv/app/node_modules/lib/cart/voucher.ts:3:1)
    at Object.checkout (C:\\srv\\app\\src\\cart\\checkout.ts:150:3)
    at inner (file:///srv/app/src/stock/shelf.ts:11:7)`);
    expect(hits.filter(({ sure }) => sure).map(({ name, lines }) => [name, lines[0]])).toEqual([
      ["checkout", 150],
      ["next", 11],
    ]);
  });

  test("of another version is followed by its names", () => {
    expect(ask("    at Basket.total (/app/src/cart/basket.ts:8:1)")[0]).toMatchObject({ name: "total", sure: true });
  });

  test.each([
    ['  File "/lib/shop/stock.py", line 7, in save', "/lib/shop/stock.py", 7, "save"],
    ["shop/stock.py:7: in save", "shop/stock.py", 7, "save"],
    [
      "    at async Stock.save (http://localhost:5173/src/stock.ts?t=1:7:2)",
      "http://localhost:5173/src/stock.ts",
      7,
      "save",
    ],
    ["    at /app/stock.js:7:2", "/app/stock.js", 7, ""],
    ["save@http://localhost/stock.js:7:2", "http://localhost/stock.js", 7, "save"],
    ["   at Shop.Stock.Save(Int32 id) in C:\\Shop\\Stock.cs:line 7", "C:/Shop/Stock.cs", 7, "Save"],
    ["   at Shop.Stock`1.<Save>d__4.MoveNext()", "", 0, "Save"],
  ])("has a frame in %s", (text, path, line, name) => {
    expect(readReport(`crash\r\n${text}\r\n`).frames).toMatchObject([{ path, line, name }]);
  });

  test("from Python has its innermost frame last", () => {
    const { frames } = readReport('File "a.py", line 1, in outer\n  inner()\nFile "a.py", line 5, in inner');
    expect(frames.map(({ name }) => name)).toEqual(["inner", "outer"]);
  });
});

test("a report's form is not its subject", () => {
  const report = `Customer gets two discounts
<!-- Describe the bug,
and give steps to reproduce -->
- [x] I searched for duplicates
### Describe the bug
**Steps to reproduce**
Expected behavior:
- Node version: 22.1`;
  expect(find(map, report, 600).hits.map(({ path }) => path)).toEqual(["src/cart/basket.ts"]);
});

test("a link keeps only the path of a source file", () => {
  const { text } = readReport("bug\nhttps://example.com/a/b/blob/main/src/cart.ts#L3 https://example.com/forum");
  expect(text.split(/\s+/).filter(Boolean)).toEqual(["bug", "src/cart.ts"]);
});
