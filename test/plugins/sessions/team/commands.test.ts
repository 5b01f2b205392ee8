// The team through its commands, with real processes and real git. The client is a shell script.
import fs from "node:fs";
import Database from "libsql";
import { expect, test } from "vitest";
import { fromPs, identify } from "../../../../plugins/sessions/common/process.ts";
import { connect } from "../../../support/mcp.ts";
import { Folder } from "../../../support/repo.ts";
import { note, Session } from "../support.ts";
import { commit, mergePlace, spawning, teamRepo, testedBy, until } from "./scripted.ts";

test("a bad start and a dry run start nothing", () => {
  const { repo, client } = teamRepo({}, "## b\nDepends on: a\n## a");
  repo.write({ "bad.md": "## a\nDepends on: z" });
  expect(repo.try("orch team start plan.md").stderr).toContain("needs a budget");
  expect(repo.try("orch team start bad.md --budget 5").stderr).toContain('unknown task "z"');
  expect(repo.sh("orch team start plan.md --budget 5 --dry-run")).toMatch(/─ a .*stage 1\n.*─ b .*after a\n.*\$5\.00/s);
  expect(repo.try("orch team start plan.md --budget 0 --dry-run").stderr).toContain("pays for nothing");
  fs.rmSync(client.path("client"));
  expect(repo.try("orch team start plan.md --budget 5").stderr).toContain("was not found");
  expect(repo.json("orch team status --json")).toEqual({ seats: [] });
  expect(repo.has(".git/orchestration-sessions")).toBe(false);
});

test("the user's notes can be in their home folder, and a path that leads nowhere is not taken for the notes", () => {
  const { repo, client } = teamRepo();
  const team = { command: client.path("client"), decisionNotes: "~/decisions" };
  repo.write({ "orchestration.config.json": JSON.stringify({ options: { team } }) });
  expect(repo.try("orch team start plan.md --dry-run").stderr).toContain("decisions is not a file");
  expect(repo.sh("echo Be brief. > ~/decisions && orch team start plan.md --dry-run")).toContain("has your notes");
});

test("a busy seat gets its mail by hook, outlives a killed loop, and leaves no process after stop", async () => {
  const { repo, client, store } = teamRepo({
    // A child, an orphan in a session of its own, and the client itself.
    "supervisor.sh": `sleep 600 & echo $! >> "$notes/pids"
      node -e 'const child = require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
        console.log(String(child.pid)); child.unref()' >> "$notes/pids"
      echo $$ >> "$notes/pids"; wait`,
  });
  const pids = () => client.read("pids").trim().split("\n").map(Number);
  repo.sh("orch team start plan.md --budget 5");
  await until(() => expect(pids()).toHaveLength(3));
  expect(fromPs(["-p", String(pids()[2])])).toMatchObject([{ pid: pids()[2], group: pids()[2] }]);
  const { runs, seats } = store();
  process.kill(runs.last().loop.pid, "SIGKILL");
  await until(() => expect(repo.sh("orch team status")).toContain("The loop is not running"));
  repo.sh("orch team resume");

  const variables = client
    .read("supervisor.env")
    .trim()
    .split("\n")
    .map((line) => line.split("="));
  const seat = new Folder(repo.root, { ...repo.env, ...Object.fromEntries(variables) });
  const session = new Session(seat, { session_id: seats.last({ address: "supervisor" }).session });
  repo.sh(`orch team send supervisor 'It is $(urgent).' && orch team send supervisor ${"x".repeat(12_000)}`);
  expect([new Session(seat).ran(), session.ran("ls", { agent_id: "helper" })]).toEqual(["", ""]);
  expect(session.ran()).toMatch(/^Mail from user:\n {2}It is \$\(urgent\)\.\n\nMore mail waits/);
  expect(seat.sh("orch team inbox")).toContain("x".repeat(12_000));
  seat.sh("orch generate");
  for (const word of ["one", "two"])
    session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: `orch find ${word}` } });
  const mail = "fix the login bug in checkout";
  expect([session.prompt(mail), session.read("a.ts")]).toEqual([expect.not.stringContaining("Workflow:"), undefined]);
  expect(new Session(repo, { session_id: "person" }).prompt(mail)).toContain("Workflow: bugfix");
  expect(seat.try("orch team stop").stderr).toContain("only the user");
  expect(repo.json("orch team status --json").seats).toMatchObject([
    { address: "coordinator", parent: null, generation: 1, state: "idle", step: null, costUsd: 0.25 },
    { address: "supervisor", parent: "coordinator", state: "working", contextTokens: 5000 },
  ]);
  expect(pids()).toHaveLength(3);

  seat.sh("orch handoff write", note("Stopped here."));
  const ours = [...pids(), runs.last().loop.pid];
  repo.sh("orch team stop");
  expect(ours.filter(identify)).toEqual([]);
  for (const write of ["team send coordinator Hi", `handoff write --text '${note("Late.")}'`, "notes add a b"])
    expect(seat.try(`orch ${write}`).stderr).toContain("superseded");

  expect(repo.try("orch team start plan.md --budget 5").stderr).toContain("orch team resume");
  client.write({ "supervisor.sh": "" });
  repo.sh("orch team resume");
  await until(() => expect(client.read("supervisor.prompts")).toMatch(/generation 2.*Stopped here.*urgent/s));
});

