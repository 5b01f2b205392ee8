import fs from "node:fs";
import { expect, test } from "vitest";
import { initialisedRepo, repoWith, tempFolder } from "../../support/repo.ts";
import { commitWith, declare, MAPS } from "../../support/sample.ts";

const config = (dir = "docs/maps", more = {}, options = {}) => ({
  "orchestration.config.json": JSON.stringify({ ...more, options: { publish: { dir }, ...options } }),
});
const FILES = {
  "a.ts": "export function a() {}\n",
  "m.ts": "export function m() {}\nexport function n() {}\n",
  "z.ts": "export function z() {}\n",
  ...config(),
};
const published = (repo) => repo.sh("git show HEAD:docs/maps/symbols.md");

function expectCurrent(repo) {
  expect(repo.sh("git status --porcelain")).toBe("");
  expect(repo.sh("orch check")).toContain("stale published copy: 0 problems");
}

test("commits the maps of the staged content, with no sha", () => {
  const repo = initialisedRepo(FILES);
  repo.sh(`${declare("staged", "a.ts")} && git add a.ts && ${declare("unstaged", "a.ts")} && git commit -qm one`);
  expect(published(repo)).toMatch(/^staged /m);
  expect(published(repo)).not.toMatch(/unstaged|git-sha|[0-9a-f]{12}/);
  repo.sh("git commit -qam two");
  // The spaces in a local map's second line are room for its stamp to grow.
  const unstamped = (text) => text.replace(/.*\n(.*?) +-->/, "$1 -->");
  for (const name of MAPS) expect(unstamped(repo.read(`docs/maps/${name}`))).toBe(unstamped(repo.map(name)));
  expectCurrent(repo);
});

test("a commit of one path leaves the index as the commit has it", () => {
  const repo = initialisedRepo(FILES);
  repo.sh(`${declare("other", "z.ts")} && git add z.ts && ${declare("one", "a.ts")} && git commit -qm one a.ts`);
  expect(repo.sh("git status --porcelain")).toBe("M  z.ts");
  expect(published(repo)).not.toContain("other");
  repo.sh("git commit -qm next --no-verify");
  expect(published(repo)).toMatch(/^one /m);
  expect(repo.try("orch check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("symbols.md is out of date"),
  });
});

test.each(["git add a.ts && git commit", "git commit -a", "git commit a.ts"])(
  "an aborted `%s` leaks into no commit",
  (how) => {
    const repo = initialisedRepo(FILES);
    expect(repo.try(`${declare("dropped", "a.ts")} && ${how} -m ''`).status).toBe(1);
    repo.sh("git checkout -q HEAD -- a.ts && echo hello > notes.txt && git add notes.txt && git commit -qm notes");
    expect(published(repo)).not.toContain("dropped");
    expectCurrent(repo);
  },
);

test("a refused commit stages nothing", () => {
  const repo = initialisedRepo({ ...FILES, ...config("docs/maps", {}, { checks: {} }) });
  expect(repo.try(`echo 'import "./nope"' >> a.ts && git add a.ts && git commit -qm bad`).status).toBe(1);
  expect(repo.sh("git status --porcelain")).toBe("M  a.ts");
});

test("unrelated branches merge cleanly, and a conflict in the copy is mended by regenerating it", () => {
  const repo = initialisedRepo(FILES);
  repo.sh(
    `git switch -qc side && ${commitWith("left", "a.ts")} && git switch -q main && ${commitWith("right", "z.ts")}`,
  );
  repo.sh("git merge -q side");
  expectCurrent(repo);

  repo.sh(`git switch -qc again && ${commitWith("b", "b.ts")} && git switch -q main && ${commitWith("c", "c.ts")}`);
  expect(repo.try("git merge again").stdout).toContain("CONFLICT");
  repo.sh("orch publish && git commit -qm merged");
  expect(published(repo)).toMatch(/^b .*\nc /m);
  expectCurrent(repo);
});

test("works with autocrlf, an ignored folder, SHA-256 and a linked worktree", () => {
  const repo = initialisedRepo({ ...FILES, ".gitignore": "docs/\n" }, "--object-format=sha256");
  repo.sh("git config core.autocrlf true && git config core.safecrlf true && git worktree add -q ../linked");
  const linked = repo.at("../linked");
  linked.sh("printf 'export function crlf() {}\\r\\n' >> a.ts && git commit -qam crlf");
  expect(published(linked)).toMatch(/^crlf [^\r]*$/m);
  expect(linked.read("docs/maps/symbols.md")).toContain("\r\n");
  expectCurrent(linked);
  expect(linked.sh("orch publish")).toBe("docs/maps is up to date.");
});

test("removes the copy of an output that is switched off, and nothing else", () => {
  const repo = initialisedRepo({ ...FILES, "docs/maps/README.md": "ours\n" });
  repo.write(config("docs/maps", { disable: ["depgraph"] })).sh("git commit -qam off");
  expect(fs.readdirSync(repo.path("docs/maps"))).toEqual(["README.md", "compacted_source.md", "symbols.md"]);
  expectCurrent(repo);
});

test("never writes through a symlink or over the user's file, and lets the commit pass", () => {
  const outside = tempFolder("outside");
  for (const setup of [
    `ln -s '${outside}' docs`,
    `mkdir -p docs/maps && ln -s '${outside}/file' docs/maps/symbols.md`,
    "mkdir -p docs/maps && echo mine > docs/maps/symbols.md",
  ]) {
    const repo = repoWith(FILES);
    const { status, stderr } = repo.try(`${setup} && orch init && ${commitWith("next", "a.ts")}`);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/symlink|not a copy that orch published/)]);
    expect(repo.sh("git ls-files docs").split("\n")).toHaveLength(1);
  }
  expect(fs.readdirSync(outside)).toEqual([]);
});

test.each(["../out", "/tmp/out", "docs/../..", ".", ".git/maps", ".orchestration", "C:\\maps"])(
  "refuses the dir %s",
  (dir) => {
    expect(repoWith(config(dir)).try("orch publish")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("publish.dir"),
    });
  },
);
