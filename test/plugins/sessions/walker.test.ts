import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { defineWalk } from "orchestration-kit/plugins";
import { expect, test, vi } from "vitest";
import { identify } from "../../../plugins/sessions/common/process.ts";
import { runCheck } from "../../../plugins/sessions/walks/check.ts";
import { Folder, initialisedRepo, orchScript, repoWith } from "../../support/repo.ts";
import { note, Session } from "./support.ts";

const testedBy = (testCommand) => ({
  "orchestration.config.json": JSON.stringify({ options: { walker: { testCommand } } }),
});
const toVerify =
  "orch step start deliver --task x && orch step done && orch step done --note 'Two chunks.' && orch step done";

test("deliver goes back after a failed verify or review, and ends after its last chunk", () => {
  const repo = initialisedRepo(testedBy("seq 1 5000; test -f fixed"));
  const done = (flags = "") => repo.json(`orch step done --json ${flags}`).step;
  repo.sh(toVerify);
  const failed = repo.try("orch step done");
  expect(failed.status).toBe(1);
  expect(failed.stdout).toMatch(
    /failed \(exit 1\):\n\[earlier output left out\]\n4941\n[\d\n]+5000\n\nStep: implement/,
  );
  expect(repo.json("orch step show --json")).toMatchObject({
    walk: "deliver",
    step: "implement",
    instruction: expect.stringContaining("Build"),
    attempt: 2,
    state: "running",
  });
  expect(new Session(repo).start("compact")).toMatch(/Step: implement.*plan: Two chunks\..*5000/s);

  repo.write({ fixed: "" });
  expect([done(), done(), done("--outcome fail"), done(), done(), done(), done("--outcome more")].join(" ")).toBe(
    "verify review implement verify review commit implement",
  );
  expect(repo.try("orch step done --outcome nope").stderr).toContain("one of: pass");
  expect(repo.try("orch step start deliver --task y").stderr).toContain("already under way");
  repo.sh("for step in 1 2 3 4; do orch step done; done");
  expect(repo.json("orch step show --json").state).toBe("done");
  expect(repo.try("orch step done").status).toBe(1);
});

test("a walk from the config sticks past its limit, until it is retried", () => {
  const repo = repoWith({
    "orchestration.config.ts": `import { defineWalk } from "orchestration-kit/plugins";
      export default { plugins: [defineWalk({ name: "ship", steps: {
        build: { instruction: "Build it.", command: "test -f built", retries: 1, next: "end" },
        end: { instruction: "Tag it." },
      } })] };`,
  });
  expect(repo.try("orch step start shop --task x").stderr).toContain("Use one of: deliver, ship.");
  expect(repo.sh("orch step graph ship")).toBe(
    'flowchart TD\n  s0["build"]\n  s1["end"]\n  finish(("done"))\n  s0 --> s1\n  s1 --> finish',
  );
  repo.sh("orch step start ship --task x");
  expect(repo.try("orch step done").stdout).toContain("Step: build (ship, attempt 2)");
  expect(repo.try("orch step done").stdout).toContain("stuck at build");
  repo.write({ built: "" });
  expect(repo.try("orch step done").stderr).toContain("stuck at build");
  expect(repo.json("orch step show --json").state).toBe("stuck");
  expect(repo.sh("orch step retry && orch step done")).toContain("Step: end");
  expect(repo.sh("orch step graph deliver")).toContain('s3 -->|"fail, up to 3 times"| s2');
});

test.each([
  [{ a: { next: "c" } }, 'step "a" leads to the unknown step "c"'],
  [{ a: { next: "constructor" } }, 'unknown step "constructor"'],
  [{ a: {}, b: {} }, 'step "b" is unreachable'],
  [{ a: { next: "b" }, b: { next: { pass: null, fail: "a" } } }, "the loop a → b → a has no limit"],
  [{ a: { next: "a", retries: Infinity } }, 'retries of step "a"'],
  [{ a: { next: "a", retries: 2 } }, "never ends"],
  [{ a: { comand: "true" } }, 'unknown key "comand"'],
  [{ a: { instruction: " " } }, "no instruction"],
  [{}, "no steps"],
])("a walk is checked when it is defined: %j", (steps, problem) => {
  const entries = Object.entries(steps).map(([name, step]) => [name, { instruction: "Do it.", ...step }]);
  expect(() => defineWalk({ name: "w", steps: Object.fromEntries(entries) })).toThrow(problem);
});

test("a step stays open when its command is interrupted, and of two at once only one counts", async () => {
  const repo = repoWith(testedBy("echo $$ >> pids; until test -f go; do sleep 0.05; done"));
  const done = () => spawn(process.execPath, [orchScript, "step", "done"], { cwd: repo.root, env: repo.env });
  const started = (count) => vi.waitFor(() => expect(repo.read("pids").match(/\d+/g)).toHaveLength(count), 30_000);
  repo.sh(toVerify);
  const first = done();
  await started(1);
  first.kill();
  await vi.waitFor(() => expect(identify(Number(repo.read("pids")))).toBeUndefined(), 30_000);
  expect(repo.json("orch step show --json")).toMatchObject({ step: "verify", attempt: 1 });

  const exits = [done(), done()].map(async (child) => (await once(child, "exit"))[0]);
  await started(3);
  repo.write({ go: "" });
  expect((await Promise.all(exits)).sort()).toEqual([0, 1]);
  expect(repo.json("orch step show --json").step).toBe("review");
});