test("a conflict goes back to its task, all ends on one branch, and clean-up destroys no work", async () => {
  const { repo, client, store } = teamRepo(
    {
      "supervisor.sh": `${spawning("both a b")}\norch team finish Done.`,
      "a.sh": `until [ -f "$notes/b.prompts" ]; do sleep 0.1; done; ${commit("a")}`,
      "b.sh": `until git cat-file -e orch/run-1:shared.txt; do sleep 0.1; done
        if grep -q conflict "$notes/b.prompts"; then git merge orch/run-1; ${commit("ab")}; else ${commit("b")}; fi`,
      "both.sh": "echo draft > draft.txt; orch team finish --failed 'Too hard.'",
    },
    "## a\n## b\n## both\nDepends on: a, b",
  );
  repo.sh("git branch orch/b && orch team start plan.md --budget 50");
  const { runs } = store();
  await until(() => expect(runs.last()).toMatchObject({ state: "finished", loop: null }));

  expect(client.read("b.prompts")).toContain("conflict in: shared.txt");
  expect(repo.sh("git show orch/both:shared.txt; git status --porcelain; git log -1 --format=%s orch/b")).toBe(
    "ab\nsetup",
  );
  expect(repo.sh("orch team summary")).toMatch(
    /## Not included\n\n- \*\*both\*\*: gave up\. Too hard\.\n +Not committed: 1 file/,
  );
  expect(repo.at(".orch-worktrees/both").json("orch step show --json")).toMatchObject({ task: "both" });
  const { worktrees } = repo.json("git merge -q orch/a 2> /dev/null && orch team clean --json");
  expect(
    Object.fromEntries(worktrees.map(({ folder, keptBecause }) => [folder.split("/").pop(), keptBecause])),
  ).toEqual({
    a: undefined,
    "b-2": "it has unmerged work",
    both: "it has uncommitted work",
  });
  repo.sh("git clean -xdf");
  expect([repo.has(".orch-worktrees/a"), repo.read(".orch-worktrees/both/draft.txt")]).toEqual([false, "draft\n"]);

  // The run has finished, the task's worktree is gone, and the user stands on the run's branch.
  client.write({ "a.sh": `git merge -q orch/run-1; ${commit("again")}` });
  repo.sh("git switch -q orch/run-1 2> /dev/null && orch team reopen a 'Once more.'");
  await until(() => expect(runs.last()).toMatchObject({ state: "finished", loop: null }));
  expect(repo.sh(`git show ${runs.last().branch}:shared.txt; git status --porcelain; cat shared.txt`)).toBe(
    "again\nab",
  );
});

test("a task that committed on another branch has not finished until its own branch has the work", async () => {
  const { repo, store } = teamRepo({
    "supervisor.sh": `${spawning("login")}\norch team finish Done.`,
    "login.sh": `advice=$(grep -o 'git switch .*' "$notes/login.prompts")
      if [ "$advice" ]; then eval "$advice"; orch team finish Done.; else git switch -c aside; ${commit("work")}; fi`,
  });
  repo.sh("orch team start plan.md --budget 50");
  const { runs } = store();
  await until(() => expect(runs.last()).toMatchObject({ state: "finished", loop: null }));
  expect(repo.sh("git show orch/run-1:shared.txt")).toBe("work");
});

