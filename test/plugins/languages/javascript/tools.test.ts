import { javascript } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { repoWith } from "../../../support/repo.ts";
import { edgesOf, manifest, mapOf } from "../support.ts";

const importing = (specifier, files) => ({ "src/lib/a.js": "", "src/main.js": `import "${specifier}";`, ...files });

test.each([
  ["a builtin's name", "constants", { ".babelrc": '{ "alias": { "constants": "./src/lib/a" } }' }],
  [
    "Vite's list",
    "~/a",
    {
      "vite.config.ts":
        'const r = (p: string) => resolve(__dirname, p);\nexport default defineConfig(() => ({ resolve: { alias: [{ find: /^~\\//, replacement: `${r("src/lib")}/` }] } }));',
    },
  ],
  ["Vite's root", "lib/a", { "vite.config.js": 'export default { resolve: { alias: { lib: "/src/lib" } } };' }],
  [
    "a variable",
    "@/lib/a",
    { "vite.config.js": 'const alias = { "@/": path.resolve("src") };\nexport default { resolve: { alias } };' },
  ],
  [
    "webpack, from another file",
    "Lib",
    {
      "config/paths.js": 'module.exports = { src: path.join(__dirname, "..", "src") };',
      "config/webpack.dev.js":
        'const { src } = require("./paths");\nmodule.exports = { resolve: { alias: { Lib$: src + "/lib/a.js" } } };',
    },
  ],
  [
    "an assignment",
    "lib/a",
    {
      "next.config.js":
        'module.exports = { webpack(c) { c.resolve.alias["lib"] = path.join(process.cwd(), "src/lib"); } };',
    },
  ],
  [
    "a chain",
    "lib/a",
    {
      "package.json": manifest("@vue/cli-service"),
      "vue.config.js": 'c.resolve.alias.set("x", "y").set("lib", path.resolve("src/lib"));',
    },
  ],
  ["Babel's roots", "lib/a", { ".babelrc": '{ "plugins": [["module-resolver", { "root": ["./src"] }]] }' }],
  [
    "Babel's patterns",
    "@x/a",
    {
      "babel.config.js":
        'module.exports = { plugins: [["module-resolver", { alias: { "^@x/(.+)": "./src/lib/\\\\1" } }]] };',
    },
  ],
  [
    "Jest",
    "#/a",
    { "package.json": '{ "jest": { "rootDir": "src", "moduleNameMapper": { "^#/(.*)$": "<rootDir>/lib/$1" } } }' },
  ],
  [
    "SvelteKit",
    "$x/a",
    {
      "package.json": manifest("@sveltejs/kit"),
      "svelte.config.js": 'export default { kit: { alias: { "$x/*": "src/lib/*" } } };',
    },
  ],
  [
    "Nuxt",
    "~/lib/a",
    { "package.json": manifest("nuxt"), "nuxt.config.ts": 'export default defineNuxtConfig({ srcDir: "src/" });' },
  ],
  [
    "Deno's separate map",
    "lib/a.js",
    { "deno.jsonc": '{ "importMap": "maps/m.json" }', "maps/m.json": '{ "imports": { "lib/": "../src/lib/" } }' },
  ],
  [
    "Deno's workspace",
    "@s/lib",
    { "deno.json": '{ "workspace": ["./src/lib"] }', "src/lib/deno.json": '{ "name": "@s/lib", "exports": "./a.js" }' },
  ],
  ...[
    'Object.fromEntries(["lib"].map((name) => [name, path.resolve("src", name)]))',
    'Object.entries({ lib: "./src/lib" }).map(([find, to]) => ({ find, replacement: path.resolve(to) }))',
    '["lib"].reduce((all, name) => ({ ...all, [name]: "./src/" + name }), {})',
    'Object.keys({ Lib: 1 }).reduce((all, key) => { const name = key.toLowerCase(); all[name] = "./src/" + name; return all; }, {})',
  ].map((code) => [code, "lib/a", { "vite.config.js": `export default { resolve: { alias: ${code} } };` }]),
  [
    "Vite's moved root, not a plugin's",
    "@/a",
    {
      "vite.config.js":
        'defineConfig({ plugins: [p({ root: ".." })], root: "src", resolve: { alias: { "@": "/lib" } } })',
    },
  ],
  ["Laravel Mix", "@/a", { "webpack.mix.js": 'mix.alias({ "@": path.join(__dirname, "src/lib") });' }],
  ["customize-cra", "@/a", { "config-overrides.js": 'override(addWebpackAlias({ "@": path.resolve("src/lib") }));' }],
  ["Storybook", "@/a", { ".storybook/main.js": 'c.resolve.alias["@"] = path.resolve(__dirname, "../src/lib");' }],
  ["module-alias", "@lib/a", { "package.json": '{ "_moduleAliases": { "@lib": "src/lib" } }' }],
  ["Parcel", "~/src/lib/a", { "package.json": manifest("parcel") }],
  ["Quasar", "src/lib/a", { "package.json": manifest("@quasar/app-vite") }],
  [
    "Babel's root-import",
    "~/lib/a",
    {
      "package.json": manifest("babel-plugin-root-import"),
      ".babelrc": '{ "plugins": [["r", { "rootPathSuffix": "src" }]] }',
    },
  ],
])("an alias of %s", async (_, specifier, files) => {
  expect(edgesOf(await mapOf(importing(specifier, files)), "src/main.js")).toEqual(["src/lib/a.js *"]);
});

