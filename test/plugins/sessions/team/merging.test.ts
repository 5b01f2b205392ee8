// What has to hold before a task counts as tested, with real processes and real git.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { identify } from "../../../../plugins/sessions/common/process.ts";
import { checkout } from "../../../support/repo.ts";
import { spawning, teamRepo, testedBy, until } from "./scripted.ts";

const once = (work) =>
  `if mkdir "$notes/$ORCH_SEAT.once"; then ${work}; git add -A; git commit -qm work; orch team finish Done.; fi`;

/** Starts a team whose tasks each do their work once, each after the one before. */
function started(tasks, options, prepare = "true") {
  const names = Object.keys(tasks);
  const plan = names.map((name, at) => `## ${name}\n${at > 0 ? `Depends on: ${names[at - 1]}` : ""}`).join("\n");
  const scripts = Object.fromEntries(names.map((name) => [`${name}.sh`, once(tasks[name])]));
  const team = teamRepo({ "supervisor.sh": spawning(names.join(" ")), ...scripts }, plan, options);
  team.repo.sh(`${prepare} && orch team start plan.md --budget 50`);
  const { seats, questions, runs } = team.store();
  return {
    ...team,
    runs,
    finished: (address) => until(() => expect(seats.last({ address }).state).toBe("finished")),
    told: (address, text) => until(() => expect(team.client.read(`${address}.prompts`)).toMatch(text)),
    asked: () => until(() => questions.last({ state: "parked" }).text),
  };
}

const BLUNT = "sed -i 's/test ! -e bad/true/' package.json";

test("what an earlier test run or set-up built cannot pass a merge", async () => {
  const files = { ...testedBy("test -e dist/util.js"), ".gitignore": "dist", "src/util.js": "" };
  const team = { setup: "mkdir -p dist && cp src/* dist" };
  await started({ a: "git mv src/util.js src/other.js" }, { files, team }).told("a", "`npm test` failed");
});

test("a task that passes only by changing the test command waits for the user, whose yes merges it", async () => {
  const tasks = { a: `touch bad; ${BLUNT}`, b: "touch b" };
  const { repo, asked, finished } = started(tasks, { files: testedBy("test ! -e bad") });
  expect(await asked()).toMatch(/What changed: package\.json\. With that undone, `npm test` failed/);
  expect(repo.sh("git ls-tree orch/run-1 bad; orch team status")).toMatch(/^plan.*a +blocked.*Q1 with user/s);
  repo.sh("orch team answer Q1 yes");
  await finished("b");
  expect(repo.sh("git ls-tree --name-only orch/run-1 b bad")).toBe("b\nbad");
});

test("tests that one task blunts still hold the next, and the user's no goes back to it", async () => {
  const { repo, asked, told } = started({ a: BLUNT, b: "touch bad" }, { files: testedBy("test ! -e bad") });
  expect(await asked()).toContain("orch/b passes only because");
  repo.sh("orch team answer Q1 'no, mend it'");
  await told("b", /did not accept.*mend it/);
  expect(repo.sh("git ls-tree orch/run-1 bad")).toBe("");
});

test("a project that a task adds is tested with its merge", async () => {
  const files = { "a/Makefile": "test:\n\ttrue" };
  await started({ b: "mkdir b; printf 'test:\\n\\tfalse' > b/Makefile" }, { files }).told("b", /cd b.*failed/);
});

test("a lock file that the tests had to mend goes back to its task", async () => {
  const files = { ...testedBy("cp Cargo.toml Cargo.lock"), "Cargo.lock": "" };
  const config = (repo) => `sed -i 's/"options":{/&"walker":{"testCommand":"npm test"},/' ${repo}`;
  const prepare = `${config("orchestration.config.json")} && touch Cargo.toml && git add -A && git commit -qm cargo`;
  await started({ a: "echo x > Cargo.toml" }, { files }, prepare).told("a", "rewrote Cargo.lock");
});