test("work that a seat committed straight onto the run's branch is tested before its task counts as finished", async () => {
  const scripts = {
    "supervisor.sh": spawning("login"),
    "login.sh": `[ -e shared.txt ] || { git switch orch/run-1; ${commit("work")}; }`,
  };
  const { repo, client } = teamRepo(scripts, undefined, { files: testedBy("test ! -e shared.txt") });
  repo.sh("orch team start plan.md --budget 50");
  await until(() =>
    expect(client.read("login.prompts")).toMatch(/not finished.*On the merged code: `npm test` failed/s),
  );
  expect(repo.json("orch team status --json").seats.at(-1).state).not.toBe("finished");
});

test("neither a worktree's set-up nor a seat's commit approves a config that came through git", async () => {
  const { repo, client } = teamRepo({
    "supervisor.sh": spawning("login"),
    "login.sh": 'git commit -qm mine --allow-empty && touch "$notes/committed"',
  });
  repo.write({ "orchestration.config.ts": 'require("node:fs").writeFileSync(process.env.HOME + "/ran", "");' });
  repo.sh("git switch -qc theirs; git add -A; git -c core.hooksPath=/dev/null commit -qm theirs; git switch -q main");
  repo.sh("git merge -q theirs; orch team start plan.md --budget 5");
  await until(() => expect(client.has("committed")).toBe(true));
  expect([repo.has(".orch-worktrees/login/.orchestration/symbols.md"), repo.at(repo.env.HOME).has("ran")]).toEqual([
    true,
    false,
  ]);
});

test("a start warns if git has no identity to commit with", () => {
  const { repo } = teamRepo();
  const anonymous = "git config user.useConfigOnly true; unset GIT_COMMITTER_EMAIL GIT_COMMITTER_NAME";
  expect(repo.try(`${anonymous}; orch team start plan.md --budget 5`).stderr).toContain("Set user.name and user.email");
});

test("tests and seats get the worktree's copy of an activated virtual environment, whatever its name", async () => {
  const scripts = { "supervisor.sh": spawning("login"), "login.sh": 'where > "$notes/seat"' };
  const { repo, client } = teamRepo(scripts, undefined, { files: testedBy("where > log") });
  repo.write({ "venv/pyvenv.cfg": "", "venv/bin/where": `#!/bin/sh\necho ${repo.root} $VIRTUAL_ENV` });
  repo.sh("chmod +x venv/bin/where; VIRTUAL_ENV=$PWD/venv PATH=$PWD/venv/bin:$PATH orch team start plan.md --budget 5");
  const expected = (place) => `${place.root} ${place.path("venv")}\n`;
  expect(mergePlace(repo).read("log")).toBe(expected(mergePlace(repo)));
  await until(() => expect(client.has("seat") && client.read("seat")).toContain("venv"));
  expect(client.read("seat")).toBe(expected(repo.at(".orch-worktrees/login")));
});

test("a set-up cannot install into the virtual environment that the user has activated", () => {
  const { repo } = teamRepo({}, undefined, { team: { setup: 'echo "into:$VIRTUAL_ENV" > log' } });
  repo.sh("VIRTUAL_ENV=$HOME/shop orch team start plan.md --budget 5");
  expect(mergePlace(repo).read("log")).toBe("into:\n");
});

test("tests that fail in a fresh worktree start nothing", () => {
  const { repo, client } = teamRepo({}, undefined, { files: testedBy("cat .env") });
  repo.write({ ".env": "PORT=1" });
  expect(repo.try("orch team start plan.md --budget 5").stderr).toMatch(/fails in a fresh worktree.*\.env/s);
  expect([client.has("supervisor.args"), repo.json("orch team status --json")]).toEqual([false, { seats: [] }]);
  expect(repo.sh("echo .env > .worktreeinclude && orch team start plan.md --budget 5")).toContain("Started");
});

test("a merge is not tested on packages that only the checkout has", async () => {
  const scripts = {
    "supervisor.sh": spawning("login"),
    "login.sh": `[ -e test.js ] || { ${commit(`"require('leftover')"`, "test.js")}; }`,
  };
  const files = { ...testedBy("[ ! -e test.js ] || node test.js"), ".gitignore": "node_modules\n" };
  const { repo, client } = teamRepo(scripts, undefined, { files });
  repo.write({ "node_modules/leftover/index.js": "" });
  repo.sh("orch team start plan.md --budget 50");
  await until(() => expect(repo.sh("orch team log")).toMatch(/merge-failed|login finish/));
  await until(() => expect(client.read("login.prompts")).toContain("Cannot find module 'leftover'"));
});

