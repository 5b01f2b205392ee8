import fc from "fast-check";
import { javascript, react } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(javascript(), react());
const around = (middle) => `import a from "./a";\nexport const before = 1;\n${middle}\nexport function after() {}\n`;

test.each([
  ["a bad line", "function f(a) {\n  const = ;\n  const local = 1;\n}", ["function f(a)"]],
  ["a missing brace", "function f(a) {\n  if (a) {\n  const local = 1;\n}", ["function f(a)"]],
  ["a brace too many", "function f(a) {\n  }\n  const local = 1;\n}", ["function f(a)"]],
  ["open parameters", "function f(a, {", ["function f(a, {…})"]],
  ["bad parameters", "function f(a b) {}", ["function f(…)"]],
  ["no value", "const x = ;", ["const x"]],
  ["an open string", 'const x = "secret', ["const x"]],
  ["a lone backtick", "const x = `secret", ["const x"]],
  ["an open tag", "const View = (props) => (\n  <div>\n    <b>\n  </div>\n);", ["component View(props)"]],
  ["rubbish", "%%% ???", []],
  ["a conflict", "<<<<<<< HEAD\nconst ours = 1;\n=======\nconst theirs = 1;\n>>>>>>> other", ["const ours"]],
  ["a bad member", "interface I {\n  a: 1;\n  b: ;\n  c: 3;\n}", ["interface I { a: 1; c: 3 }", "I.a: 1", "I.c: 3"]],
  ["a bad method", "class C {\n  a() {\n    if (x {\n  }\n  @On()\n  b(x) {}\n}", ["class C", "C.a()", "@On() C.b(x)"]],
  ["code in a template", "const x = ;\nconst t = `\nfunction ghost() {}\n`;", ["const x", "const t"]],
])("a file with %s keeps the rest", async (_, middle, kept) => {
  const source = around(middle);
  const { symbols } = await tester.check({ path: "a.tsx", source, imports: ["./a"], broken: true });
  expect(symbols.map(({ signature }) => signature)).toEqual([
    "export const before",
    ...kept,
    "export function after()",
  ]);
  expect(symbols.at(-1).line).toBe(source.split("\n").length - 1);
});

test("imports in the broken part are kept, and the error has its line", async () => {
  const source = 'import { a, from "./a";\nfunction f() {\n  if (x {\n  require("./b");\n}\n';
  const imports = [
    { specifier: "./a", kind: "static" },
    { specifier: "./b", kind: "lazy" },
  ];
  const { problems } = await tester.check({ path: "a.js", source, imports, broken: true });
  expect(problems[0].line).toBe(1);
});

test.each([
  "(",
  "[",
  "{a:",
  "`${",
  "<a>",
  "<a>it's <b c='>'>",
  "!",
  "a=>",
  "a?b:",
  "a+",
  "a|",
  "a.",
  "(a)",
  "new ",
  "if(a)b;else ",
  "if(a)\n",
  "A<B,",
  '[")",',
  "[/]/,",
])("%j nested 50,000 times is skipped, not fatal", async (level) => {
  const { skipped, files } = await tester.map({ "deep.tsx": `x = ${`${level}\n`.repeat(50_000)}1`, "ok.js": "let a;" });
  expect(skipped).toEqual([{ path: "deep.tsx", reason: expect.stringContaining("nested too deeply") }]);
  expect(files).toHaveLength(1);
});

test.each([
  ["a union", "type A =\n", '| "a"\n', ""],
  ["a list", "const A = [", "{ a: b ? -1 : 2 },\n", "]"],
  ["markup", "const A = <p>", "<b>it's (</b>\n", "</p>"],
  ["statements with no semicolons", "function A() {", "if (a) b = c(d)\n", "}"],
  ["members with no semicolons", "interface A {", "a?: Map<B, C>\n", "}"],
])("%s may be long", async (_, start, item, end) => {
  const { files } = await tester.map({ "a.tsx": start + item.repeat(15_000) + end });
  expect(files.map((file) => [file.symbols[0].name, file.problems])).toEqual([["A", []]]);
});

test("a line of thousands of statements is skipped", async () => {
  const { skipped } = await tester.map({ "a.ts": "const a;".repeat(20_000) + "\n".repeat(1000) });
  expect(skipped[0].reason).toContain("minified");
});

const LINES = `import { memo, useState } from "react";
export interface Props {
  title: string
  onDone(id: number): void
}
export const Card = memo(({ title }: Props) => {
  const [open] = useState(/["{]/.test(\`\${title}\`));
  return <p title="a">it's {open}</p>;
});
export default class Store<T> {
  async load(
    id: string,
    retries = 3,
  ) {}
}
exports.run = () => require("./run");`.split("\n");
const SETTINGS = { seed: 1, numRuns: 150 };

test("comments, strings and blank lines change no symbol", async () => {
  const symbolsOf = async (lines) =>
    (await tester.map({ "a.tsx": lines.join("\n") })).files[0].symbols.map(({ line, endLine, ...rest }) => rest);
  const expected = await symbolsOf(LINES);
  const words = fc
    .array(fc.constantFrom("class X {", "}", "`", "'", '"', "<a>", "useX()", "// ", "("))
    .map((all) => all.join(""));
  const noise = fc.tuple(fc.nat(LINES.length - 1), fc.nat(3), words);
  await fc.assert(
    fc.asyncProperty(fc.array(noise), async (insertions) => {
      const lines = [...LINES];
      for (const [at, form, text] of insertions) {
        const forms = [
          "",
          `// ${text}`,
          `/* ${text}\n${text} */`,
          /^export/.test(LINES[at]) ? `${JSON.stringify(text)};` : "",
        ];
        lines[at] = `${forms[form]}\n${lines[at]}`;
      }
      expect(await symbolsOf(lines)).toEqual(expected);
    }),
    SETTINGS,
  );
});

test("scrambled source keeps what comes before it", async () => {
  const tokens = LINES.join("\n").split(/(?=\W)/);
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.shuffledSubarray(tokens), fc.subarray(tokens)), async (scrambled) => {
      const { files } = await tester.map({ "a.tsx": `const first = 1;\nlet second;${scrambled.join("")}` });
      expect(files[0].symbols[0].name).toBe("first");
    }),
    SETTINGS,
  );
});
