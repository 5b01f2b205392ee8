import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { Folder, initialisedRepo, orchScript, repoWith } from "../support/repo.ts";
import { commitWith, declare, expectMapsOfHead, MAPS, SAMPLE } from "../support/sample.ts";

/** Sends SIGKILL in the middle of the Nth change that the run makes to a file. */
const KILLER = `const fs = require("node:fs");
let left = Number(process.env.KILL_AT);
for (const name of ["writeFileSync", "renameSync", "unlinkSync", "utimesSync"]) {
  const real = fs[name];
  fs[name] = (file, data, ...rest) => {
    if (!String(file).startsWith(process.cwd()) || --left > 0) return real(file, data, ...rest);
    if (name === "writeFileSync") real(file, data.slice(0, data.length >> 1), ...rest);
    process.kill(process.pid, "SIGKILL");
  };
}`;

test("kill -9 at any write leaves whole maps, and the next run heals", () => {
  const repo = initialisedRepo({ "ui/prices.ts": "" }).write({ "../killer.cjs": KILLER });
  let kills = 0;
  for (let isDead = true; isDead; kills++) {
    const before = MAPS.map((name) => repo.map(name));
    repo.sh(`echo 'import "./gone${kills}";' >> ui/prices.ts; ${declare(`step${kills}`)}`);
    isDead = repo.try(`KILL_AT=${kills + 1} node -r ../killer.cjs '${orchScript}' generate`).status !== 0;
    const interrupted = MAPS.map((name) => repo.map(name));
    repo.sh("orch generate");
    for (const [at, name] of MAPS.entries()) expect([before[at], repo.map(name)]).toContain(interrupted[at]);
    expect(repo.map("depgraph.md")).toContain(`./gone${kills}`);
  }
  expect(kills).toBeGreaterThan(10);
  expect(repo.sh("find . -name '*.tmp' -o -name lock")).toBe("");
  repo.sh("git commit -qam x");
  expectMapsOfHead(repo);
});

describe("a damaged cache heals", () => {
  // One bit of a name that the maps show. A bit at random would mostly fall in a part that no map reads.
  const flip = (bytes) => Buffer.from(bytes.toString("latin1").replaceAll("charge", "bharge"), "latin1");
  test.each([
    ["a flipped bit", flip],
    ["a cut", (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ["zeros", (bytes) => Buffer.alloc(bytes.length)],
    ["another version's JSON", () => '{"version":0}'],
  ])("after %s", (_, damage) => {
    const repo = initialisedRepo(SAMPLE).write({ ".git/orchestration/cache/older.v0": "x" });
    for (const file of repo.sh("find .git/orchestration -type f -not -path '*/hooks/*'").split("\n")) {
      repo.write({ [file]: damage(fs.readFileSync(repo.path(file))) });
    }
    expect(repo.try(commitWith("added")).stderr).toMatch(/^orch: mapped 4 files at \w+\n$/);
    expectMapsOfHead(repo, "added");
    expect(repo.has(".git/orchestration/cache/older.v0")).toBe(false);
  });
});

test.each([
  ["edited", "echo junk >> .orchestration/symbols.md"],
  ["deleted", "rm .orchestration/depgraph.md"],
])("a map that someone %s is written again", (_, damage) => {
  const repo = initialisedRepo(SAMPLE);
  // With no new commit, nothing but the damage can cause a write.
  repo.sh(`${damage}; orch find total`);
  expectMapsOfHead(repo);
  repo.sh(`${damage}; git commit -qm x --allow-empty`);
  expectMapsOfHead(repo);
});

test("runs at the same moment, in two worktrees, end with the newest state", async () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh("git worktree add -q ../other");
  const trees = [repo, repo.at("../other")];
  const editThenRun = ({ root, env }, n) =>
    promisify(execFile)("bash", ["-ec", `sleep 0.${n}; ${declare(`edit${n}`)}; orch generate`], { cwd: root, env });
  await Promise.all(trees.flatMap((tree) => [0, 1, 2, 3].map((n) => editThenRun(tree, n))));
  for (const tree of trees) expect(tree.json("orch status --json")).toMatchObject({ state: "fresh", uncommitted: 1 });
});

test("a run waits for a live holder of the lock, and not for a dead one", async () => {
  const repo = initialisedRepo(SAMPLE);
  const holder = spawn("sleep", ["60"]);
  repo.write({ ".git/orchestration/lock": String(holder.pid) }).sh(declare("added"));
  const run = once(spawn("orch", ["generate"], { cwd: repo.root, env: repo.env }), "exit");
  await new Promise((resolve) => setTimeout(resolve, 1500));
  expect(repo.map()).not.toContain("added");
  holder.kill();
  expect(await run).toEqual([0, null]);
  expect(repo.map()).toContain("added");
});

// Root ignores permissions, so these use mounts of their own, where the machine allows them.
const isolated = (script) => `unshare --map-root-user --mount bash -ec '${script}'`;
describe.runIf(new Folder().try(isolated("mount -t tmpfs tmpfs .")).status === 0)("when the disk refuses", () => {
  test.each([
    [
      "full",
      "cp -a .orchestration ../kept; mount -t tmpfs -o size=64k tmpfs .orchestration; cp -a ../kept/. .orchestration; cat /dev/zero > .orchestration/fill 2>&- || true",
      "Free some disk space",
    ],
    [
      "read-only",
      "mount -o bind,ro .orchestration .orchestration; mount -o bind,ro .git/orchestration .git/orchestration",
      "Make .orchestration writable",
    ],
  ])("a %s one keeps the old maps, lets git and queries work, and says what to do", (_, setUp, remedy) => {
    const repo = initialisedRepo(SAMPLE);
    const before = repo.map();
    repo.sh(declare("added"));
    const { status, stdout, stderr } = repo.try(
      isolated(`${setUp}; git commit -qam x; cp .orchestration/symbols.md ../seen; orch find added; ! orch generate`),
    );
    expect([status, repo.read("../seen")]).toEqual([0, before]);
    expect(stdout).toContain("added()");
    expect(stderr).toContain(remedy);
    repo.sh("orch generate");
    expectMapsOfHead(repo, "added");
  });
});

const COUNTING_CONFIG = `import fs from "node:fs";
import { defineLanguage } from "orchestration-kit";
const extract = () => (fs.appendFileSync("../extractions", "x"), { symbols: [] });
export default { plugins: [defineLanguage({ name: "text", files: ["*.txt"], extract })] };`;

test("the cache stays bounded, and keeps what is in use", () => {
  const files = (round) =>
    Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`f${n}.cs`, `class C${n}R${round} {}`]));
  const repo = repoWith({ ...files(0), "steady.txt": "", "orchestration.config.ts": COUNTING_CONFIG });
  const sizes = [];
  for (let round = 1; round <= 20; round++) {
    repo.write(files(round)).sh("orch generate");
    sizes.push(Number(repo.sh("cat .git/orchestration/cache/* | wc -c")));
  }
  expect(Math.max(...sizes)).toBeLessThan(sizes[0] * 9);
  expect(repo.map()).toContain("C199R20 class");
  expect(repo.read("../extractions")).toBe("x");
});