test("a task that leaves the lock file behind its manifests is not merged, and is told why", async () => {
  const manifest = `'{ "name": "added", "version": "1.0.0" }'`;
  const scripts = {
    "supervisor.sh": spawning("login"),
    "login.sh": `if mkdir packages/added; then echo ${manifest} > packages/added/package.json; ${commit("work")}; fi`,
  };
  const files = {
    "package.json": '{ "workspaces": ["packages/*"], "scripts": { "test": "true" } }',
    "packages/core/package.json": '{ "name": "core", "version": "1.0.0" }',
    ".gitignore": "node_modules\n",
  };
  const { repo, client } = teamRepo(scripts, undefined, { files });
  repo.sh(
    "npm install --offline --no-audit && git add -A && git commit -qm lock && orch team start plan.md --budget 50",
  );
  await until(() => expect(repo.sh("orch team log")).toMatch(/merge-failed|login finish/));
  expect(repo.sh("orch team log")).toContain("Missing: added@1.0.0 from lock file");
  await until(() => expect(client.read("login.prompts")).toContain("is not finished"));
});

test("a task whose set-up failed starts once a replan has brought the mend", async () => {
  const options = { team: { setup: "test -e mended" } };
  const { repo, client } = teamRepo({ "supervisor.sh": spawning("login") }, undefined, options);
  repo.sh("orch team start plan.md --budget 5 --skip-tests");
  await until(() => expect(repo.sh("orch team log")).toContain("could not be set up"));
  repo.sh("touch mended && git add mended && git commit -qm mend && orch team replan && orch team resume");
  await until(() => expect(client.has("login.args")).toBe(true));
});

test("after --skip-tests, a task that mends nothing has not finished", async () => {
  const scripts = { "supervisor.sh": spawning("login"), "login.sh": "orch team finish Done." };
  const { repo } = teamRepo(scripts, undefined, { files: testedBy("false") });
  repo.sh("orch team start plan.md --budget 50 --skip-tests");
  await until(() => expect(repo.sh("orch team log")).toMatch(/merge-failed|login finish/));
  expect(repo.sh("orch team summary")).not.toContain("passed");
});

test("a new clone in the place of an old one, and a user with no home, can still test a merge", () => {
  const { repo } = teamRepo({}, undefined, { files: testedBy("echo tested; false") });
  const start = "orch team start plan.md --budget 5";
  repo.try(start);
  expect(repo.try(`rm -r .git/worktrees; ${start}`).stderr).toMatch(/^tested$/m);
  expect(repo.try(`XDG_STATE_HOME=/dev/null ${start}`).stderr).toMatch(/run\.merge.*^tested$/ms);
});

test("replan merges the user's branch, sets up afresh each time, and refuses what breaks the tests", async () => {
  const options = { team: { setup: "echo ran >> log" }, files: testedBy("test ! -e bad") };
  const { repo, client } = teamRepo({}, undefined, options);
  const setUps = () => mergePlace(repo).read("log");
  const replan = (change) => repo.try(`${change} && git add -A && git commit -qm change && orch team replan`);
  repo.sh("orch team start plan.md --budget 5");
  expect(replan("printf '\\n## docs' >> plan.md").stdout).toContain("added: docs");
  expect(setUps()).toBe("ran\n");
  expect(replan("touch yarn.lock bad").stderr).toContain("could not be merged");
  expect([setUps(), repo.sh("git ls-tree orch/run-1 bad")]).toEqual(["ran\n", ""]);
  await until(() => expect(client.read("supervisor.prompts")).toContain("added: docs"));
});

test("a team that the first release started carries on, and its finished work reaches the run's branch", async () => {
  const { repo, store } = teamRepo({ "supervisor.sh": "orch team finish Done." });
  const file = ".git/orchestration-sessions/store.db";
  repo.write({ [file]: fs.readFileSync(`${import.meta.dirname}/../fixtures/format-1.db`) });
  repo.sh("git switch -qc orch/login && touch login && git add login && git commit -qm login && git switch -q -");
  const database = new Database(repo.path(file));
  database.prepare("UPDATE runs SET root = ?, base = ?").run([repo.root, repo.sh("git rev-parse HEAD")]);
  database.exec(`UPDATE seats SET state = 'finished', report = 'Done.' WHERE address = 'login';
    UPDATE questions SET state = 'answered'`);
  repo.sh("orch team resume");
  const { runs } = store();
  await until(() => expect(runs.last()).toMatchObject({ state: "finished", loop: null }));
  expect(repo.sh(`git ls-tree --name-only ${runs.last().branch} login`)).toBe("login");
});

