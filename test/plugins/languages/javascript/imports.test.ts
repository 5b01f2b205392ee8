import { javascript } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(javascript());
const reexport = true;

test.each([
  ['import a, { b as c, type D } from "m"; a();', { names: ["default", "b", "D"] }],
  ['import a, * as all from "m";', {}],
  ['import "m";', {}],
  ['import type { A } from "m";', { kind: "type", names: ["A"] }],
  ['import { type A } from "m";', { kind: "type", names: ["A"] }],
  ['import a = require("m");', {}],
  ['let a: import("m").A.B;', { kind: "type", names: ["A"] }],
  ['export * from "m";', { reexport }],
  ['export type * from "m";', { kind: "type", reexport }],
  ['export * as all from "m";', { reexport, aliases: { all: "*" } }],
  ['export { a, default as B } from "m";', { names: ["a", "default"], reexport, aliases: { B: "default" } }],
  ["const { a } = await import(`m`);", { kind: "lazy", names: ["a"] }],
  ['const { a, b: c } = require("m");', { names: ["a", "b"] }],
  ['const { a, ...rest } = require("m");', {}],
  ['require("m").run();', { names: ["run"] }],
  ['function f() { require /* late */ ("m"); }', { kind: "lazy" }],
  ['class A { b = require("m"); }', { kind: "lazy" }],
  ['(function () { require("m"); })();', {}],
  ['@Module({ a: require("m") })\nexport class A {}', {}],
  ['module.exports = require("m");', { reexport }],
  ['module.exports = { ...require("m") };', { reexport }],
  ['module.exports = { a: require("m").b };', { names: ["b"], reexport, aliases: { a: "b" } }],
  ['exports.a = require("m");', { reexport, aliases: { a: "*" } }],
])("%s", async (source, expected) => {
  const { specifiers } = await tester.check({ path: "a.ts", source });
  expect(specifiers).toEqual([{ specifier: "m", kind: "static", ...expected }]);
});

test.each([
  'import { a as local, b } from "m";\nexport { local as c };',
  'const { a: local, b } = require("m");\nmodule.exports = { c: local };',
])("a name that is imported and then exported is a re-export: %j", async (source) => {
  const { specifiers } = await tester.check({ path: "a.js", source });
  expect(specifiers).toEqual([
    { specifier: "m", kind: "static", names: ["a", "b"] },
    { specifier: "m", kind: "static", names: ["a"], reexport, aliases: { c: "a" } },
  ]);
});

test("comments, strings and computed specifiers are no imports", async () => {
  const source = '// import "a"\nconst s = `require("b")`;\nrequire(name); import(`./${name}`); loader.require("c");';
  await tester.check({ path: "a.js", source, imports: [] });
});

test("a declaration file imports only types", async () => {
  await tester.check({ path: "a.d.ts", source: 'import { A } from "m";', imports: [{ kind: "type" }] });
});
