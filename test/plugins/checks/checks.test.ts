import { expect, test } from "vitest";
import { initialisedRepo, repoWith, tempFolder } from "../../support/repo.ts";

const config = (checks = {}) => ({ "orchestration.config.json": JSON.stringify({ options: { checks } }) });
const importing = (...specifiers) => specifiers.map((specifier) => `import "${specifier}";\n`).join("");
const FILES = {
  "a.ts": importing("./b"),
  "b.ts": importing("./c"),
  "c.ts": "",
  "old/x.ts": `${importing("./y", "./gone")}export const someLongName = 1;\n`,
  "old/y.ts": importing("./x"),
};
const commit = (repo, files, flags = "") => repo.write(files).try(`git add -A && git commit -qm change ${flags}`);
const refusal = (text) => ({ status: 1, stderr: expect.stringContaining(text) });

test("is off by default", () => {
  expect(commit(initialisedRepo(FILES), { "c.ts": importing("./a", "./nope") }).status).toBe(0);
});

test("refuses a new cycle, named from the import that closed it, and lets old faults pass", () => {
  const repo = initialisedRepo({ ...FILES, ...config() });
  expect(commit(repo, { "c.ts": importing("./a") })).toMatchObject(refusal("cycle: c.ts -> a.ts -> b.ts -> c.ts"));
  expect(commit(repo, { "c.ts": 'import type { A } from "./a";\nimport("./b");\n' }).status).toBe(0);
  const joins = { "old/y.ts": importing("./x", "./z"), "old/z.ts": importing("./y") };
  expect(commit(repo, joins)).toMatchObject(refusal("old/y.ts -> old/z.ts -> old/y.ts"));
  expect(commit(repo, {}, "--no-verify").status).toBe(0);
  expect(commit(repo, { "old/z.ts": "" }).status).toBe(0);
  expect(repo.try("git mv old moved && git commit -qm move").status).toBe(0);
});

test("refuses an import that is new and unresolved, or whose file the commit removes", () => {
  const repo = initialisedRepo({ ...FILES, ...config() });
  expect(commit(repo, { "c.ts": importing("./nope") })).toMatchObject(refusal("c.ts imports ./nope"));
  expect(repo.try("git rm -qf c.ts && git commit -qm drop")).toMatchObject(refusal("b.ts imports ./c"));
});

test("judges what is committed, and not what is on disk", () => {
  const repo = initialisedRepo({ ...FILES, ...config() });
  repo.write({ "c.ts": importing("./d"), "d.ts": "" });
  expect(repo.try("git commit -qam forgot")).toMatchObject(refusal("c.ts imports ./d"));
  repo.write({ "a.ts": `${FILES["a.ts"]}// edited\n` });
  expect(repo.try("git add c.ts && git commit -qm one a.ts").status).toBe(0);
});

test.each([
  [{ newCycles: true }, true, false],
  [{ newCycles: false }, false, true],
  [{ unresolvedImports: true }, false, true],
])("%j runs only the checks that it means", (options, cycles, unresolved) => {
  const { stderr } = commit(initialisedRepo({ ...FILES, ...config(options) }), { "c.ts": importing("./a", "./nope") });
  expect([stderr.includes("cycle"), stderr.includes("unresolved")]).toEqual([cycles, unresolved]);
});

test("in a merge, what either side had is old", () => {
  const repo = initialisedRepo({ ...FILES, ...config() });
  repo.sh("git switch -qc side");
  commit(repo, { "c.ts": importing("./a", "./nope") }, "--no-verify");
  expect(repo.try("git switch -q main && git merge -q --no-ff --no-commit side && git commit -qm merge").status).toBe(
    0,
  );
});

test("orch check compares a clean checkout with its base, with no config and no init", () => {
  const origin = repoWith(FILES);
  origin.sh("git switch -qc topic");
  commit(origin, { "c.ts": importing("./a") });
  commit(origin, { "more.ts": "" });
  origin.sh("git switch -q main");
  const clone = origin.at(tempFolder("clone"));
  clone.sh(`git clone -q -b topic '${origin.root}' .`);

  const { status, stdout } = clone.try("orch check --json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    base: { commit: origin.sh("git rev-parse main") },
    findings: [{ kind: "cycle", loop: ["c.ts", "a.ts", "b.ts", "c.ts"] }],
  });
  expect(clone.sh("orch check --since HEAD^")).toContain("0 problems");
  expect(clone.try("orch check --since nowhere")).toMatchObject(refusal('no commit "nowhere"'));
  expect(clone.sh("git status --porcelain --ignored")).toBe("");
});

test("orch check falls back on the last commit, and does not pass for want of history", () => {
  const repo = repoWith(FILES);
  commit(repo, { "c.ts": importing("./nope") });
  expect(repo.try("orch check")).toMatchObject({ status: 1, stdout: expect.stringMatching(/nope\n.*since HEAD\^/) });
  const shallow = repo.at(tempFolder("shallow"));
  shallow.sh(`git clone -q --depth 1 'file://${repo.root}' .`);
  expect(shallow.try("orch check")).toMatchObject(refusal("shallow"));
  expect(repo.write({ "new.ts": "" }).sh("orch check")).toContain("since HEAD (");
});

