// Each signal of ranking has a case that it alone decides: the order is right with it, and wrong once it is 0.
import { expect, test } from "vitest";
import { bestFunctions, readPrompt } from "../../engine/index.ts";
import { rank } from "../../engine/ranking/rank.ts";
import { SHARES, WEIGHTS } from "../../engine/ranking/signals.ts";
import { mapOf } from "../plugins/queries/find/shop.ts";

const filler = (count) => "other ".repeat(count);
const comment = (text) => `// ${text}\n`;
const fn = (name, body = "", lines = 0) => `function ${name}() {\n// ${body}\n${"\n".repeat(lines)}}\n`;
const two = (a, b) => ({ "aa.ts": a, "bb.ts": b });
const one = (...parts) => ({ "aa.ts": parts.join("") });
/** Long enough that no name in it is taken for the thing that is asked for. */
const asking = (words) => `it breaks whenever somebody opens ${words}`;
const REPORT = Array.from({ length: 24 }, (_, at) => `word${at}x`).join(" ");
const QUOTE = "voucher expired before checkout";

/** The prompt, the files, and the file that must come first. Of two that score alike, the earlier path comes first. */
const FILE_CASES = {
  evidence: {
    folder: [
      asking("billing"),
      { "admin/aa.ts": comment("billing"), "billing/aa.ts": comment("billing") },
      "billing/aa.ts",
    ],
    fileName: [
      asking("billing"),
      { "admin-page.ts": comment("billing"), "billing-page.ts": comment("billing") },
      "billing-page.ts",
    ],
    names: [
      asking("billing"),
      two(`const billingAa = 1, otherBb = 2; // billing`, `const billingAa = 1, billingBb = 2; // other`),
      "bb.ts",
    ],
    body: [asking("billing"), two(comment("billing other other"), comment("billing billing billing")), "bb.ts"],
    isFileName: [
      asking("billing"),
      { "aa-billing.ts": comment("billing"), "billing.ts": comment("billing other") },
      "billing.ts",
    ],
    declared: [
      `${asking("it")}\ntaxRate`,
      two("const rateTax = 1; // taxRate", "const taxRate = 1; // rateTax"),
      "bb.ts",
    ],
    used: [asking("taxRate"), two(comment("tax rate"), comment("taxRate")), "bb.ts"],
    bestName: [asking("billing"), two("const billingAaBb = 1, cc = 2;", "const billing = 1, aaBbCc = 2;"), "bb.ts"],
    pairs: [asking("tax rate"), two(comment(`tax ${filler(9)} rate`), comment(`rate tax ${filler(9)}`)), "bb.ts"],
    passage: [
      asking("tax rate"),
      two(comment(`tax ${filler(40)} rate`), comment(`tax ${filler(9)} rate ${filler(31)}`)),
      "bb.ts",
    ],
  },
  file: {
    evidence: [asking("tax rate"), two(comment(`tax ${filler(3)}`), comment("tax rate")), "bb.ts"],
    size: [asking("billing"), two(comment("billing"), comment(`billing ${filler(30)}`)), "bb.ts"],
    chance: [`${REPORT} billing`, two(comment(`word1x ${filler(90)}`), comment(`word1x ${filler(50)}`)), "bb.ts"],
    frame: ["it fails\n    at run (bb.ts:2:1)", two(fn("run"), fn("run")), "bb.ts"],
  },
};

/** The prompt, the files, and the symbol that must come first. */
const SYMBOL_CASES = {
  evidence: [
    asking("billing"),
    { "admin/aa.ts": fn("first", "billing"), "billing/aa.ts": fn("second", "billing") },
    "second",
  ],
  cited: [
    `${asking("billing")}\nin bb.ts, or aa`,
    two(fn("first", "billing billing"), fn("second", "billing other")),
    "second",
  ],
  share: [asking("billing"), { "aa.test.ts": fn("first", "billing", 6), "bb.ts": fn("second", "billing") }, "second"],
  chance: [
    `${REPORT} billing`,
    two(fn("first", "word1x", 1) + fn("pad", filler(90)), fn("second", "word1x")),
    "second",
  ],
  words: [asking("billing"), one(fn("first", "billing"), fn("second", "billing billing")), "second"],
  passage: [asking("tax rate"), one(fn("first", `tax ${filler(40)} rate`), fn("second", "tax rate")), "second"],
  name: [asking("billing"), one(fn("first", "billing"), fn("billingDay")), "billingDay"],
  named: [asking("taxRate"), one(fn("rateTax", "taxRate", 1), fn("taxRate", "rateTax")), "taxRate"],
  frame: ["billing fails\n    at inner (aa.ts:5:1)", one(fn("first", "billing"), fn("second", "inner")), "second"],
  quote: [QUOTE, one(fn("first", "checkout before expired voucher"), fn("second", QUOTE)), "second"],
  length: [asking("billing"), one(fn("first", "billing"), fn("second", "billing", 4)), "second"],
  isValue: [asking("billing"), one("const first = [\n// billing\n];\n", fn("second", "billing")), "second"],
  isConstructor: [
    asking("billing"),
    one("class Aa {\nconstructor() {\n// billing\n}\nsecond() {\n// billing\n}\n}"),
    "second",
  ],
  isType: [asking("billing"), one("interface First {\n// billing\n}\n", fn("second", "billing")), "second"],
  isStatements: [asking("billing"), two("run();\n\n\n// billing", fn("second", "billing")), "second"],
};

