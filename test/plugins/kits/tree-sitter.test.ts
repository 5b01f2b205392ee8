import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { defineLanguage } from "orchestration-kit";
import { treeSitter } from "orchestration-kit/kits";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const inGrammar = (name, file = `tree-sitter-${name}.wasm`) =>
  path.resolve(import.meta.dirname, `../../../node_modules/tree-sitter-${name}`, file);
const testerOf = (name, query, options = {}) =>
  languageTester(
    defineLanguage({ name, files: ["*"], ...treeSitter({ grammar: inGrammar(name), query, ...options }) }),
  );

const FUNCTIONS = "(function_declaration name: (_) @name) @definition.function";
const go = testerOf(
  "go",
  `${FUNCTIONS}
  (type_spec name: (_) @name type: (struct_type (_) @hide)) @definition.struct
  (type_spec name: (_) @name) @definition.type
  (type_alias name: (_) @name) @definition.type
  (var_spec name: (_) @name) @definition.variable
  (import_spec !name path: (_) @import)
  (import_spec name: (blank_identifier) path: (_) @import.lazy)`,
);
const SOURCE = `package a
import ("fmt"; _ \`embed\`)
type Box struct { size int }
type Index = map[string]int
var key, other string = /* é */ "hunter2", "🙂"
var run = func() { var inner int }
func Sum(
	a int, // first
	b int,
) int {
	type local int
	return a + b
}
`;

test("captures become symbols and imports, with no locals, values, comments or bodies", async () => {
  await go.check({
    path: "a",
    source: SOURCE,
    symbols: [
      { kind: "struct", signature: "Box struct …" },
      { kind: "type", signature: "Index = map[string]int" },
      { name: "key", signature: "key, other string = …" },
      { name: "other", line: 5 },
      { name: "run", signature: "run = …" },
      { name: "Sum", line: 7, endLine: 13, export: "named", signature: "func Sum(a int, b int) int" },
    ],
    imports: [
      { specifier: "fmt", kind: "static" },
      { specifier: "embed", kind: "lazy" },
    ],
  });
});

test("a grammar's own tags query works, and nesting makes members", async () => {
  const tags = fs.readFileSync(inGrammar("python", "queries/tags.scm"), "utf8");
  await testerOf("python", tags, { grammar: pathToFileURL(inGrammar("python")).href }).check({
    path: "a",
    source: "class A(B):\n  def f(self, key='hunter2'):\n    def local(): pass\ndef g(): pass\n",
    symbols: [
      { name: "A", endLine: 3 },
      { parent: "A", kind: "method", signature: "def A.f(self, key=…):" },
      { name: "g", parent: undefined, kind: "function" },
    ],
  });
});

test("callbacks see a match's captures, and can change or drop it", async () => {
  const query = `(function_declaration name: (_) @name result: (_)? @result) @definition.function
    (import_spec name: (_)? @alias path: (_) @import)`;
  await testerOf("go", query, {
    symbol: (symbol, { result }) => result && { ...symbol, detail: result.text },
    import: (entry, { alias }) => alias && { ...entry, names: [alias.text] },
  }).check({
    path: "a",
    source: 'package a\nimport ("os"; f "fmt")\nfunc A() {}\nfunc B() error {}\n',
    symbols: [{ name: "B", detail: "error" }],
    imports: [{ specifier: "fmt", names: ["f"] }],
  });
});

test("a syntax error is reported with its line, and the rest is kept", async () => {
  const source = "package a\nfunc A() {}\nfunc B() { x := ) }\nfunc C() {}\n";
  const file = await go.check({ path: "a", source, symbols: ["A", "B", "C"], broken: true });
  expect(file.problems[0].line).toBe(3);
});

test.each([
  ["a wrong query", `${FUNCTIONS}\n(no_such_node) @name`, {}, /query is wrong on its line 2.*no_such_node/],
  ["a definition with no name", "(function_declaration) @definition.function", {}, /no @name/],
  ["a missing grammar", FUNCTIONS, { grammar: inGrammar("absent") }, /absent\.wasm could not be loaded/],
  ["a grammar that is not one", FUNCTIONS, { grammar: inGrammar("go", "LICENSE") }, /LICENSE could not be loaded/],
])("%s is explained", async (_, query, options, message) => {
  await expect(testerOf("go", query, options).map({ a: SOURCE })).rejects.toThrow(message);
});

test.each([
  ["deep brackets", `var x = ${"(\n".repeat(30_000)}1${")".repeat(30_000)}`],
  ["open braces", `func f() ${"{\n".repeat(30_000)}`],
  ["a long chain", `var x = ${"1 +\n".repeat(30_000)}1`],
  ["many names", `var ${"a,\n".repeat(3000)}b int`],
  ["noise", "} ) func [ ( if * ,\n".repeat(5000)],
])("source with %s costs at most its own file", async (_, text) => {
  const map = await go.map({ a: `package a\n${text}\n`, b: SOURCE });
  expect(map.file("b").symbols).toHaveLength(6);
});

test("no scrambled source makes it throw", async () => {
  const pieces = fc.array(fc.constantFrom(...SOURCE.split(/\b/)), { maxLength: 80, size: "max" });
  const isMapped = async (words) => (await go.map({ a: words.join("") })).files.length === 1;
  await fc.assert(fc.asyncProperty(pieces, isMapped), { seed: 1, numRuns: 150 });
});
