import { expect, test } from "vitest";
import { defineLanguage } from "../../core/index.ts";
import { languageTester } from "../../core/testing/index.ts";
import { csharp, go, java, javascript, python, react, rust } from "../../plugins/index.ts";
import { repoWith } from "../support/repo.ts";

/** Holds parts such as `<javascript ts>…</>`, and imports of its own such as `@use ./a.box`. */
const box = defineLanguage({
  name: "box",
  files: ["**/*.box"],
  async extract({ text, embed }) {
    const parts = [];
    for (const { 1: language, 2: dialect, 3: code, index } of text.matchAll(
      /<(javascript|python|csharp|go|java|rust|cobol) ?(\w*)>(.*?)<\/>/gs,
    )) {
      parts.push(await embed(language, code, { line: text.slice(0, index).split("\n").length, dialect }));
    }
    const own = Array.from(text.matchAll(/^@use (.*)/gm), ([, specifier]) => ({ specifier }));
    return {
      symbols: parts.flatMap((part) => part.symbols),
      imports: [...own, ...parts.flatMap((part) => part.imports)],
      problems: parts.flatMap((part) => part.problems),
    };
  },
});
const css = defineLanguage({ name: "css", files: ["**/*.css"], extract: () => ({ symbols: [] }) });
const tester = languageTester(javascript(), react(), python(), csharp(), box, css);
const edges = (map) => map.files.flatMap(({ path, imports }) => imports.map((edge) => `${path} > ${edge.path}`));

test("a part is read in its dialect, with refinements, at the file's lines", async () => {
  const file = await tester.check({
    path: "a.box",
    source:
      "\n<javascript ts>const n = <number>x;</>\n<javascript tsx>\nexport function Row() {\n  return <b />;\n}</>",
    symbols: [
      { name: "n", line: 2 },
      { name: "Row", kind: "component", line: 4, endLine: 6 },
    ],
  });
  expect(file.language).toBe("box");
});

test("a syntax error in a part has the file's line, and a skipped part costs only itself", async () => {
  const source = `\n\n<javascript>\nlet = = 1;</>\n<javascript>${"[".repeat(5000)}</>${"\n".repeat(20)}`;
  const { problems } = (await tester.map({ "a.box": source })).file("a.box");
  expect(problems.map(({ line }) => line)).toEqual([4, 5]);
  expect(problems[1].message).toContain("nested too deeply");
});

test("each import is resolved by the language that found it, against every mapped file", async () => {
  const map = await tester.map({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "a.box": '@use ./b\n<javascript>import "@/util"; import "vue";</>\n<python>import tool</>',
    "b.box": "",
    "main.ts": 'import "./a.box"; import "./site.css"; import "./raw.css?raw"; import "./gone.css";',
    "src/util.ts": "",
    "tool.py": "",
    "site.css": "",
    "raw.css": "",
  });
  expect(edges(map)).toEqual([
    "a.box > b.box",
    "a.box > src/util.ts",
    "a.box > tool.py",
    "main.ts > a.box",
    "main.ts > site.css",
  ]);
  expect(map.file("a.box").packages).toEqual(["vue"]);
  expect(map.files.flatMap(({ unresolved }) => unresolved)).toEqual([]);
  expect((await map.resolutions()).get("a.box")).toHaveLength(4);
});

test("a part's data reaches its language's link", async () => {
  const map = await tester.map({
    "Page.box": "<csharp>class Page : Base { }</>",
    "Base.cs": "class Base { }",
    "User.cs": "class User : Page { }",
  });
  expect(edges(map)).toEqual(["Page.box > Base.cs", "User.cs > Page.box"]);
});

