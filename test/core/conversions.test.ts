import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../support/repo.ts";

const rot13 = (name) => `for way in clean smudge; do git config filter.${name}.$way 'tr a-z n-za-m'; done`;
const COMMIT = "git add -A && git commit -qm x";

test("a filtered file is mapped as it is checked out, unless the filter encrypts it", () => {
  const repo = initialisedRepo({ ".gitattributes": "a.ts filter=rot\nb.ts filter=crypt\n" });
  repo.write({ "a.ts": "export function open() {}\n", "b.ts": "export function hidden() {}\n" });
  repo.sh(`${rot13("rot")}; ${rot13("crypt")}; git add -A; echo 'export let unstaged;' >> a.ts; git commit -qm x`);
  expect(repo.map()).toMatch(/^open /m);
  expect(repo.map()).not.toMatch(/hidden|unstaged/);
  expect(repo.sh("orch status")).toContain('b.ts: git\'s filter "crypt" keeps it encrypted');
});

test("a filter that is set up later takes effect on what was cached", () => {
  const repo = repoWith({ ".gitattributes": "a.ts filter=rot\n", "a.ts": "rkcbeg shapgvba bcra() {}\n" });
  repo.sh(`orch generate; ${rot13("rot")}; rm a.ts; git checkout a.ts; orch generate`);
  expect(repo.map()).toMatch(/^open /m);
});

test("working-tree-encoding is followed before a commit and after it", () => {
  const repo = initialisedRepo({ ".gitattributes": "*.py working-tree-encoding=CP1251\n" });
  repo.write({ "a.py": Buffer.from("# coding: cp1251\ndef \xe4\xe0(): pass\n", "latin1") });
  for (const step of ["orch generate", COMMIT]) {
    repo.sh(step);
    expect(repo.map(), step).toMatch(/^да /m);
  }
});

test.each(["--assume-unchanged", "--skip-worktree"])("an edit to a file marked %s is mapped", (mark) => {
  const repo = initialisedRepo({ "a.ts": "export const before = 1;\n" });
  repo.sh(`orch generate; git update-index ${mark} a.ts; orch generate`);
  expect(repo.map()).not.toContain("uncommitted");
  repo.write({ "a.ts": "export const after = 1;\n" }).sh("orch find after");
  expect(repo.map()).toMatch(/\+1 uncommitted[\s\S]*^after /m);
});

test("git's config from the environment reaches every call", () => {
  const repo = repoWith({ "a.ts": "" }).write({ "../config": "[core]\nhooksPath = /dev/null\n" });
  expect(repo.sh("GIT_CONFIG_GLOBAL=$PWD/../config orch init")).toContain("switches git hooks off");
});