test("an alias that cannot be read is unresolved, until the config states it", async () => {
  const files = importing("lib/a", { "vite.config.js": "export default { resolve: { alias: { lib: find() } } };" });
  expect((await mapOf(files)).file("src/main.js")).toMatchObject({ packages: [], unresolved: ["lib/a"] });
  const stated = await mapOf(files, [javascript({ aliases: { lib: "src/lib" } })]);
  expect(edgesOf(stated, "src/main.js")).toEqual(["src/lib/a.js *"]);
});

test("the config can add a tool", async () => {
  const files = importing("lib/a", { "farm.config.js": 'export default { names: { lib: "./src/lib" } };' });
  const map = await mapOf(files, [javascript({ tools: [{ configs: ["farm.config.*"], aliasKeys: ["names"] }] })]);
  expect(edgesOf(map, "src/main.js")).toEqual(["src/lib/a.js *"]);
});

test("a test runner's mock does not hide a dependency", async () => {
  const config = 'module.exports = { moduleNameMapper: { "^axios$": "<rootDir>/src/lib/a.js" } };';
  const map = await mapOf(importing("axios", { "package.json": manifest("axios"), "jest.config.js": config }));
  expect(map.file("src/main.js")).toMatchObject({ imports: [], packages: ["axios"] });
});

test.each([
  [{ typesVersions: { "*": { b: ["inner/c.ts"] } } }, "p/b"],
  [{ exports: { "module-sync": "./inner/c.ts" } }, "p"],
])("a package's %j", async (fields, specifier) => {
  const own = { "p/package.json": JSON.stringify({ name: "p", ...fields }), "p/inner/c.ts": "" };
  const map = await mapOf(importing(specifier, { "package.json": '{ "workspaces": ["p"] }', ...own }));
  expect(edgesOf(map, "src/main.js")).toEqual(["p/inner/c.ts"]);
});

test.each([
  ['import.meta.glob(["./x/**/*.js", "!**/b.js"], { eager: true })', ["[id]/x/a.js *"]],
  ['import.meta.glob("./x/*.js", { query: "?raw" })', []],
  ['require.context("./x", false, /\\.js$/)', ["[id]/x/a.js *"]],
  ['require.context("./x", true, /b\\.js$/, "lazy")', ["[id]/x/y/b.js lazy *"]],
  ['new SharedWorker(new URL("x/a.js", import.meta.url))', ["[id]/x/a.js lazy *"]],
  ['new Worker(path.join(__dirname, "x", "a.js"))', ["[id]/x/a.js lazy *"]],
  ['cp.fork(path.join(__dirname, "x/a.js"))', ["[id]/x/a.js lazy *"]],
  ['jest.mock("./x/y/b"); jest.requireActual("./x/a")', ["[id]/x/a.js lazy *"]],
  ["import(`./x/${name}.js`)", ["[id]/x/a.js lazy *"]],
  ['import(/* chunk */ "./x/" + name + "/b")', ["[id]/x/y/b.js lazy *"]],
  ["import(`./${name}/a.js`)", ["[id]/x/a.js lazy *"]],
  ["import(`./${name}`); import(`${base}/a.js`); import(`./x/${name}.json`)", []],
  ['new Worker(import.meta.resolve("./x/a.js"))', ["[id]/x/a.js lazy *"]],
  ['import W from "./x/a?worker"', ["[id]/x/a.js lazy *"]],
  ['new URL("./dist/built.js", import.meta.url)', []],
  ['/** @type {import("./x/a.js").A} */ let a', ["[id]/x/a.js type *"]],
  ['const text = `/** @import { A } from "./x/a.js" */`', []],
  ['import "./x/a.js"; import.meta.glob("./x/*.js")', ["[id]/x/a.js"]],
])("%s", async (source, edges) => {
  const map = await mapOf({ "[id]/main.js": source, "[id]/x/a.js": "", "[id]/x/y/b.js": "" });
  expect(edgesOf(map, "[id]/main.js")).toEqual(edges);
  expect(map.file("[id]/main.js").unresolved).toEqual([]);
});

