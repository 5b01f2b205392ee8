import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { blankOut, lineFinder, nesting, tokenizer } from "orchestration-kit/kits";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { checkout, tempFolder } from "../../support/repo.ts";

const options = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const text = fc
  .array(fc.constantFrom(...'ab_1 \n\t\u00a0é😀"`${}()[]#=>\\', "Aa", "BB", "${", "\ud800"), { size: "medium" })
  .map((parts) => parts.join(""));

const hole = {
  rules: [
    { match: /\}/, exit: true },
    { match: /`/, enter: () => template },
  ],
};
const template = { rules: [{ match: /`/, exit: true }, { match: /\$\{/, enter: () => hole }, /[^`$]+|\$/] };
const syntax = { rules: [/#.*/g, /x*/, { match: /"[^"]*"/, mark: "''" }, { match: /`/, enter: () => template }] };

test("the example in the docs works", async () => {
  const [, example] = /```ts\n(.*?)```/s.exec(fs.readFileSync(path.join(checkout, "docs/regex-kit.md"), "utf8"));
  const file = path.join(tempFolder(), "proto.ts");
  const local = example
    .replace('"orchestration-kit"', JSON.stringify(`${checkout}/core/index.ts`))
    .replace('"orchestration-kit/kits"', JSON.stringify(`${checkout}/plugins/kits/index.ts`));
  fs.writeFileSync(file, local);
  await languageTester((await import(file)).proto).check({
    path: "shop.proto",
    source: '/* message Old { */\nmessage Cart {\n  option a = "}";\n  message Line { } // }\n}\nservice Till { }\n',
    symbols: [
      { name: "Cart", line: 2, endLine: 5 },
      { name: "Till", kind: "service" },
    ],
  });
});

test("strings are blanked, and the code in their holes is kept", () => {
  expect(blankOut('a "#" `b ${c + `d`}` e # f', syntax)).toEqual({ code: "a ''       c +       e    ", problems: [] });
});

test("what is never closed, or matches a problem, is reported where it starts", () => {
  expect(blankOut("a `${`", syntax).problems).toMatchObject([{ offset: 2 }]);
  expect(blankOut("a ?", { rules: [{ match: /\?/, problem: "odd" }] }).problems).toEqual([
    { message: "odd", offset: 2 },
  ]);
});

test("a match can be extended", () => {
  const rules = [{ match: /<</, extend: (source, _, end) => source.indexOf("END", end) + 3 }];
  expect(blankOut("a <<\nb\nEND c", { rules }).code).toBe("a   \n \n    c");
});

test("blanking keeps offsets and lines, with or without `starts`", () => {
  const breaks = (source) => source.replace(/[^\n]/g, " ");
  fc.assert(
    fc.property(text, (source) => {
      const blanked = blankOut(source, syntax);
      expect(breaks(blanked.code)).toBe(breaks(source));
      expect(blankOut(source, { ...syntax, starts: /[#"`]/ })).toEqual(blanked);
    }),
    options,
  );
});

test("a stray bracket upsets nothing outside its block", () => {
  const { partner, enclosing, unmatched } = nesting("{(a]}[]");
  expect([...partner]).toEqual([4, -1, -1, -1, 0, 6, 5]);
  expect([...enclosing]).toEqual([-1, 0, 1, 1, -1, -1, -1]);
  expect(unmatched).toEqual([1, 3]);
});

test("every bracket has a partner of its kind, or is unmatched", () => {
  fc.assert(
    fc.property(text, (source) => {
      const { partner, unmatched } = nesting(source);
      for (const { index, 0: bracket } of source.matchAll(/[()[\]{}]/g)) {
        const other = partner[index];
        expect(unmatched.includes(index)).toBe(other < 0);
        if (other > index)
          expect([bracket + source[other], partner[other]]).toEqual([expect.stringMatching(/\(\)|\[\]|\{\}/), index]);
      }
    }),
    options,
  );
});

test("lines are those that counting gives", () => {
  fc.assert(
    fc.property(text, fc.nat(60), (source, at) => lineFinder(source)(at) === source.slice(0, at).split("\n").length),
    options,
  );
});

test("tokens are those that a regex finds", () => {
  const tokenize = tokenizer({ word: /[\wé]/, operators: ["=>"], kindOf: (token) => token.length % 256 });
  fc.assert(
    fc.property(text, (source) => {
      const { texts, starts, kinds } = tokenize(source);
      const expected = [...source.matchAll(/[\wé]+|=>|\S/g)].map(({ 0: token, index }) => [token, index, token.length]);
      expect(texts.map((token, at) => [token, starts[at], kinds[at]])).toEqual(expected);
    }),
    options,
  );
});
