import { javascript } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { initialisedRepo } from "../../../support/repo.ts";

const tester = languageTester(javascript());

/** Imports each key of `expected` from one file. A path that is expected exists, as do the `others`. */
async function resolves(from, expected, others = {}) {
  const targets = Object.values(expected).filter((target) => target.includes(".") && !target.includes(" "));
  const files = { ...Object.fromEntries(targets.map((path) => [path, ""])), ...others };
  for (const [path, content] of Object.entries(files))
    if (typeof content !== "string") files[path] = JSON.stringify(content);
  files[from] = Object.keys(expected)
    .map((key) => (key.startsWith("type ") ? `import type {} from "${key.slice(5)}";` : `import "${key}";`))
    .join("\n");
  const found = (await (await tester.map(files)).resolutions()).get(from);
  const answers = found.map((entry) => entry.path ?? (entry.name ? `package ${entry.name}` : entry.to));
  expect(Object.fromEntries(Object.keys(expected).map((key, at) => [key, answers[at]]))).toEqual(expected);
}

test("relative paths", () =>
  resolves(
    "src/deep/main.ts",
    {
      "./a.js": "src/deep/a.ts",
      "./b.mjs": "src/deep/b.mts",
      "./c": "src/deep/c.js",
      "type ./c": "src/deep/c.d.ts",
      "./d.service": "src/deep/d.service.tsx",
      "./e": "src/deep/e/lib/start.js",
      "./f": "src/deep/f.mjs",
      "./theme.css": "src/deep/theme.css.ts",
      "./job.ts?worker": "src/deep/job.ts",
      ".": "src/deep/index.ts",
      "../..": "index.js",
      "./gone": "unresolved",
      "../../../outside": "unresolved",
    },
    { "src/deep/a.js": "", "src/deep.ts": "", "src/deep/e/package.json": { main: "lib/start" } },
  ));

test("assets, builtins and packages", () =>
  resolves(
    "main.js",
    {
      "./a.module.scss": "asset",
      "./logo.svg?react": "asset",
      "./data": "asset",
      "./main.js?raw": "asset",
      "@/logo.png": "asset",
      "node:test": "builtin",
      "fs/promises": "builtin",
      "lodash/get": "package lodash",
      "@scope/ui/style.css": "package @scope/ui",
      "npm:chalk@5": "package chalk",
      "virtual:icons/home": "package virtual:icons",
      "@/gone": "unresolved",
    },
    { "data.json": "{}" },
  ));

test("paths and baseUrl, through several bases", () =>
  resolves(
    "app/src/main.ts",
    {
      "@x/one": "base/second/one.ts",
      "@x/deep/two": "base/deep/two.ts",
      "~/three": "app/src/three.ts",
      constants: "base/constants.ts",
      "@x/gone": "unresolved",
      "@x/real": "package @x/real",
    },
    {
      "package.json": { dependencies: { "@x/real": "1" } },
      "app/tsconfig.json": { extends: ["../old.json", "../base/shared", "./tsconfig.json"] },
      "old.json": { compilerOptions: { baseUrl: "base", paths: { "~/*": ["nowhere/*"] } } },
      "base/shared.json": `{ // shared
        "compilerOptions": { "paths": { "@x/*": ["first/*", "second/*"], "@x/deep/*": ["deep/*"], "~/*": ["\${configDir}/src/*"], } } }`,
      "base/first/deep/two.ts": "",
    },
  ));

test("a referenced config governs the files that it includes", async () => {
  const configs = {
    "tsconfig.json": { files: [], references: [{ path: "./a.json" }, { path: "./b.json" }] },
    "a.json": { include: ["(app)/**/*"], exclude: ["**/*.spec.ts"], compilerOptions: { paths: { env: ["./a.ts"] } } },
    "b.json": { compilerOptions: { paths: { env: ["./b.ts"] } } },
  };
  await resolves("(app)/x/main.ts", { env: "a.ts" }, configs);
  await resolves("(app)/x/main.spec.ts", { env: "b.ts" }, configs);
});

test("jsconfig, rootDirs and moduleSuffixes", () =>
  resolves(
    "src/main.js",
    { "./made": "generated/made.js", "./view": "src/view.ios.js", util: "src/util.js" },
    {
      "jsconfig.json": {
        compilerOptions: { baseUrl: "src", rootDirs: ["src", "generated"], moduleSuffixes: [".ios", ""] },
      },
      "src/view.js": "",
    },
  ));

