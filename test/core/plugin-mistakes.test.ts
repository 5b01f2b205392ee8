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