/** What `read` gives as the signal is, and with the signal out of play. A copy of the map is not ranked from memory. */
function withAndWithout(table, name, map, read, neutral = 0) {
  const weight = table[name];
  const right = read(Object.create(map));
  table[name] = neutral;
  const without = read(Object.create(map));
  table[name] = weight;
  return [right, without];
}

const firstFile = (text) => (map) => rank(map, readPrompt(text)).files[0].file.path;
const symbolAt = (text, place) => (map) => bestFunctions(map, readPrompt(text), 3)[place].name;

function expectToDecide([right, without], wanted) {
  expect(right).toBe(wanted);
  expect(without).not.toBe(wanted);
}

for (const [level, cases] of Object.entries(FILE_CASES)) {
  test.each(Object.keys(WEIGHTS[level]))(`${level}: %s`, async (name) => {
    const [text, files, wanted] = cases[name];
    // Symbols reorder the best files, and have signals of their own that are much like these.
    const byOwnScore = (map) => rank(map, readPrompt(text)).files.toSorted(higherScoreThenPath)[0].file.path;
    expectToDecide(withAndWithout(WEIGHTS[level], name, await mapOf(files), byOwnScore), wanted);
  });
}

function higherScoreThenPath(a, b) {
  return Math.abs(a.score - b.score) > 1e-9 ? b.score - a.score : a.file.path.localeCompare(b.file.path);
}

test.each(Object.keys(WEIGHTS.symbol).filter((name) => name !== "siblings"))("symbol: %s", async (name) => {
  const [text, files, wanted] = SYMBOL_CASES[name];
  const first = (map) => {
    const ranking = rank(map, readPrompt(text));
    const scored = ranking.files.flatMap((file) =>
      ranking.symbolsOf(file).map((unit) => ({ ...unit, file: file.file })),
    );
    return scored.sort(higherScoreThenPath)[0].symbol?.name;
  };
  expectToDecide(withAndWithout(WEIGHTS.symbol, name, await mapOf(files), first), wanted);
});

test("symbol: siblings", async () => {
  const map = await mapOf({
    ...two(fn("save", "billing", 1), fn("save", "billing", 1)),
    "cc.ts": fn("load", "billing"),
  });
  expectToDecide(withAndWithout(WEIGHTS.symbol, "siblings", map, symbolAt(asking("billing"), 1)), "load");
});

const ORDER_CASES = {
  file: two(fn("first", "billing", 1), fn("second", `billing ${filler(60)}`)),
  symbols: two(fn("first", "billing"), fn("second", "billing", 9)),
};

test.each(Object.keys(WEIGHTS.order))("order: %s", async (name) => {
  const map = await mapOf(ORDER_CASES[name]);
  expectToDecide(withAndWithout(WEIGHTS.order, name, map, firstFile(asking("billing"))), "bb.ts");
});

const SHARE_CASES = {
  relatedWord: [asking("parsing"), two(comment("parser"), comment("parsing")), "bb.ts"],
  aside: [
    asking("billing"),
    { "aa.test.ts": comment("billing billing"), "bb.ts": comment("billing other other") },
    "bb.ts",
  ],
  besideTests: [
    "the tests of billing",
    { "aa.ts": comment("billing billing"), "bb.spec.ts": comment("billing") },
    "bb.spec.ts",
  ],
};

test.each(Object.keys(SHARES))("share: %s", async (name) => {
  const [text, files, wanted] = SHARE_CASES[name];
  expectToDecide(withAndWithout(SHARES, name, await mapOf(files), firstFile(text), 1), wanted);
});
