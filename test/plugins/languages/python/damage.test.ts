import fc from "fast-check";
import { python } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(python());
const mapped = (source) => tester.map({ "a.py": source });

test.each([
  ["def broken(:\n    pass", ["broken"]],
  ["def broken(a,\n    return a", ["broken"]],
  ["def broken()\n    local = 1", ["broken"]],
  ["def broken(a b):\n    pass", ["broken"]],
  ["def (a):\n    local = 1", []],
  ["def broken():", ["broken"]],
  ["class Broken(A:\n    def method(self): ...", ["Broken", "Broken.method"]],
  ["BROKEN = [1,\n    2,\nNEXT = 1", ["BROKEN", "NEXT"]],
  ["BROKEN = (1]", ["BROKEN"]],
  ["BROKEN = 1)", ["BROKEN"]],
  ["BROKEN = 'open", ["BROKEN"]],
  ['BROKEN = """open', ["BROKEN"]],
  ['BROKEN = f"{open"', ["BROKEN"]],
  ["BROKEN =", ["BROKEN"]],
  ["BROKEN = = 1", ["BROKEN"]],
  ["def broken(): return (", ["broken"]],
  ["def broken(): x = 1 +", ["broken"]],
  ["def broken(): some prose", ["broken"]],
  ["def broken(): print 'old'", ["broken"]],
  ["some prose", []],
  ["from a import (b,", []],
  ["from import", []],
  ["<<<<<<< HEAD\ndef ours(): ...\n=======\ndef theirs(): ...\n>>>>>>> other", ["ours", "theirs"]],
  ["  INDENTED = 1", ["INDENTED"]],
])("%j is reported, and costs nothing around it", async (damage, names) => {
  const source = `BEFORE = 1\n${damage}\ndef after(a=1): ...\nimport last\n`;
  const file = await tester.check({ path: "a.py", source, symbols: ["BEFORE", ...names, "after"], broken: true });
  expect(file.problems[0].line).toBe(2);
  expect(file.specifiers.at(-1).specifier).toBe("last");
});

test("a broken declaration shows no value", async () => {
  const { symbols } = (await mapped("def f(key='hunter2' b):\n  pass\nKEY: 'hunter2\n")).file("a.py");
  expect(symbols.map(({ signature }) => signature)).toEqual(["def f(…)", "KEY"]);
});

const N = 20_000;
const nested = (depth) => Array.from({ length: depth }, (_, at) => `${" ".repeat(at)}if a:\n`).join("");

test.each([
  [`A = ${"(\n".repeat(N)}`, "brackets are nested more than 200 deep"],
  [`def f(a=[${"1234567,\n".repeat(120_000)}]): ...`, "line 1 starts a declaration of over a million characters"],
  ["a = 1\n".repeat(200_001), "over 200000 declarations"],
  ["def f(a b): ...\n".repeat(1001), "over 1000 declarations have syntax errors"],
  [nested(150), "blocks are nested more than 100 deep"],
  ["A = (\n".repeat(100).replaceAll("\n", "\nimport a\n"), "over 50 strings or brackets are not closed"],
  ['A = f"{\n'.repeat(N), "over 50 strings or brackets are not closed"],
])("source past a limit is skipped, with the reason (%#)", async (source, reason) => {
  expect((await mapped(source)).skipped).toEqual([{ path: "a.py", reason }]);
});

test.each([
  ["a long chain of targets", `${"a = \\\n".repeat(N)}1`],
  ["a long default", `def f(a=${"1 +\n".repeat(N)}1): ...`],
  ["a long __all__", `__all__ = (${"['a'] +\n".repeat(N)}[])`],
  ["a long import", `from a import (${"b as c,\n".repeat(N)})`],
  ["many decorators", `${"@a\n".repeat(N)}def f(): ...`],
  ["many broken declarations", "def f(a b): ...\n".repeat(200)],
  ["noise in a header", `def f(${"* , . = if\n".repeat(N)}): ...`],
])("%s is read to the end", async (_, source) => {
  expect((await mapped(`${source}\nLAST = 1\n`)).file("a.py").symbols.at(-1).name).toBe("LAST");
});

const LINES = [
  "from .base import (",
  "    Base, other as o,",
  ")",
  "__all__ = ['Shop',",
  "  'RATE']",
  "RATE: float = 0.2",
  "@register('/shop')",
  "class Shop[T = int](Base):",
  "    name = f'{RATE!r:>{o}}'",
  "    async def open(self,",
  "            at: int = 9) -> None:",
  "        import clock",
  "        return lambda: at",
  "def close(): ...",
];
const essence = ({ symbols, specifiers, problems }) => ({
  symbols: symbols.map(({ line, endLine, ...rest }) => rest),
  specifiers,
  problems,
});
const noise = fc
  .array(fc.constantFrom("def x():", "class Y:", "import z", "'", '"""', "(", "]", "{", "\\", "#", " ", "é", "A = 1"))
  .map((parts) => parts.join(""));

test("comments, strings and blank lines never change the symbols", async () => {
  const expected = essence((await mapped(LINES.join("\n"))).file("a.py"));
  const comment = noise.map((text) => ` #${text}`);
  const padding = fc.array(fc.oneof(comment, fc.constantFrom("", "\n", "\n \t", "\n\f")), { maxLength: 3 });
  const property = fc.asyncProperty(fc.tuple(...LINES.map(() => padding)), noise, async (pads, text) => {
    const strings = `${JSON.stringify(text)}\n'''\n${text.replace(/['\\]/g, "\\$&")}\n'''\n`;
    const source = strings + LINES.map((line, at) => `${line}${pads[at].join("")}\n`).join("") + strings;
    expect(essence((await mapped(source)).file("a.py"))).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("no scrambled source makes it throw, or puts a name on the wrong line", async () => {
  const pieces = fc.constantFrom(...`${LINES.join("\n")}\n`.split(/\b/), "\n", "\n", "\\\n", '"""', ";", "#");
  const property = fc.asyncProperty(fc.array(pieces, { maxLength: 60, size: "max" }), async (parts) => {
    const source = parts.join("");
    for (const { name, line } of (await mapped(source)).file("a.py").symbols) {
      expect(source.split("\n")[line - 1]).toContain(name);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
