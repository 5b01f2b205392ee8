import fs from "node:fs";
import { expect, test } from "vitest";
import { checkout, repoWith, tempFolder } from "../support/repo.ts";

const PLUGIN = ".orchestration/plugins/my-dsl/index.ts";

test("the lines that it prints switch the scaffold on, and an edit to it takes effect at once", () => {
  const repo = repoWith({ "src/a.my-dsl": 'import "./b"\nfunction run()\n', "src/b.my-dsl": "" });
  const printed = repo.at("src").sh("orch plugin new my-dsl");
  repo.write({ "orchestration.config.ts": printed.match(/^ +(?:import|export) .*/gm).join("\n") });
  expect(repo.sh("orch inspect src/a.my-dsl")).toMatch(/taken by my-dsl.*2 function named.*\.\/b -> src\/b\.my-dsl/s);

  repo.write({ [PLUGIN]: repo.read(PLUGIN).replace(': "function"', ': "task"') });
  expect(repo.sh("orch inspect src/a.my-dsl")).toContain("2 task named");
  expect(repo.sh("orch generate && git status --porcelain -uall")).toContain(PLUGIN);
});

test("the scaffold's test passes, and fails once the plugin is wrong", () => {
  const repo = repoWith({});
  expect(repo.sh("orch plugin new my-dsl && orch plugin test my-dsl")).toContain("test.ts passed.");
  repo.write({ [PLUGIN]: repo.read(PLUGIN).replace("index + 1", "index + 2") });
  const { status, stdout } = repo.try("orch plugin test .orchestration/plugins/my-dsl/test.ts");
  expect(status).toBe(1);
  expect(stdout).toMatch(/failed:.*line: 4.*line: 3/s);
});

test("it takes the repo's files of that language, and reads them by the grammar once that is there", () => {
  const repo = repoWith({ "a.py": "class Cart:\n  def total(self, items): pass\n", "b.pl": "", "notes.txt": "" });
  const printed = repo.sh("orch plugin new pythonic");
  repo.write({ "orchestration.config.ts": printed.match(/^ +(?:import|export) .*/gm).join("\n") });
  expect(repo.sh("orch inspect a.py")).toMatch(/taken by pythonic.*2 function named: def total/s);
  const grammar = `${checkout}/node_modules/tree-sitter-python`;
  repo
    .at(".orchestration/plugins/pythonic")
    .sh(`cp ${grammar}/*.wasm grammar.wasm && cp ${grammar}/queries/tags.scm .`);
  expect(repo.sh("orch inspect a.py")).toContain("2 method named: def Cart.total(self, items)");
  expect(repo.sh("orch plugin test pythonic")).toContain("test.ts passed.");
});

test("it says so when the extension is only a guess", () => {
  const repo = repoWith({ "a.lua": "" });
  expect(repo.sh("orch plugin new ruby")).toContain("**/*.ruby is a guess");
  expect(repo.sh("orch plugin new lua")).not.toContain("guess");
});

test("a scaffold that is named after a built-in language replaces it", () => {
  const repo = repoWith({ "cart.rb": "def total(items)\nend\n" });
  const printed = repo.sh("orch plugin new ruby");
  expect(printed).toContain("replaces the built-in");
  repo.write({ "orchestration.config.ts": printed.match(/^ +(?:import|export) .*/gm).join("\n") });
  const scaffold = ".orchestration/plugins/ruby/index.ts";
  repo.write({ [scaffold]: repo.read(scaffold).replace(': "function"', ': "task"') });
  expect(repo.sh("orch inspect cart.rb")).toContain("1 task named");
});

test("inspect shows what each use is bound to", () => {
  const repo = repoWith({
    "a.go": "package a\nfunc Run(x Other) {\n\tStop()\n\tget().Close()\n}\n",
    "b.go": "package a\nfunc Stop() {}\n",
  });
  expect(repo.sh("orch inspect a.go --uses")).toMatch(/Uses:.*3 call Stop -> Stop b.go:2.*4 call Close -> unknown/s);
});

test("it overwrites nothing", () => {
  const repo = repoWith({ [PLUGIN]: "mine" });
  expect(repo.try("orch plugin new my-dsl")).toMatchObject({ status: 1, stderr: expect.stringContaining("exists") });
  expect(repo.sh("git status --porcelain")).toBe("");
});

test("it writes nothing through a symlink", () => {
  const [repo, outside] = [repoWith({ ".orchestration/protocol.md": "" }), tempFolder()];
  fs.symlinkSync(outside, repo.path(".orchestration/plugins"));
  expect(repo.try("orch plugin new lua").stderr).toContain("symlink");
  expect(fs.readdirSync(outside)).toEqual([]);
});

test.each([
  ["new ../up", "lower-case letters"],
  ["new 'a\"b'", "lower-case letters"],
  ["new guard", "built-in"],
  ["test absent", "orch plugin new"],
])("orch plugin %s is refused", (words, advice) => {
  const repo = repoWith({});
  expect(repo.try(`orch plugin ${words}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
  expect(repo.has(".orchestration")).toBe(false);
});

test("it says that a config of plain data cannot list a plugin", () => {
  const repo = repoWith({ "orchestration.config.json": "{}" });
  expect(repo.sh("orch plugin new lua")).toContain("move the settings from orchestration.config.json");
});
