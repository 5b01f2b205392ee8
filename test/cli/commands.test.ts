import fs from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { Folder, initialisedRepo, repoWith } from "../support/repo.ts";
import { declare, SAMPLE } from "../support/sample.ts";

test("generate maps the working tree, and counts the mapped files that differ", () => {
  const repo = repoWith(SAMPLE);
  repo.sh(
    `${declare("edited")}; ${declare("untracked", "new.ts")}; rm Shop/Stock.cs; echo > notes.txt; cd ui; orch generate`,
  );
  expect(repo.map()).toMatch(/^<!-- git-sha: \w{40} \+3 uncommitted -->[\s\S]*^untracked [\s\S]*^edited /m);
  expect(repo.map()).not.toContain("Stock");
});

test("generate works outside git, and honours .gitignore there", () => {
  const folder = new Folder().write({
    ...SAMPLE,
    ".gitignore": "*.cs\n",
    "ui/.gitignore": "!Keep.cs\n",
    "ui/Keep.cs": "class Keep {}",
  });
  folder.at("..").sh("orch generate app");
  expect(folder.map()).toMatch(/^<!-- git-sha: none \+4 uncommitted -->[\s\S]*^Keep /m);
  expect(folder.map()).not.toContain("Stock");
  expect(folder.sh("cd ui && orch status")).toContain("Maps are fresh");
});

test("generate takes a folder that its repo ignores on its own", () => {
  const repo = repoWith({ ...SAMPLE, ".gitignore": "downloads\n" }).write({
    "downloads/lib/a.py": "def fetched(): pass\n",
  });
  repo.sh("orch generate downloads/lib");
  expect(repo.at("downloads/lib").map()).toContain("fetched function named a.py:1");
  expect(repo.has(".orchestration")).toBe(false);
});

test("export needs no init, and leaves nothing in the tree", () => {
  const repo = repoWith(SAMPLE);
  const map = repo.json("orch export");
  expect(map).toMatchObject({ schemaVersion: 1, commit: repo.sh("git rev-parse HEAD"), cycles: [] });
  expect(map.files.find(({ path }) => path === "ui/Cart.tsx")).toMatchObject({
    language: "typescript",
    symbols: [{ name: "Cart", kind: "component", line: 4, endLine: 7, export: "default" }],
    imports: [{ path: "ui/prices.ts", kind: "static" }],
    packages: ["react"],
    unresolved: [],
  });
  expect(repo.sh("git status --porcelain --ignored")).toBe("");
});

test("status tells fresh from stale without mending it, and says what was skipped or partly read", () => {
  const repo = initialisedRepo({ ...SAMPLE, "blob.ts": "\0\x01\x02", "half.py": "def whole(): pass\ndef half(:\n" });
  expect(repo.sh("echo > README.md; orch status")).toMatch(
    /^Maps are fresh[\s\S]*blob\.ts: binary[\s\S]*Partly read 1 file:\n {2}half\.py:2/,
  );
  expect(repo.map()).toContain("whole function");
  expect(repo.sh(`${declare("added")}; orch status`)).toContain("Maps are stale. Run `orch generate`.");
  expect(repo.map()).not.toContain("added");
});

test("inspect shows the plugin and each import's target, or why a file is not mapped", () => {
  const repo = repoWith({ ...SAMPLE, "a.zig": "" });
  const shown = repo.sh("cd ui && orch inspect Cart.tsx");
  for (const part of ["taken by javascript, refined by react", "react -> package react", "./prices -> ui/prices.ts"]) {
    expect(shown).toContain(part);
  }
  expect(repo.try("orch inspect a.zig").stderr).toContain("no language plugin matches it");
  expect(repo.try("orch inspect b.ts").stderr).toContain("no such file");
});

test("init writes a config that imports the package only where the repo has it", () => {
  expect(initialisedRepo(SAMPLE).read("orchestration.config.ts")).not.toContain("import");
  const repo = repoWith({ "package.json": '{"devDependencies":{"orchestration-kit":"*"}}' });
  fs.mkdirSync(repo.path("node_modules/orchestration-kit"), { recursive: true });
  repo.sh("orch init");
  expect(repo.read("orchestration.config.ts")).toContain('import { defineConfig } from "orchestration-kit"');
});

test("errors go to stderr, and end in what to do", () => {
  const folder = new Folder();
  expect(folder.try("orch init")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/Run `git init`.*\n$/),
  });
  expect(folder.try("orch generate nowhere").stderr).toMatch(/nowhere is not a folder\.\nName/);
  expect(folder.try("orch genrate")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Did you mean generate[\s\S]*orch --help/),
  });
});

test("--version, and --help with examples, run no config", () => {
  const repo = repoWith({ "orchestration.config.ts": 'import fs from "node:fs";\nfs.writeFileSync("ran", "");' });
  expect(repo.sh("orch --version")).toBe(manifest.version);
  expect(repo.sh("orch --help")).toMatch(/^ {2}export [\s\S]*Examples:/m);
  expect(repo.has("ran")).toBe(false);
});

test("--help groups the commands, a user's among them, and gives each first word a sentence", () => {
  const repo = initialisedRepo({
    "orchestration.config.ts": `import { defineCommand } from "orchestration-kit";
      const command = (name, more) => defineCommand({ name, description: "Does it", run() {}, format: String, ...more });
      export default { plugins: [command("owners", { topic: "questions" }), command("db up"), command("db down")] };`,
  });
  const sections = Object.fromEntries(
    repo
      .sh("orch --help")
      .split("\n\n")
      .map((text) => [text.split("\n")[0], [...text.matchAll(/^ {2}(\w+) +(.*)/gm)]]),
  );
  const names = (heading) => sections[heading].map(([, name]) => name);
  expect(names("Ask about the code:")).toEqual(expect.arrayContaining(["context", "refs", "owners"]));
  expect(names("More:")).toEqual(["db", "help"]);
  const lists = Object.values(sections).flatMap((lines) => lines.filter(([, , text]) => text.includes(" | ")));
  expect(lists.map(([, name, text]) => `${name}: ${text}`)).toEqual(["db: up | down"]);
});

test.runIf(process.platform === "linux")("a terminal gets colour, unless NO_COLOR is set", () => {
  const repo = initialisedRepo(SAMPLE);
  expect(repo.sh("TERM=xterm script -qec 'orch status' /dev/null")).toContain("\x1b[32mfresh");
  expect(repo.sh("TERM=xterm NO_COLOR=1 script -qec 'orch status' /dev/null")).not.toContain("\x1b[");
});