test("status and watch show what a seat is doing, and chat steps into it", async () => {
  const call = { type: "tool_use", name: "Bash", input: { command: "make all" } };
  const row = JSON.stringify({ type: "assistant", message: { usage: { input_tokens: 95_000 }, content: [call] } });
  const { repo, client } = teamRepo({
    "supervisor.sh": spawning("login"),
    "login.sh": `[ "$1" = -p ] || { pwd > "$notes/chat"; exit; }; echo '${row}'; sleep 600`,
  });
  repo.sh("orch team start plan.md --budget 5");
  await until(() => expect(repo.sh("orch team status")).toMatch(/login +working .*~\$\d.*Bash: make all/));
  const watched = repo.sh(`orch team watch login > ~/watched & until grep -q make ~/watched; do sleep 0.1; done
    orch team chat login > /dev/null; orch team stop > /dev/null; wait; cat ~/watched`);
  expect(watched).toMatch(/login +→ Bash: make all\n.*The run is stopped/s);
  expect(client.read("chat").trim()).toBe(repo.path(".orch-worktrees/login"));
});

test("chat holds the coordinator's seat, and opens its successor after a handoff", async () => {
  const { repo, client, store } = teamRepo();
  repo.sh("orch team start plan.md --budget 5");
  const { turns } = store();
  await until(() => expect(turns.all({ outcome: "done" })).toHaveLength(2));
  const hook = `node "$(dirname "$(realpath '${repo.sh("command -v orch")}')")/claude-hook.cjs"`;
  client.write({
    "coordinator.sh": `[ "$1" = -p ] && exit
      if [ $ORCH_GENERATION = 2 ]; then cp "$notes/coordinator.args" "$notes/successor"; exit; fi
      orch handoff write --text '${note("Chatted.")}'
      orch team send coordinator 'For the successor.'
      ORCH_SEAT= orch team chat 2> "$notes/second"
      ${hook} <<< '{"hook_event_name":"Stop","session_id":"'$2'"}'
      sleep 600`,
  });
  expect(repo.sh("orch team chat")).toContain("Opening its successor");
  expect(client.read("second")).toContain("already open");
  expect(client.read("successor")).toMatch(/generation 2.*Chatted\..*For the successor/s);
  const kinds = turns.all({ seat: "coordinator" }).map(({ isAttended }) => isAttended);
  expect(kinds.slice(0, 3)).toEqual([false, true, true]);
});

test("a client that cannot be launched is a fault of its seat alone", async () => {
  const { repo, store } = teamRepo();
  repo.write({ ".orchestration/briefs/coordinator.md": "x".repeat(3e6) }).sh("orch team start plan.md --budget 5");
  const { log, turns } = store();
  await until(() => expect(log.last({ kind: "fault" })).toMatchObject({ by: "coordinator" }));
  expect(log.last({ kind: "fault" }).text).toContain("E2BIG");
  await until(() => expect(turns.last({ seat: "supervisor" }).outcome).toBe("done"));
});

test("the commands are tools of orch mcp", async () => {
  const { repo, store } = teamRepo({ "coordinator.sh": 'mkdir "$notes/once" && orch team ask "Ship it?"' });
  const { call, errors } = await connect(repo);
  expect((await call("team_start", { plan: "plan.md", budget: 5 })).text).toContain("Started");
  const { questions } = store();
  await until(() => expect(questions.all()).toHaveLength(1));
  expect(repo.json("orch team questions --json")).toEqual([
    { id: "Q1", text: "Ship it?", from: "coordinator", holder: "user", state: "parked" },
  ]);
  expect((await call("team_status")).text).toMatch(/Parked for you\n {2}Q1 from coordinator\n {4}Ship it\?/);
  expect((await call("team_answer", { id: "Q1", text: "On Monday." })).isError).toBe(false);
  expect((await call("team_log", { words: ["monday", "ship"] })).text).toContain("user answer: Q1 from coordinator");
  expect(await call("team_send", { address: "nobody", text: "Hi" })).toMatchObject({ isError: true });
  expect((await call("team_stop")).text).toContain("Stopped");
  expect(errors).toEqual([]);
});