test("a package's own imports and name", () =>
  resolves(
    "src/main.ts",
    {
      "#db/user": "src/db/user.ts",
      "#env": "src/env.node.js",
      "#fetch": "package undici",
      "#gone": "unresolved",
      "self/api": "src/api.ts",
    },
    {
      "package.json": {
        name: "self",
        exports: { "./api": "./dist/api.js" },
        imports: { "#db/*": "./dist/db/*.js", "#env": { node: "./src/env.node.js" }, "#fetch": "undici" },
      },
    },
  ));

test.each([
  { "package.json": { workspaces: ["libs/*", "!libs/left"] } },
  { "package.json": { workspaces: { packages: ["./libs/*/", "!libs/left"] } } },
  { "pnpm-workspace.yaml": "# all\npackages:\n  - 'libs/*' # ours\n  - \"!libs/left\"\ncatalog:\n  - fixtures/*\n" },
  { "pnpm-workspace.yaml": "packages: [libs/*, '!libs/left']" },
  { "lerna.json": { packages: ["libs/*", "!libs/left"] } },
])("workspaces with unbuilt output: %j", (root) =>
  resolves(
    "app/main.ts",
    {
      "@w/a": "libs/a/code/main.ts",
      "@w/a/parts/x": "libs/a/code/p/x.tsx",
      "@w/a/hidden": "unresolved",
      "@w/a/theme": "asset",
      b: "libs/b/src/index.ts",
      "b/lib/deep": "libs/b/src/deep.ts",
      c: "libs/c/src/index.ts",
      linked: "vendor/l/index.js",
      "@alias": "app/aliased.ts",
      old: "package old",
      left: "package left",
      react: "package react",
    },
    {
      ...root,
      "app/package.json": { dependencies: { linked: "file:../vendor/l", old: "^1.0.0", c: "npm:c" } },
      "app/tsconfig.json": { extends: "b/shared.json" },
      "libs/a/package.json": {
        name: "@w/a",
        exports: { ".": { import: "./x/main.js" }, "./parts/*": "./x/p/*.js", "./theme": "./x/theme.css" },
      },
      "libs/a/tsconfig.json": { compilerOptions: { outDir: "x", rootDir: "code" } },
      "libs/b/package.json": { name: "b", main: "dist/cjs/index.js", types: "stub.d.ts" },
      "libs/b/stub.d.ts": "",
      "libs/b/shared.json": { compilerOptions: { paths: { "@alias": ["${configDir}/aliased"] } } },
      "libs/c/package.json": { name: "c", main: "dist/c.bundle.js" },
      "libs/old/package.json": { name: "old", version: "2.0.0" },
      "libs/left/package.json": { name: "left" },
      "fixtures/react/package.json": { name: "react" },
    },
  ),
);

test.each([
  "",
  "null",
  "[1",
  '{"extends":3,"references":7,"compilerOptions":{"paths":{"a":1}},"exports":5,"workspaces":[""]}',
])("a damaged config costs nothing else: %j", (text) =>
  resolves("main.ts", { "./a": "a.ts", b: "package b" }, { "tsconfig.json": text, "package.json": text }),
);

test("a series of edits gives the same maps as a cold run", () => {
  const repo = initialisedRepo({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./one/*"] } } }',
    "main.ts": 'import "@/a";',
    "one/a.ts": "export const a = 1;",
    "two/a.ts": "export const b = 1;",
  });
  const maps = (of) => ["compacted_source.md", "depgraph.md", "symbols.md"].map((name) => of.map(name));
  for (const [edit, line] of [
    [`echo 'import "../main";' >> one/a.ts`, "cycle main.ts -> one/a.ts"],
    ["sed -i.bak s/one/two/ tsconfig.json", "main.ts imports two/a.ts"],
    [`echo 'import "./one/a";' >> main.ts`, "main.ts imports one/a.ts, two/a.ts"],
    ["git mv two/a.ts two/b.ts", "main.ts unresolved @/a"],
  ]) {
    repo.sh(
      `${edit} && git commit -qam edit && rm -rf ../cold && git clone -q . ../cold && cd ../cold && orch generate`,
    );
    expect(repo.map("depgraph.md")).toContain(line);
    expect(maps(repo)).toEqual(maps(repo.at("../cold")));
  }
});
