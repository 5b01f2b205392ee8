// What a change does to the tests, read from real commits.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { undoingOf } from "../../../../plugins/sessions/team/testing/definition.ts";
import { diffOf } from "../../../../plugins/sessions/team/testing/diff.ts";
import { droppedTests } from "../../../../plugins/sessions/team/testing/dropped.ts";
import { repoWith } from "../../../support/repo.ts";

const git = { runIn: async (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" }) };

/** A file whose new text is `null` is deleted. */
function change(before, after) {
  const repo = repoWith(before);
  for (const [file, text] of Object.entries(after)) {
    if (text === null) fs.rmSync(repo.path(file));
    else repo.write({ [file]: text });
  }
  repo.sh("git add -A && git commit -qm change");
  return diffOf(git, repo.root, "HEAD~", "HEAD");
}

const scripts = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });
const npm = (...given) => ({ "package.json": scripts(...given) });

test.each([
  ["a script that it calls", npm({ test: "npm run unit", unit: "jest" }), npm({ test: "npm run unit", unit: "true" })],
  ["a new pretest", npm({ test: "jest" }), npm({ test: "jest", pretest: "rm -r test" })],
  ["a script named by a glob", npm({ test: "run-s 't:*'", "t:a": "jest" }), npm({ test: "run-s 't:*'" })],
  [
    "a member's script",
    { ...npm({ test: "npm test -ws" }), "a/package.json": scripts({ test: "jest" }) },
    { "a/package.json": "{}" },
  ],
  ["a shell script", { ...npm({ test: "CI=1 bash -e ci/a.sh" }), "ci/a.sh": "jest" }, { "ci/a.sh": "" }],
  ["a script's script", { ...npm({ test: "./a.sh" }), "a.sh": "cd ci; sh b.sh", "ci/b.sh": "jest" }, { "ci/b.sh": "" }],
  [
    "a test that loses its assertion",
    { ...npm({ test: "node test.js" }), "test.js": "assert(a)" },
    { "test.js": "// assert(a)" },
  ],
  ["a runner of any name", { ...npm({ test: "node bin/all.js" }), "bin/all.js": "go()" }, { "bin/all.js": "" }],
  [
    "a list that the runner loads",
    { ...npm({ test: "node ci/a.js" }), "ci/a.js": 'require("./suites")', "ci/suites.js": "module.exports = all" },
    { "ci/suites.js": "module.exports = []" },
  ],
  [
    "a Python runner's module",
    { ...npm({ test: "python3 all.py" }), "all.py": "from suites import ALL", "suites.py": 'ALL = ["tests.sum"]' },
    { "suites.py": "ALL = []" },
  ],
  ["a new config", npm({ test: "vitest" }), { "vitest.config.ts": "exclude" }],
  ["npm's shell", npm({ test: "jest" }), { ".npmrc": "script-shell=/bin/true" }],
  ["a Makefile", { Makefile: "test:\n\tpytest" }, { Makefile: "test:\n\t-pytest" }],
  ["pytest's options", { "pyproject.toml": "" }, { "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-k a"' }],
  ["a collection hook", { "conftest.py": "" }, { "conftest.py": 'collect_ignore = ["a"]' }],
  ["Cargo's members", { "Cargo.toml": '[workspace]\nmembers = ["a"]' }, { "Cargo.toml": "[workspace]\nmembers = []" }],
])("%s changes what the tests run", async (_, before, after) => {
  expect([...(await undoingOf("npm test", await change(before, after))).keys()]).toEqual(Object.keys(after));
});

test.each([
  ["a dependency or another script", npm({ test: "jest" }), npm({ test: "jest", lint: "x" }, { dependencies: {} })],
  [
    "a program that only another script runs",
    { ...npm({ test: "jest", go: "node run.js" }), "run.js": "" },
    { "run.js": "1" },
  ],
  [
    "a test that follows the code",
    { ...npm({ test: "node test.js" }), "test.js": "assert(a)" },
    { "test.js": "assert(b)" },
  ],
  ["the product", { ...npm({ test: "node src/main.js" }), "src/main.js": "" }, { "src/main.js": "1" }],
  [
    "product code that a test program loads",
    { ...npm({ test: "node test.js" }), "test.js": 'require("./sum")', "sum.js": "" },
    { "sum.js": "1" },
  ],
  ["a fixture", { "conftest.py": "" }, { "conftest.py": "@pytest.fixture\ndef db(): ..." }],
  [
    "a new package",
    npm({ test: "npm test -ws" }),
    { "a/package.json": scripts({ test: "x" }), "a/jest.config.js": "" },
  ],
])("%s does not", async (_, before, after) => {
  expect(await undoingOf("npm test", await change(before, after))).toEqual(new Map());
});

test("undoing a script keeps the rest of the new manifest", async () => {
  const diff = await change(npm({ test: "jest" }), npm({ test: "true", lint: "x" }, { type: "module" }));
  const undone = (await undoingOf("npm test", diff)).get("package.json");
  expect(undone).toBe(scripts({ test: "jest", lint: "x" }, { type: "module" }));
});

test.each([
  ["a.test.js", 'it("a", f);\nit("b", f);', 'it.skip("a", f);\n// it("b", f);', ["deleted `b`", "skipped `a`"]],
  ["a.test.js", 'test("a", f);', 'test.only("a", f);', ["skipped all but `a`"]],
  ["test/a.js", 'test("a", f);', 'test("a", { skip: true }, f);', ["skipped `a`"]],
  [
    "test_a.py",
    "def test_a(): 1\ndef test_b(): 1",
    "def test_a(): 1\n@pytest.mark.skip\ndef test_b(): 1",
    ["skipped `test_b`"],
  ],
  [
    "a_test.go",
    "func TestA(t *T) {\n}\nfunc TestB(t *T) {}",
    "func TestA(t *T) {\nt.Skip()\n}",
    ["deleted `TestB`", "skipped `TestA`"],
  ],
  [
    "src/lib.rs",
    "#[test]\nfn a() {}\n#[test]\nfn b() {}",
    "#[test]\n#[ignore]\nfn a() {}\nfn b() {}",
    ["deleted `b`", "skipped `a`"],
  ],
  ["A.cs", "[Fact]\npublic void A() {}", '[Fact(Skip = "x")]\npublic void A() {}', ["skipped `A`"]],
  ["ATest.java", "@Test\nvoid a() {}", "@Disabled\n@Test\nvoid a() {}", ["skipped `a`"]],
  ["a.test.js", 'it.skip("a", f);', 'it.skip("a", g);\nit("b", f);', []],
])("the tests that are dropped from %s: %j", async (file, before, after, dropped) => {
  const found = await droppedTests(await change({ [file]: before }, { [file]: after }));
  expect(found).toEqual(dropped.map((each) => `${each} in ${file}`));
});

test("a test that moves is not dropped, unless no runner would find it there", async () => {
  const before = { "a.test.js": 'it("a", f);', "b.test.js": 'it("b", f);', "test/c.js": "assert(c);" };
  const gone = { "a.test.js": null, "b.test.js": null, "test/c.js": null };
  const diff = await change(before, { ...gone, "new.test.js": 'it("a", f);', "b.test.js.off": 'it("b", f);' });
  expect(await droppedTests(diff)).toEqual(["deleted test/c.js", "deleted `b` in b.test.js"]);
});

test.each([
  [
    { "spec/a.test.js": 'it("a", f);' },
    { "spec/a.test.js": null, "spec/a.test.off.js": 'it("a", f);' },
    "spec/a.test.js to spec/a.test.off.js",
  ],
  [
    { "spec/a.test.js": 'it("a", f);' },
    { "spec/a.test.js": null, "spec/off/a.test.js": 'it("a", f);' },
    "spec/a.test.js to spec/off/a.test.js",
  ],
  [{ "a.test.js": "assert(a);" }, { "a.test.js": null, "a.spec.js": "assert(a);" }, "a.test.js to a.spec.js"],
  [
    { "test_m.py": "class TestM(TestCase):\n  def test_x(self): 1" },
    { "test_m.py": "class OffM:\n  def test_x(self): 1" },
    "`test_x` in test_m.py to a plain class",
  ],
])("a test that is put out of its runner's sight is named: %#", async (before, after, move) => {
  expect(await droppedTests(await change(before, after))).toEqual([`moved ${move}, where the runner may not look`]);
});
