import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { FileCache } from "../../core/cache/file-cache.ts";
import { StateFolder } from "../../core/state.ts";
import { checkout, Folder, initialisedRepo, tempFolder } from "../support/repo.ts";

const BOUND = 40 * 4096;
const sizeOf = (folder) => folder.list().reduce((sum, name) => sum + fs.statSync(path.join(folder.path, name)).size, 0);

test("it stays under its bound from run to run, and drops the oldest entries", () => {
  const folder = new StateFolder(tempFolder(), "entries");
  for (let at = 1; at <= 50; at++) {
    new FileCache(folder, BOUND).set(`entry${at}`, [Buffer.alloc(10_000, at)]);
    fs.utimesSync(path.join(folder.path, `entry${at}`), at, at);
    expect(sizeOf(folder)).toBeLessThanOrEqual(BOUND);
  }
  const cache = new FileCache(folder, BOUND);
  expect([1, 30, 45, 50].map((at) => cache.get(`entry${at}`)?.[0])).toEqual([undefined, undefined, 45, 50]);
});

test("entries that no ledger accounts for are counted at the next write", () => {
  const folder = new StateFolder(tempFolder(), "entries");
  for (let at = 1; at <= 50; at++) folder.write(`entry${at}`, Buffer.alloc(10_000));
  new FileCache(folder, BOUND).set("new", [Buffer.alloc(1)]);
  expect(sizeOf(folder)).toBeLessThanOrEqual(BOUND);
});

test("worktrees share what was read of references, and each gets its own answer", () => {
  const repo = initialisedRepo({ "a.ts": "export function go() {}\n", "b.ts": 'import { go } from "./a";\ngo();\n' });
  repo.sh("git worktree add -q ../other; echo 'go();' >> ../other/b.ts");
  expect(repo.sh("orch refs go")).not.toContain("3: go();");
  expect(repo.at("../other").sh("orch refs go")).toContain("3: go();");
  expect(repo.sh("orch refs go")).not.toContain("3: go();");
  expect(repo.has(".git/worktrees/other/orchestration/usage")).toBe(false);
});

test("compiled code of another build is removed after a month", () => {
  const install = new Folder();
  install.sh(`mkdir dist; cp -r '${checkout}'/dist/{bin,build-id} dist; cp '${checkout}/package.json' .
    mkdir -p dist/cache/{old,recent}; touch -t 200001010000 dist/cache/old; node dist/bin/orch.cjs --version`);
  expect(["old", "recent"].filter((name) => install.has(`dist/cache/${name}`))).toEqual(["recent"]);
});