test("a task knows the test command and the user's notes, and the summary names the test that it skipped", async () => {
  const files = { ...testedBy("true"), "a.test.js": 'it("adds", f);' };
  const options = { files, team: { decisionNotes: "Wording is mine." } };
  const { repo, client, finished } = started({ a: "sed -i s/^it/it.skip/ a.test.js" }, options);
  await finished("a");
  expect(client.read("a.args")).toContain("The test command is `npm test`");
  expect(client.read("a.prompts")).toContain("Wording is mine.");
  expect(repo.sh("orch team summary")).toContain("## Tests deleted or skipped\n\n- **a** skipped `adds` in a.test.js");
});

test("a copied file stays out of commits though its ignore rule is not committed, and out of the run if forced in", async () => {
  const tasks = { a: "cp .env seen", b: "git add -f .env; git commit -qm env; git rm -q .env" };
  const prepare = "echo .env | tee -a .gitignore > .worktreeinclude && echo KEY=1 > .env";
  const { repo, told } = started(tasks, {}, prepare);
  await told("b", "Its commits hold .env");
  expect(repo.sh("git show orch/run-1:seen; git log orch/run-1 -- .env")).toBe("KEY=1");
});

test("a run goes on after the user has merged and deleted its branch", async () => {
  const tasks = { a: "touch a", b: 'until [ -e "$notes/go" ]; do sleep 0.1; done; touch b' };
  const { repo, client, told, finished } = started(tasks);
  await told("b", "Your task");
  repo.sh("git merge -q orch/run-1 && git branch -d orch/run-1");
  client.write({ go: "" });
  await finished("b");
  expect(repo.sh("git ls-tree --name-only orch/run-1 a b")).toBe("a\nb");
});

test("a start also tests the kind of worktree that tasks get", () => {
  const { repo } = teamRepo({}, undefined, { files: testedBy("! pwd | grep -q orch-worktrees") });
  expect(repo.try("orch team start plan.md --budget 5").stderr).toContain(".orch-worktrees/run.start");
});

test("clean keeps and names ignored files that a task made, but not copies or dependencies", async () => {
  const files = { ".gitignore": ".env\nnode_modules\n*.csv\n", ".worktreeinclude": ".env" };
  const tasks = { a: "mkdir node_modules; touch a node_modules/x", b: "touch b results.csv; echo B=2 >> .env" };
  const { repo, finished } = started(tasks, { files }, "echo A=1 > .env");
  await finished("b");
  await until(() =>
    expect(repo.sh("git merge -q orch/run-1; orch team clean")).toMatch(/b: it has ignored.*: \.env, results\.csv\./),
  );
  expect([repo.has(".orch-worktrees/a"), repo.has(".orch-worktrees/b/results.csv")]).toEqual([false, true]);
  expect(repo.sh("orch team clean --ignored")).toMatch(/^Removed .*b, with \.env, results\.csv\.$/);
});

test("a loop hands over to the build that replaces its own, and resume replaces a loop of another", async () => {
  const { repo, store } = teamRepo();
  const install = repo.at("../install");
  for (const name of ["dist", "package.json"])
    fs.cpSync(path.join(checkout, name), install.path(name), { recursive: true });
  fs.symlinkSync(path.join(checkout, "node_modules"), install.path("node_modules"));
  repo.sh(`node ${install.path("dist/bin/orch.cjs")} team start plan.md --budget 5`);
  const { runs, turns } = store();
  await until(() => expect(turns.all()).not.toEqual([]));
  const first = runs.last().loop;
  install.write({ "dist/build-id": "upgraded" });
  await until(() => expect([runs.last().loop.build, identify(first.pid)]).toEqual(["upgraded", undefined]));

  const second = runs.last().loop;
  expect(repo.sh("orch team status")).toContain("To replace it: orch team resume");
  repo.sh("orch team resume");
  expect([runs.last().loop.build, identify(second.pid)]).toEqual([first.build, undefined]);
});

test("a failure that the run's branch has too goes to the supervisor, and is not blamed on the task", async () => {
  const files = testedBy('test ! -e "$HOME/outage"');
  const { told } = started({ a: 'touch a "$HOME/outage"' }, { files });
  await told("a", "may not be your doing");
  await told("supervisor", "orch/run-1 fails its tests without a's work too");
});
