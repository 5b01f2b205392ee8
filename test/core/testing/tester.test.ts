import { defineLanguage } from "orchestration-kit";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const source = "use b\nlet one\nlet two\n";
const sample = { path: "a.toy", source };

function read(text) {
  const lines = text.split("\n").map((line, at) => ({ words: line.split(" "), line: at + 1 }));
  const after = (keyword) => lines.filter(({ words }) => words[0] === keyword && words[1]);
  return {
    symbols: after("let").map(({ words: [, name], line }) => ({ name, kind: "variable", line, signature: name })),
    imports: after("use").map(({ words: [, specifier] }) => ({ specifier })),
  };
}

const testerOf = (extract, more = {}) =>
  languageTester(defineLanguage({ name: "toy", files: ["*.toy"], extract: ({ text }) => extract(text), ...more }));
const good = testerOf(read);
const changing = (change) =>
  testerOf((text) => ({
    ...read(text),
    symbols: read(text).symbols.map((symbol) => ({ ...symbol, ...change(symbol) })),
  }));
const throwingOn = (isFatal) =>
  testerOf((text) => {
    if (isFatal(text)) throw new Error("boom");
    return read(text);
  });

test("a sound plugin passes, and its file is returned", async () => {
  const file = await good.check({ ...sample, symbols: ["one", { name: "two", line: 3 }], imports: ["b"] });
  expect(file.symbols).toHaveLength(2);
});

test("a member is named with its parent", async () => {
  const members = changing(() => ({ parent: "Box" }));
  await members.check({ ...sample, symbols: ["Box.one", "Box.two"] });
  await expect(members.check({ ...sample, symbols: ["one", "two"] })).rejects.toThrow("Box.one");
});

test.each([
  ["a missing symbol", { symbols: ["one", "two", "three"] }],
  ["a spare symbol", { symbols: ["one"] }],
  ["symbols out of order", { symbols: ["two", "one"] }],
  ["a wrong field", { symbols: ["one", { kind: "class" }] }],
  ["a spare import", { imports: [] }],
  ["a wrong kind of import", { imports: [{ specifier: "b", kind: "lazy" }] }],
])("it fails on %s", async (_, expected) => {
  await expect(good.check({ ...sample, ...expected })).rejects.toThrow("deep-equal");
});

let runs = 0;
test.each([
  ["skips the file", testerOf(() => ({ skip: "no thanks" })), "was not mapped: no thanks"],
  ["takes other files", testerOf(read, { files: ["*.other"] }), "no language matches it"],
  ["throws", throwingOn(() => true), 'plugin "toy" failed: boom'],
  ["returns a nameless symbol", changing(() => ({ name: "" })), "needs a name"],
  ["sees an error in sound source", testerOf((text) => ({ ...read(text), problems: [{ message: "odd" }] })), "odd"],
  ["counts lines from 0", changing(({ line }) => ({ line: line - 1 })), "one is said to be on line 1"],
  ["ends a symbol after the file", changing(() => ({ endLine: 9 })), "one ends on line 9"],
  ["throws on an empty file", throwingOn((text) => text === ""), "damaged copy"],
  ["throws on a cut-off file", throwingOn((text) => text.endsWith("let o")), "damaged copy"],
  ["throws on a file with no start", throwingOn((text) => text.startsWith("e")), "damaged copy"],
  ["throws on scrambled lines", throwingOn((text) => text.endsWith("one\nuse b")), "damaged copy"],
  ["keeps state in its symbols", changing(() => ({ detail: `run ${runs++}` })), "pure function"],
  ["keeps state in its data", testerOf((text) => ({ ...read(text), data: runs++ })), "pure function"],
  ["trims the text", testerOf((text) => read(text.trim())), "move every symbol down"],
])("it fails a plugin that %s", async (_, tester, message) => {
  await expect(tester.check(sample)).rejects.toThrow(message);
});

test("it fails a plugin that misses a syntax error", async () => {
  await expect(good.check({ ...sample, broken: true })).rejects.toThrow("no problem was reported");
});

test("map links files, and rejects if linking throws", async () => {
  const files = { "a.toy": "use ./b\n", "b.toy": Buffer.from("let one\n") };
  expect((await good.map(files)).file("b.toy").importedBy).toEqual([{ path: "a.toy", kind: "static" }]);
  const link = () => Promise.reject(new Error("boom"));
  await expect(testerOf(read, { link }).map(files)).rejects.toThrow("failed to link: boom");
});
