import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../support/repo.ts";
import { makeConfig, SAMPLE } from "../support/sample.ts";

const mapped = (repo) => repo.json("orch export").files.map(({ path }) => path);
const CONFIG = "orchestration.config.ts";

test.each([
  [
    "{ exlude: [] }",
    /unknown key "exlude"[\s\S]*Use one of: presets, include, exclude, generated, tests, plugins, disable, options/,
  ],
  ['{ exclude: "vendor" }', /exclude: .*Expected Array/],
  ['{ presets: ["vue"] }', /presets: unknown name "vue"[\s\S]*react, python, dotnet, general/],
  ['{ disable: ["pyton"] }', /disable: unknown name "pyton"[\s\S]*python/],
  ['{ plugins: ["python"] }', /plugins\.0: Expected a plugin/],
  ["{ options: { python: { fast: true } } }", /unknown key "fast" in the options of python/],
  [
    '{ plugins: [{ name: "mine", apply() { throw new Error("no good"); } }] }',
    /plugin "mine" failed to start: no good/,
  ],
  ["{ oops", /could not be loaded/],
  ["5", /must be an object/],
])("the config %s is refused by name", (text, message) => {
  const { status, stdout, stderr } = repoWith({ [CONFIG]: `export default ${text};` }).try("orch generate");
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^orch: orchestration\.config\.ts/);
  expect(stderr).toMatch(message);
});

test.each([
  [CONFIG, 'enum Skip { Ui = "ui" }\nexport default { exclude: [Skip.Ui] };'],
  [
    "orchestration.config.mjs",
    'import { defineConfig } from "orchestration-kit";\nexport default defineConfig({ exclude: ["ui/**"] });',
  ],
  ["orchestration.config.cjs", 'module.exports = { exclude: ["./ui/"] };'],
  ["orchestration.config.json", '\uFEFF{ "include": ["**/*.{py,cs}"] }'],
  [".orchestrationrc.json", '{ "include": ["!ui"] }'],
  [".orchestrationrc.yaml", "presets: [python, dotnet]\r\n"],
  ["package.json", '{ "type": "commonjs", "orchestration": { "disable": ["javascript"] } }'],
])("%s is read", (name, text) => {
  expect(mapped(repoWith({ ...SAMPLE, [name]: text }))).toEqual(["Shop/Stock.cs", "tasks/billing.py"]);
});

test("a config of built-in plugins runs once, and again when a file that it imports changes", () => {
  const repo = repoWith({
    ...SAMPLE,
    [CONFIG]: `import fs from "node:fs";
import { python } from "orchestration-kit/plugins";
import { exclude } from "./skip";
fs.appendFileSync("../runs", "x");
export default { exclude, plugins: [python()] };`,
    "skip.ts": 'export const exclude = ["ui", "skip.ts"];',
  });
  repo.sh("orch generate && orch generate && orch status");
  expect(repo.read("../runs")).toBe("x");
  repo.write({ "skip.ts": 'export const exclude = ["ui", "skip.ts", "Shop"];' });
  expect(mapped(repo)).toEqual(["tasks/billing.py"]);
});

test("an edit to a custom language or to its asset takes effect with no version bump", () => {
  const repo = initialisedRepo({ "a.mk": "all: x\n", [CONFIG]: makeConfig("target") });
  repo.write({ [CONFIG]: makeConfig("rule") }).sh("git commit -qam x");
  expect(repo.map()).toContain("all rule named a.mk:1");

  const reading = makeConfig("KIND")
    .replace('"KIND"', 'fs.readFileSync("kind.txt", "utf8")')
    .replace("files:", 'assets: ["kind.txt"], files:');
  repo.write({ [CONFIG]: `import fs from "node:fs";\n${reading}`, "kind.txt": "goal" }).sh("orch generate");
  repo.write({ "kind.txt": "recipe" }).sh("orch generate");
  expect(repo.map()).toContain("all recipe named a.mk:1");
});

test("a glob may hold the parentheses of a route group", () => {
  const config = 'export default { include: ["./"], exclude: ["app/(admin)"] };';
  expect(mapped(repoWith({ "app/(admin)/a.ts": "", "app/admin/b.ts": "", [CONFIG]: config }))).toEqual([
    "app/admin/b.ts",
  ]);
});

test("disabling an output removes its file", () => {
  const repo = initialisedRepo(SAMPLE).write({ [CONFIG]: 'export default { disable: ["depgraph"] };' });
  repo.sh("orch generate");
  expect([repo.has(".orchestration/depgraph.md"), repo.has(".orchestration/symbols.md")]).toEqual([false, true]);
  expect(repo.map(".gitignore")).not.toContain("depgraph");
});