test("Go, Java and Rust can each have several parts in a file", async () => {
  const map = await languageTester(go(), java(), rust(), box).map({
    "go.box": "<go>package a\nfunc A() { One() }</>\n<go>func B() { Two() }</>",
    "one.go": "package a\nfunc One() {}",
    "two.go": "package a\nfunc Two() {}",
    "java.box": "<java>class A extends One { }</><java>class B extends Two { }</>",
    "One.java": "class One { }",
    "Two.java": "class Two { }",
    "rust.box": "<rust>fn a() {}</><rust>fn b() {}</>",
  });
  expect(edges(map)).toEqual(["go.box > one.go", "go.box > two.go", "java.box > One.java", "java.box > Two.java"]);
  expect(map.file("rust.box").symbols).toHaveLength(2);
});

test.each([
  ["<cobol></>", /embeds "cobol", but the languages in use are javascript, /],
  ["<csharp>class A { }</><csharp>class B { }</>", /"csharp" has no `mergeData`/],
])("%s is refused with the reason", async (source, reason) => {
  await expect(tester.map({ "a.box": source })).rejects.toThrow(reason);
});

test("a refinement that names a new kind of file is told that it cannot take it", async () => {
  const refinement = (files) => defineLanguage({ name: "marko", extends: "javascript", files, refine() {} });
  const files = { "src/a.marko": "", "src/b.ts": "" };
  await expect(languageTester(javascript(), refinement(["**/*.{ts,marko}"])).map(files)).rejects.toThrow(
    /does not map src\/a\.marko.*`embed`/,
  );
  expect((await languageTester(javascript(), refinement(["src/**"])).map(files)).files).toHaveLength(1);
});

test("so is one that names a file with no extension, unless its #! line has it mapped", () => {
  const config = `import { defineLanguage } from "orchestration-kit";
export default { plugins: [defineLanguage({ name: "jake", extends: "javascript", files: ["**/Jakefile"], refine() {} })] };`;
  const repo = repoWith({ "orchestration.config.ts": config, Jakefile: "task();\n" });
  expect(repo.sh("orch generate 2>&1")).toContain("does not map Jakefile");
  repo.write({ Jakefile: "#!/usr/bin/env node\n" });
  expect(repo.sh("orch generate 2>&1")).not.toContain("does not map");
});

test("a refinement's files may name those that embed its base", async () => {
  const refine = ({ result }) => void result.symbols.push({ name: "store", kind: "store", line: 1 });
  const stores = defineLanguage({ name: "stores", extends: "javascript", files: ["**/*.box"], refine });
  const map = await languageTester(javascript(), box, stores).map({ "a.box": "\n<javascript ts></>", "b.ts": "" });
  expect(map.files.map(({ symbols }) => symbols)).toMatchObject([[{ name: "store", line: 2 }], []]);
});

test("a file is read again when the language that it embeds has changed", () => {
  const config = `import fs from "node:fs";
import { defineLanguage } from "orchestration-kit";
const word = new URL("./word.txt", import.meta.url);
export default { plugins: [
  defineLanguage({ name: "outer", files: ["*.x"], extract: ({ text, embed }) => embed("inner", text) }),
  defineLanguage({ name: "inner", files: [], assets: [word],
    extract: () => ({ symbols: [{ name: fs.readFileSync(word, "utf8"), kind: "word", line: 1 }] }) }),
] };`;
  const repo = repoWith({ "orchestration.config.ts": config, "word.txt": "before", "a.x": "" });
  repo.sh("orch generate");
  expect(repo.map("symbols.md")).toMatch(/^before /m);
  repo.write({ "word.txt": "after" }).sh("orch generate");
  expect(repo.map("symbols.md")).toMatch(/^after /m);
});

test("a user's language replaces a built-in one of its name", async () => {
  const own = defineLanguage({
    name: "vue",
    files: ["**/*.vue"],
    extract: () => ({ symbols: [], imports: [{ specifier: "main" }] }),
    resolve: () => "b.ts",
  });
  const map = await languageTester(javascript(), own).map({ "a.vue": "", "b.ts": "" });
  expect(map.file("a.vue").imports).toEqual([{ path: "b.ts", kind: "static" }]);
});