test("a command does not outlive a process that is killed outright", async () => {
  const repo = repoWith(testedBy("sleep 600 & echo $! > pid; kill -9 $PPID; wait"));
  repo.try(`${toVerify} && orch step done`);
  await vi.waitFor(() => expect(identify(Number(repo.read("pid")))).toBeUndefined(), 30_000);
});

test.each(["win32", "freebsd"])("on %s with no ps, a live process is told from a dead one", (platform) => {
  const { pid: dead } = spawnSync("true");
  vi.stubEnv("PATH", "/nowhere");
  vi.stubGlobal("process", { __proto__: process, platform });
  const found = [identify(process.pid)?.pid, identify(dead)];
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  expect(found).toEqual([process.pid, undefined]);
});

test("a command that hangs is ended, and one that leaves a server behind still returns", async () => {
  const { root } = new Folder();
  expect(await runCheck("sleep 600", root, undefined, { limitMs: 50 })).toEqual({
    passed: false,
    text: "`sleep 600` failed (out of time):",
  });
  expect((await runCheck("sleep 600 &", root)).passed).toBe(true);
});

test("without a test command, the rest of a command must pass, and the walk ends by saying that no tests ran", async () => {
  const repo = repoWith({ "a.ts": "" });
  expect((await runCheck("test -f built && {test}", repo.root)).passed).toBe(false);
  repo.sh(`${toVerify} && orch step done && orch step done`);
  expect(repo.sh("orch step done")).toBe("The walk deliver is done.\nNo test command was found, so no tests were run.");
});

test("removing the test script does not pass verify, and naming another in the config takes effect at once", () => {
  const repo = repoWith({ Makefile: "test:\n\tfalse" });
  expect(repo.try(`${toVerify} && rm Makefile && orch step done`).stdout).toContain("`make test` failed");
  expect(repo.write(testedBy("true")).sh("orch step done && orch step done")).toContain("`true` passed");
});

test("commit is held for work that is not committed, and not for what the user had changed before", () => {
  const repo = repoWith({ ...testedBy("true"), mine: "", theirs: "", gone: "" }).write({ theirs: "Before." });
  repo.sh(`${toVerify} && echo work | tee mine new && rm gone && orch step done && orch step done`);
  const held = repo.try("orch step done");
  expect([held.status, held.stdout]).toEqual([
    1,
    expect.stringMatching(/^Not committed: gone, mine, new\..*Step: commit/s),
  ]);
  expect(repo.try("git commit -qm Some mine && orch step done").status).toBe(1);
  expect(repo.sh("orch step done")).toBe("Not committed: gone, new.\n\nThe walk deliver is done.");
});

test("text may start with a dash, and an unknown option is still refused", () => {
  const repo = repoWith({ "a.ts": "" });
  expect(repo.json("orch notes add login '- Use argon2.' --kind decision --json")).toMatchObject({
    text: "- Use argon2.",
    kind: "decision",
  });
  for (const flag of ["--knd", "'--knd=a b'"])
    expect(repo.try(`orch notes add login ${flag}`).stderr).toContain("unknown option");
  expect(repo.sh("orch notes add --help")).toContain("Usage");
});

test("the review goes to the subagent that the config names", () => {
  const repo = repoWith({ "orchestration.config.json": '{ "options": { "walker": { "reviewer": "security" } } }' });
  expect(repo.sh(`${toVerify} && orch step done`)).toContain('Give this to the subagent "security"');
});

test("a step's command that is ended from outside is on record, and the step stays", () => {
  const repo = repoWith(testedBy("kill $PPID; sleep 60"));
  expect(repo.try(`${toVerify} && orch step done || echo $?`).stdout).toContain("143");
  expect(repo.sh("orch step show")).toMatch(/^Step: verify.*ended by SIGTERM/s);
});

test("a handoff drops an older failure, a review names its diff, and a small fix needs only the tests", () => {
  const repo = repoWith(testedBy("test -f fixed"));
  repo.try(`${toVerify} && orch step done`);
  expect(repo.sh("orch step show")).toContain("failed with");
  repo.sh("touch fixed && orch handoff write", note("Mended."));
  expect(repo.sh("orch step show")).not.toContain("failed with");
  expect(repo.sh("orch step done && orch step done")).toContain(
    `git diff --merge-base ${repo.sh("git rev-parse HEAD")}`,
  );
  expect(repo.sh("orch step done --outcome fixed && orch step done")).toMatch(/Step: retest.*passed.*Step: commit/s);
});
