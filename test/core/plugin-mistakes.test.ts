import { expect, test } from "vitest";
import { defineLanguage } from "../../core/index.ts";
import { languageTester } from "../../core/testing/index.ts";
import { repoWith } from "../support/repo.ts";

const tap = (hook, body) => `{ name: "mine", apply: (hooks) => hooks.${hook}.tap("mine", (event) => { ${body} }) }`;
const language = (members) =>
  `defineLanguage({ name: "mine", files: ["*.x"], extract: () => ({ symbols: [], imports: [{ specifier: "q" }] }), ${members} })`;

function generate(plugin) {
  const config = `import { defineLanguage } from "orchestration-kit";\nexport default { plugins: [${plugin}] };`;
  const repo = repoWith({ "a.ts": "export function total() {}\n", "b.x": "", "orchestration.config.ts": config });
  return { repo, said: repo.sh("orch generate 2>&1") };
}

test.each([
  tap("extract", 'event.result.symbols.push({ name: "lineless" })'),
  tap("extract", 'event.result.symbols.push({ name: "n", kind: "route", line: 1, signature: 5 })'),
  tap("extract", 'event.result.imports.push("./b")'),
  'defineLanguage({ name: "mine", extends: "javascript", refine({ result }) { result.symbols.push({}) } })',
  tap("link", 'event.reviseSymbols("a.ts", () => { throw new Error("boom") })'),
  tap("link", 'event.reviseSymbols("a.ts", () => {})'),
  tap("link", 'event.addImport("a.ts", { to: "package" })'),
  language('link: () => new Map([["b.x", [undefined]]])'),
  language('link: () => new Map([["b.x", ["a.ts"]]])'),
  language('resolve: () => ({ to: "package" })'),
])("a malformed answer is blamed on its plugin, and costs nothing else: %s", (plugin) => {
  const { repo, said } = generate(plugin);
  expect(said.match(/plugin "\w+"/g)).toEqual(['plugin "mine"']);
  expect(repo.map("compacted_source.md")).toContain("function total()");
  expect(repo.map("symbols.md")).toContain("total function named a.ts:1");
  expect(repo.map("depgraph.md")).not.toContain("null");
});

test("a symbol that a link tap adds gets its defaults, and cannot forge a line", () => {
  const added = '{ name: "one\\ntwo", kind: "route", line: 1 }';
  const { repo } = generate(tap("link", `event.reviseSymbols("a.ts", (symbols) => [...symbols, ${added}])`));
  expect(repo.map("symbols.md")).toMatch(/one two"? route named a\.ts:1/);
  expect(repo.map("compacted_source.md")).toContain("one two");
});

test("the tester rejects a revision that fails", async () => {
  const plain = defineLanguage({ name: "x", files: ["*.x"], extract: () => ({ symbols: [] }) });
  const revise = ({ reviseSymbols }) => reviseSymbols("a.x", () => {});
  const mine = { name: "mine", apply: (hooks) => hooks.link.tap("mine", revise) };
  await expect(languageTester(plain, mine).map({ "a.x": "" })).rejects.toThrow('plugin "mine" failed to revise');
});

const kit = (options) => `...treeSitter({ grammar: "a.wasm", query: "", ${options} })`;

test.each([
  ['conventions: { tests: ["spec/"] }', 'language "mine", conventions.tests: Expected a regular expression'],
  ["conventions: { programs: /main/g }", "conventions.programs: Expected a regular expression without the g"],
  ["conventions: { test: /spec/ }", "conventions.test: Invalid key"],
  ["usage: { rules: {} }", "A table of rules goes to treeSitter"],
  [kit('usage: { rules: { call: { is: "cal" } } }'), "treeSitter, usage.rules.call.is:"],
  [kit('usage: { rules: { class: { is: "type", bases: "superclass" } } }'), "usage.rules.class.bases:"],
  [kit("symbols() {}"), "treeSitter, symbols: Invalid key"],
])("a table of the wrong shape is refused once, by its key: %s", (members, message) => {
  const config = `import { defineLanguage } from "orchestration-kit";\nimport { treeSitter } from "orchestration-kit/kits";
export default { plugins: [${language(members)}] };`;
  const { status, stderr } = repoWith({ "a.x": "", "b.x": "", "orchestration.config.ts": config }).try("orch generate");
  expect([status, stderr.split(message).length - 1], stderr).toEqual([1, 1]);
});
