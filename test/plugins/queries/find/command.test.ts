import { expect, test } from "vitest";
import { repoWith } from "../../../support/repo.ts";
import { MAPS, SAMPLE } from "../../../support/sample.ts";
import { SHOP } from "./shop.ts";

const repo = repoWith({ ...SAMPLE, ...SHOP });
repo.sh("orch generate");

test("it prints a range and a signature, or JSON, the same from a warm cache and a cold one", () => {
  expect(repo.sh("orch find Stock.Left")).toMatch(/^Shop\/Stock\.cs:4\S* .*Stock\.Left/);
  const warm = repo.json("orch find --json -- applyVoucher");
  expect(warm.truncated).toBe(false);
  expect(warm.hits[0]).toEqual({
    path: "src/cart/voucher.ts",
    line: 2,
    endLine: 4,
    name: "applyVoucher",
    signature: "export function applyVoucher(code: string): boolean",
  });
  expect(repo.json("rm -r .git/orchestration && orch find --json -- applyVoucher")).toEqual(warm);
});

test("a word of a body leads to its symbol, and is neither printed nor stored", () => {
  const output = repo.sh("orch find hunter2; orch find --json hunter2");
  expect(output).toContain("src/auth/session.ts:1-4");
  expect([output, ...MAPS.map((name) => repo.map(name))].join()).not.toContain("hunter2");
  expect(repo.try("grep -r hunter2 .git/orchestration").status).toBe(1);
});

test("it answers for the working tree", () => {
  expect(repo.sh("orch find zeppelin")).toMatch(/^Nothing matches/);
  repo.write({ "new file.py": "def fly():\n    return 'zeppelin'\n" });
  expect(repo.sh("orch find zeppelin")).toBe('"new file.py":1-2 def fly()');
});

test.each([
  ["orch find ' '", /nothing to find/],
  ["orch find --budget 0 cart", /50 or more/],
  ["orch find --functions 0 cart", /1 or more/],
])("%s says what to do", (command, message) => {
  const { status, stderr } = repo.try(command);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test("--functions gives symbols with their score, their certainty and their best lines", () => {
  expect(repo.json("orch find --json --functions 2 applyVoucher").hits).toMatchObject([
    { name: "applyVoucher", score: 1, sure: true, lines: [2] },
    { name: "redeem", lines: [8, 9] },
  ]);
});
