import fs from "node:fs";
import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../support/repo.ts";
import { commitWith, expectMapsOfHead, SAMPLE } from "../support/sample.ts";

const paths = (repo) => repo.json("orch export").files.map(({ path }) => path);
const ALL = Object.keys(SAMPLE).sort();

function cloneOf(flags) {
  const origin = repoWith(SAMPLE);
  origin.sh(
    `${commitWith("second")}; git config uploadpack.allowFilter true; git clone -q ${flags} "file://$PWD" ../clone`,
  );
  return { origin, clone: origin.at("../clone") };
}

test.each(["--depth 1", "--sparse"])("a clone made with %s maps the whole commit", (flags) => {
  const { origin, clone } = cloneOf(flags);
  expect(clone.sh("orch export")).toBe(origin.sh("orch export"));
});

test("a partial clone fetches nothing, says what it lacks, and catches up when it has it", () => {
  const { clone } = cloneOf("--sparse --filter=blob:none");
  clone.sh("git sparse-checkout set ui");
  const packs = clone.sh("ls .git/objects/pack");
  expect(paths(clone)).toEqual(["ui/Cart.tsx", "ui/prices.ts"]);
  expect(clone.sh("orch status")).toContain("tasks/billing.py: its content is not in this clone");
  expect(clone.sh("ls .git/objects/pack")).toBe(packs);
  clone.sh("git sparse-checkout disable");
  expect(paths(clone)).toEqual(ALL);
});

test("a submodule is left to its own maps", () => {
  const [repo, library] = [initialisedRepo(SAMPLE), repoWith({ "lib.py": "def shared(): pass\n" })];
  repo.sh(`git -c protocol.file.allow=always submodule add -q '${library.root}' vendor.js && git commit -qm x`);
  expectMapsOfHead(repo);
  repo.at("vendor.js").sh(`orch init && ${commitWith("inner", "lib.ts")}`);
  expectMapsOfHead(repo.at("vendor.js"), "shared", "inner");
  expect(paths(repo)).toEqual(ALL);
});

test("a merge with conflicts maps what is on disk, and its commit is stamped", () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh(
    `git switch -qc topic; ${commitWith("theirs")}; git switch -q main; ${commitWith("ours")}; ! git merge -q topic`,
  );
  repo.sh("orch generate");
  expect(repo.map()).toMatch(/\+1 uncommitted[\s\S]*^total /m);
  repo.sh("grep -v '^[<=>]' ui/prices.ts > ../merged; cp ../merged ui/prices.ts; git commit -qam merged");
  expectMapsOfHead(repo, "ours", "theirs");
});

test("pointers and oversized files are skipped with the reason, and a pipe is not waited on", () => {
  const repo = repoWith({
    "model.py": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n",
    "huge.ts": "export const a = 1;\n".repeat(500_000),
    "replaced.ts": "",
  });
  repo.sh("rm replaced.ts; mkfifo replaced.ts");
  expect(repo.json("orch status --json")).toMatchObject({
    files: 0,
    skipped: [
      { path: "huge.ts", reason: "larger than the limit of 8 MB" },
      { path: "model.py", reason: "a Git LFS pointer" },
    ],
  });
});

test("nothing outside the repo is read through a symlink", () => {
  const repo = repoWith({
    "dir/a.ts": "export const inside = 1;",
    "use.ts": 'import "../outside/a"; import "./linked";',
  });
  repo.write({ "../outside/a.ts": "export const secret = 1;" });
  repo.sh(
    "ln -s ../outside/a.ts linked.ts; git add -A; git commit -qm x; ln -s ../outside/a.ts loose.ts; rm -r dir; ln -s ../outside dir",
  );
  expect(repo.sh("orch export")).not.toContain("secret");
  expect(paths(repo)).toContain("use.ts");
  repo.sh("rm -rf .git");
  expect(paths(repo)).toEqual(["use.ts"]);
});

test("nothing is written through a symlink that the repo supplies", () => {
  const repo = repoWith(SAMPLE).write({ "../outside/precious": "mine" });
  expect(repo.try("ln -s ../outside .orchestration && orch generate").stderr).toContain("is a file or a symlink");
  repo.sh(
    "rm .orchestration; mkdir .orchestration; for f in symbols.md .gitignore; do ln -s ../../outside/precious .orchestration/$f; done; orch generate",
  );
  repo.try("ln -s ../outside/planted orchestration.config.ts; orch init");
  expect([fs.readdirSync(repo.path("../outside")), repo.read("../outside/precious")]).toEqual([["precious"], "mine"]);
  expect(repo.map()).toContain("total function");
});

test("shell syntax in the repo's own path stays text", () => {
  const repo = repoWith({}).at("../it's $(touch pwned) `x` é").write(SAMPLE);
  repo.sh(`git init -q && orch init && ${commitWith("added")}`);
  expect([repo.map().includes("added"), repo.sh("find .. -name pwned")]).toEqual([true, ""]);
});