test("an import of generated code that git ignores is not refused, and a broken one still is", () => {
  const compilerOptions = { rootDirs: [".", ".router/types"], paths: { "@/*": ["./src/*"] } };
  const repo = initialisedRepo({
    ".orchestrationrc.json": '{ "options": { "checks": {} } }',
    ".gitignore": "/src/generated/\n.router\n*_pb2.py\n*.js\n",
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths: compilerOptions.paths } }),
    "web/tsconfig.json": JSON.stringify({ compilerOptions }),
    "app/__init__.py": "",
  }).write({
    "src/a.ts": 'import "./generated/client";\nimport "@/generated";',
    "web/route.tsx": 'import type { Route } from "./+types/route";',
    "app/a.py": "import app.order_pb2\nfrom .user_pb2 import User",
  });
  repo.sh("git add -A && git commit -qm generated");
  repo.write({ "src/b.ts": 'import "./gone.js";', "web/b.ts": 'import "./lost";' });
  expect(repo.try("git add -A && git commit -qm broken").stderr).toMatch(/imports \.\/gone\.js[\s\S]*imports \.\/lost/);
});

test("a generated file passes under another extension than its importer's, unless git ignores all of that kind", () => {
  const repo = initialisedRepo({
    ".orchestrationrc.json": '{ "options": { "checks": {} } }',
    ".gitignore": "parser.js\nschema.d.ts\nicons.tsx\n*.gen.mjs\n/lib/*.js\n/lib/*.d.ts\n",
  });
  const generated = importing("./parser.js", "./parser", "./schema", "./icons", "./api.gen.mjs");
  expect(commit(repo, { "src/a.ts": generated })).toMatchObject({ status: 0 });
  const { stderr } = commit(repo, { "src/b.ts": importing("../lib/gone.js", "../lib/lost") });
  expect(stderr.match(/(?<= imports )\S+/g)).toEqual(["../lib/gone.js", "../lib/lost"]);
});

test("generated Go, Java and Rust pass too", () => {
  const repo = initialisedRepo({
    ".orchestrationrc.json": '{ "options": { "checks": {} } }',
    ".gitignore": "*.pb.go\n/gen/\ntarget/\n/src/db/schema.rs\n",
    "go.mod": "module example.com/m\n",
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": "",
  });
  const sources = (go, java, rust) => ({
    "main.go": `package main\nimport "example.com/m/gen/db"\nimport "example.com/m/${go}"\n`,
    "shop/A.java": `package shop;\nimport static shop.${java}.Inner.of;\nclass A {}\n`,
    "src/lib.rs": "mod db;\n",
    "src/db.rs": `mod ${rust};\nuse ${rust}::users;\n`,
  });
  repo.write({ "api/a.pb.go": "package api\n", "target/generated/shop/Proto.java": "package shop;\n" });
  expect(commit(repo, sources("api", "Proto", "schema"))).toMatchObject({ status: 0 });
  const { stderr } = commit(repo, sources("gone", "Gone", "lost"));
  expect(stderr.match(/(?<= imports )\S+/g)).toEqual([
    "example.com/m/gone",
    "shop.Gone.Inner.of",
    "./lost",
    "lost::users",
  ]);
});

test("a config that names presets maps components, and their old faults are not the next commit's", () => {
  const component = (...specifiers) => `<script>\n${importing(...specifiers)}</script>\n`;
  const repo = initialisedRepo({
    "orchestration.config.json": JSON.stringify({ presets: ["react"], options: { checks: {} } }),
    "A.vue": component("./B.vue", "./gone"),
    "B.vue": component("./A.vue"),
  });
  expect(commit(repo, { "A.vue": `${component("./B.vue", "./gone")}\n` }).status).toBe(0);
  expect(commit(repo, { "B.vue": component("./A.vue", "./nope") })).toMatchObject(refusal("B.vue imports ./nope"));
});

const ALIASED = {
  "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "~*": ["./src/*"], "@/*": ["./src/*"] } } }),
  "src/icons/logo.ts": "",
  "src/theme.ts": "",
  "src/app.ts": importing("~theme"),
};

test("lets a bundler's virtual modules pass, and refuses what is surely broken", () => {
  const repo = initialisedRepo({ ...ALIASED, ...config() });
  const virtual = ["~icons/ri/home", "~pages", "virtual:pwa", "$env/static/public", "#imports", "/@vite/env", "@id/x"];
  expect(commit(repo, { "src/home.ts": importing(...virtual) })).toMatchObject({ status: 0 });
  for (const specifier of ["./gone", "@/gone", "@/new/gone", "~/gone", "~icons/gone"])
    expect(commit(repo, { "src/home.ts": importing(specifier) })).toMatchObject(refusal(`imports ${specifier}`));
  expect(repo.try("git reset -q --hard && git rm -q src/theme.ts && git commit -qm less")).toMatchObject(
    refusal("src/app.ts imports ~theme"),
  );
});

test("passes over the specifiers that `ignore` lists", () => {
  const repo = initialisedRepo({ ...ALIASED, ...config({ ignore: ["@/made", "./*.gen"] }) });
  expect(commit(repo, { "src/home.ts": importing("@/made/a/b", "./routes.gen") })).toMatchObject({ status: 0 });
  expect(commit(repo, { "src/home.ts": importing("@/madeUp") })).toMatchObject(refusal("imports @/madeUp"));
});