test("dependency folders, ignored and minified files are left out, unless include names the folder", () => {
  const repo = repoWith({
    "a.js": "",
    "node_modules/dep/index.js": "",
    "env/lib/site-packages/six.py": "",
    "App/obj/Debug/Info.cs": "",
    "lib.min.js": "",
    "bundle.js": "var a=1;".repeat(2000),
    ".gitignore": "out\n",
  }).write({ "out/b.js": "" });
  expect(mapped(repo)).toEqual(["a.js"]);
  repo.write({ [CONFIG]: 'export default { include: ["node_modules/dep"] };' });
  expect(mapped(repo)).toEqual(["node_modules/dep/index.js"]);
});

test.each([
  [{ "package.json": '{"dependencies":{"react":"19"}}' }, ["react"]],
  [{ "package.json": '{"dependencies":{"solid-js":"1"}}', "a.tsx": "" }, ["general"]],
  [SAMPLE, ["react", "python", "dotnet"]],
])("presets are detected (%#)", (files, presets) => {
  expect(repoWith(files).json("orch status --json").presets).toEqual(presets);
});

test.each([
  ["cannot be read", { "orchestration.config.json/file": "" }],
  ["imports a missing file", { "orchestration.config.json": '{ "$import": "./gone.json" }' }],
])("a config that %s is reported, and not passed over for the next", (_, files) => {
  const { status, stderr } = repoWith({ ...files, ".orchestrationrc": "{}" }).try("orch generate");
  expect(status).toBe(1);
  expect(stderr).toContain("orchestration.config.json could not be loaded");
});

test("a package.json that holds a config and does not parse is reported, and not passed over for the defaults", () => {
  const repo = repoWith({ "a.ts": "", "package.json": '{ "orchestration": { "exclude": ["a.ts"] }, }' });
  expect(repo.try("orch generate").stderr).toContain("package.json could not be loaded");
});

test.each(["", "{ oops", "{}"])("a package.json that holds %j is no config", (text) => {
  const repo = repoWith({ "package.json": text });
  expect(repo.sh("orch init")).toContain(`Wrote ${CONFIG}`);
});

test.each([
  ["package.json", '{ "author": "José", "orchestration": { "exclude": ["b.ts"] } }'],
  [".orchestrationrc.yaml", "# José\nexclude: [b.ts]"],
  [CONFIG, '// José\nexport default { exclude: ["b.ts"] };'],
])("%s may have a byte order mark, and is refused if it is not UTF-8", (name, text) => {
  const repo = repoWith({ "a.ts": "", "b.ts": "", [name]: `\uFEFF${text}` });
  expect(mapped(repo)).toEqual(["a.ts"]);
  for (const bytes of [Buffer.from(text, "latin1"), Buffer.from(`\uFEFF${text}`, "utf16le")])
    expect(repo.write({ [name]: bytes }).try("orch generate").stderr).toContain(`${name} is not UTF-8`);
});

test.each([
  [{ exclude: ["vendor\\**"] }, "has a backslash"],
  [{ include: ["scr"] }, "`include` matches no source file"],
  [{ exclude: ["**"] }, "`exclude` matches every source file"],
  [{ presets: ["python"] }, "with `presets` (python), no language"],
  [{ disable: ["javascript"] }, "with `disable` (javascript), no language"],
])("the config %j gets a warning", (config, warning) => {
  const repo = repoWith({ "a.ts": "", ".orchestrationrc.json": JSON.stringify(config) });
  expect(repo.try("orch generate")).toMatchObject({ status: 0, stderr: expect.stringContaining(warning) });
});

test("each manifest that cannot be parsed is named once, and again by generate", () => {
  const manifests = {
    "package.json": '{ "name": ',
    "tsconfig.json": '{ "a": 1\n"b": 2 }',
    "pyproject.toml": "[project",
    "App.csproj": "<Project><ItemGroup></Project>",
    "Cargo.toml": "[package",
    "go.mod": "modul example.com/m",
  };
  const sources = { "a.ts": "", "a.py": "import b", "A.cs": "class A {}", "a.rs": "", "a.go": "package a" };
  const repo = repoWith({ ...sources, ...manifests, "fenced/go.mod": "// Not part of the module." });
  const named = (command) =>
    repo
      .try(command)
      .stderr.match(/\w+\.\w+(?=(?::\d+)? cannot be parsed)/g)
      ?.sort() ?? [];
  const all = Object.keys(manifests).sort();
  expect(["orch find a", "orch find a", "orch generate"].map(named)).toEqual([all, [], all]);
});

test("a glob matches an accented name in either of its spellings", () => {
  const config = JSON.stringify({ exclude: ["cafe\u0301"] });
  expect(mapped(repoWith({ "a.ts": "", "caf\u00e9/b.ts": "", ".orchestrationrc": config }))).toEqual(["a.ts"]);
});