test("platform files are edges beside the plain one", async () => {
  const map = await mapOf(importing("./lib/a", { "package.json": manifest("expo"), "src/lib/a.ios.tsx": "" }));
  expect(edgesOf(map, "src/main.js")).toEqual(["src/lib/a.ios.tsx *", "src/lib/a.js"]);
});

test("platform files are found where no manifest names React Native", async () => {
  const map = await mapOf(importing("./b", { "src/b.ios.js": "", "src/b.android.js": "" }));
  expect(edgesOf(map, "src/main.js")).toEqual(["src/b.android.js *", "src/b.ios.js *"]);
});

test("a glob is followed through a cast, and from Vite's root", async () => {
  const map = await mapOf({
    "vite.config.js": 'export default { root: "web" };',
    "web/main.ts": '(require as any).context("./a"); import.meta.glob("/b/*.ts");',
    "web/a/one.ts": "",
    "web/b/two.ts": "",
  });
  expect(edgesOf(map, "web/main.ts")).toEqual(["web/a/one.ts *", "web/b/two.ts lazy *"]);
});

test.each([
  ["let x: A", {}, "a.ts type"],
  ["class B implements A {}", {}, "a.ts type"],
  ["class B extends A { c?: A }", {}, "a.ts"],
  ["let x: A = { A }", {}, "a.ts"],
  ["let x: A", { verbatimModuleSyntax: true }, "a.ts"],
  ["@Service() class B { constructor(a: A) {} }", { emitDecoratorMetadata: true }, "a.ts"],
])("TypeScript's erasure: %s with %j", async (use, compilerOptions, edge) => {
  const map = await mapOf({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "a.ts": "export class A {}",
    "b.ts": `import { A } from "./a";\n${use}`,
  });
  expect(edgesOf(map, "b.ts")).toEqual([edge]);
});

test.each([
  ['export { Shape, Id as Key } from "./a";', "a.ts type"],
  ['import { Shape } from "./a";\nexport { Shape };', "a.ts type"],
  ['import { Shape } from "./a";', "a.ts type"],
  ['export { Shape, Both } from "./a";', "a.ts"],
  ['import { Both } from "./a";\nlet x: Both;\nexport { Both };', "a.ts"],
  ['export * from "./a";', "a.ts"],
])("what is passed on or unused is erased if it is a type: %s", async (source, edge) => {
  const declared = "export interface Shape {}\nexport type Id = string;\nexport type Both = 1;\nexport const Both = 1;";
  expect(edgesOf(await mapOf({ "a.ts": declared, "b.ts": source }), "b.ts")).toEqual([edge]);
});

test("a cycle comes and goes as a re-exported type becomes a class", () => {
  const repo = repoWith({
    "index.ts": 'export { Shape } from "./shape";\nexport const one = 1;',
    "shape.ts": 'import { one } from "./index";\nexport interface Shape {}\nconsole.log(one);',
  });
  const cycles = () => JSON.parse(repo.sh("orch export")).cycles;
  expect(cycles()).toEqual([]);
  repo.sh("sed -i.old s/interface/class/ shape.ts");
  expect(cycles()).toEqual([["index.ts", "shape.ts"]]);
  repo.sh("git checkout -q shape.ts");
  expect(cycles()).toEqual([]);
});
