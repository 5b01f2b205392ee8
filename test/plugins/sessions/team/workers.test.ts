// A team on workers, with a real PostgreSQL, real clones and a shell script for a client. test/e2e has the faults.
import fs from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { identify } from "../../../../plugins/sessions/common/process.ts";
import { Store } from "../../../../plugins/sessions/store/store.ts";
import { nameOfOrigin } from "../../../../plugins/sessions/team/workers/origin.ts";
import { freePort, hasPostgres, PASSWORD, Postgres } from "../../../support/postgres.ts";
import { checkout, Folder } from "../../../support/repo.ts";
import { note, Session } from "../support.ts";
import { addOrigin, Worker } from "./clones.ts";
import { commit, spawning, teamRepo, until } from "./scripted.ts";

const START = "orch team start plan.md --budget 50 --workers --skip-tests";
/** A seat's script runs in each of its turns. This counts them in `$turn`. */
const COUNTING = 'echo >> "$notes/$ORCH_SEAT.turns"; turn=$(wc -l < "$notes/$ORCH_SEAT.turns")';
const turns = (...scripts) =>
  `${COUNTING}\ncase $turn in\n${scripts.map((script, at) => `${at + 1}) { ${script}\n} >> "$notes/$ORCH_SEAT.out" 2>&1;;`).join("\n")}\nesac`;
const awaiting = (name) => `until [ -f "$notes/${name}" ]; do sleep 0.1; done`;

test.each([
  "git@GitHub.com:Acme/shop.git",
  "https://me:token@github.com/acme/shop/",
  "ssh://git@github.com:22/acme/shop.git",
])("%s names the same repo as the others", (url) => {
  expect(nameOfOrigin(url, "/")).toBe("github.com/acme/shop");
});

test("without an origin or a database nothing starts, and the error says what to do but not where it is", async () => {
  const { repo } = teamRepo();
  expect(repo.try(START).stderr).toContain("git remote add origin");
  addOrigin(repo);
  const port = await freePort();
  for (const command of [START, "orch team worker"]) {
    expect(repo.try(command).stderr).toMatch(/ORCH_DATABASE_URL is not set.*install postgresql/s);
    const { stderr } = repo.try(`ORCH_DATABASE_URL=postgres://me:${PASSWORD}@127.0.0.1:${port}/db ${command}`);
    expect(stderr).toMatch(/could not be opened.*ECONNREFUSED.*install postgresql/s);
    expect(stderr).not.toMatch(new RegExp(`${PASSWORD}|${port}|127`));
  }
  expect(repo.json("orch team status --json")).toEqual({ seats: [] });
  const inNewClone = `git clone -q . ../new; cd ../new; ORCH_DATABASE_URL=postgres://127.0.0.1:${port}/db orch team worker`;
  expect(repo.try(inNewClone).stderr).toContain("run `orch init`");
});

// These kill processes at moments that depend on the machine's load.
describe.skipIf(!hasPostgres)("with a database", { timeout: 240_000, retry: 1 }, () => {
  let postgres;
  beforeAll(async () => {
    postgres = new Postgres(await freePort()).start();
  });
  afterAll(() => postgres?.kill());

  /** All tests share the database, and so show that a worker takes only the tasks of its own repo. */
  function workersTeam(scripts, plan = "## one", options = {}) {
    const made = teamRepo({ "supervisor.sh": spawning("one"), ...scripts }, plan, options);
    made.repo.env.ORCH_DATABASE_URL = postgres.url();
    addOrigin(made.repo);
    let opened;
    const store = () => {
      opened ??= made.store();
      return opened;
    };
    return { ...made, store, seat: (address) => store().seats.last({ address }) };
  }

  test("workers that start together on a new database all come up", async () => {
    const { repo } = workersTeam({});
    repo.env.ORCH_DATABASE_URL = postgres.url("postgres");
    const workers = ["north", "south", "east"].map((name) => new Worker(repo, name));
    for (const worker of workers) worker.start();
    for (const worker of workers) {
      await until(() => expect(worker.printed()).not.toBe(""));
      expect(worker.printed()).toContain("takes the tasks");
    }
  });

  test("a task spawns, asks, gets a grant, hands over and is merged, as it would at home", async () => {
    const denial = '{"tool_name":"Bash","tool_input":{"command":"make deploy"}}';
    const { repo, client, store, seat } = workersTeam(
      {
        "one.sh": turns(
          `cat .env mark; orch team send nobody Hi; orch step done; orch notes add one Remember.
          orch team spawn part --brief Help.`,
          "orch team ask 'Which port?'",
          `echo '{"type":"result","subtype":"success","total_cost_usd":0.5,"permission_denials":[${denial}]}' >&3; exit`,
          `orch handoff write --text '${note("Asked it all.")}'`,
          `orch team recall one Why; orch team status; git checkout -qb aside; ${commit("one")}
          git checkout -q -; git merge -q aside; orch team finish Done.`,
        ).replace("\n", "\nexec 3>&1\n"),
        "one/part.sh": "echo part > part.txt; orch team finish Helped.",
      },
      "## one",
      { files: { ".gitignore": ".env\nmark\n", ".worktreeinclude": ".env\n" } },
    );
    const north = new Worker(repo, "north").write({ ".env": "NORTH\n" });
    const own = { command: client.path("client"), setup: "echo north set it up > mark" };
    north.write({ "orchestration.config.json": JSON.stringify({ options: { team: own } }) });
    repo.write({ ".env": "HOME\n" }).sh(`echo x > unpushed.txt; git add -A; git commit -qm unpushed; ${START}`);
    await until(() => expect(repo.sh("orch team status")).toContain("for a worker"));
    repo.sh("orch team stop");
    expect(store().placements.all()).toMatchObject([{ state: "closed" }]);
    repo.sh("orch team resume");
    north.start();

    await until(() => expect(store().questions.all()).toHaveLength(1));
    expect(client.read("one.out")).toMatch(/NORTH\nnorth set it up\n.*there is no seat "nobody"/s);
    expect(client.read("one.prompts")).toContain("one/part has finished: Helped.");
    expect(repo.sh("orch team status")).toMatch(/WORKER.* one .* plan .*:north/s);
    expect(repo.sh("orch notes show one")).toContain("Remember.");
    expect(repo.try("orch team chat one").stderr).toMatch(/:north.*orch team send one/s);
    expect(north.try("orch team chat one").stderr).toContain("Run the command at home");
    repo.sh("orch team answer Q1 8080");
    await until(() => expect(store().questions.all()).toHaveLength(2));
    repo.sh("orch team answer Q2 yes");
    await until(() => expect(seat("one").state).toBe("finished"));

    expect(client.read("one.prompts")).toMatch(/8080.*it is allowed.*generation 2.*Asked it all.*Step: plan/s);
    expect(client.read("one.out")).toMatch(/^ok\n.*supervisor.*could not be merged. Its worktree has commits/ms);
    expect(client.read("one.args")).toContain("Bash(make deploy)");
    const { branch } = store().runs.last();
    expect(repo.sh(`git show ${branch}:shared.txt ${branch}:part.txt ${branch}:unpushed.txt`)).toBe("one\npart\nx");
    expect(repo.sh("git ls-remote --heads origin | wc -l; ls .orch-worktrees 2> /dev/null | wc -l")).toBe("1\n0");
    expect(seat("one").costUsd).toBeGreaterThanOrEqual(0.5);
    await until(() => expect(north.printed()).toContain("one has left"));
    const places = [client.root, repo.root, north.root, `${north.root}.log`].join(" ");
    expect(repo.try(`grep -rlE '${PASSWORD}|:${postgres.port}|ORCH_DATABASE' ${places}`).stdout).toBe("");
  });

  test("a busy seat is watched, gets mail by hook, outlives its worker and home, and is stopped", async () => {
    const says = `echo '{"type":"assistant","message":{"content":[{"type":"text","text":"Digging in."}]}}'`;
    const { repo, client, store, seat } = workersTeam({
      "one.sh": `${says}; echo $$ > "$notes/pid"; ${awaiting("away")}
        orch team ask Later? 2> "$notes/asked"; orch team send nobody Hi 2> "$notes/sent"; sleep 600`,
    });
    repo.sh(START);
    const north = new Worker(repo, "north").start();
    await until(() => expect(repo.sh("orch team status")).toMatch(/one +working.*Digging in/s));
    expect(repo.try("timeout 5 orch team watch one").stdout).toContain("Digging in.");
    expect(north.try("orch team worker").stderr).toContain("already running");

    await north.stop("SIGKILL");
    repo.sh("orch team send one Hurry.");
    north.start();
    const variables = client
      .read("one.env")
      .trim()
      .split("\n")
      .map((line) => line.split("="));
    const inSeat = new Folder(seat("one").folder, { ...north.env, ...Object.fromEntries(variables) });
    const session = new Session(inSeat, { session_id: seat("one").session });
    await until(() => expect(session.ran()).toContain("Hurry."));
    await until(() => expect(store().mail.last({ to: "one" })).toMatchObject({ state: "offered", offers: 1 }));

    process.kill(store().runs.last().loop.pid, "SIGKILL");
    client.write({ away: "" });
    await until(() => expect(client.read("asked")).toContain("carried out when home is back"));
    expect(repo.try("ORCH_DATABASE_URL= orch team resume").stderr).toContain("is not set");
    repo.sh("orch team resume");
    await until(() => expect(client.read("sent")).toContain("no seat"));
    expect(store().questions.all()).toMatchObject([{ text: "Later?", from: "one" }]);

    repo.sh("orch team stop");
    expect(identify(Number(client.read("pid")))).toBeUndefined();
    expect(store().turns.all({ seat: "one" })).toMatchObject([{ outcome: "stopped" }]);
    expect(seat("one").generation).toBe(1);
  });

  test("a worker keeps to its slots, a task that waits holds none, and a limit on one login holds no other", async () => {
    const limited = `echo '{"type":"result","is_error":true,"api_error_status":429,"result":"Rate limit"}'; exit`;
    const { repo, client, store, seat } = workersTeam(
      {
        "supervisor.sh": spawning("one two three"),
        "one.sh": turns(
          "orch team wait two",
          `git merge -q $(git branch --list 'orch/run-*'); cat two; ${commit("one", "one")}`,
        ),
        "two.sh": `${awaiting("go")}; ${commit("two", "two")}`,
        "three.sh": `${awaiting("limit")}; ${limited}`,
      },
      "## one\n## two\n## three",
    );
    repo.sh(START);
    new Worker(repo, "north").start("orch team worker --slots 1");
    await until(() => expect(client.has("two.prompts")).toBe(true));
    expect(store().placements.last({ task: "three" }).state).toBe("queued");
    new Worker(repo, "south").start();
    client.write({ limit: "" });
    await until(() => expect(store().turns.last({ seat: "three" })?.outcome).toBe("rate-limited"));
    expect(
      store()
        .workers.all()
        .map(({ pauses }) => pauses > 0),
    ).toEqual([false, true]);
    expect(store().runs.last().pausedUntil).toBe(0);
    client.write({ go: "" });
    await until(() => expect(seat("one").state).toBe("finished"));
    expect(client.read("one.out")).toMatch(/^two$/m);
  });

  test("a worker runs no config that came with a task, resumes after Ctrl-C, and takes a reopened task anew", async () => {
    const { repo, client, store, seat } = workersTeam({
      "supervisor.sh": `${spawning("one")}\norch team finish Done.`,
      "one.sh": turns(
        'orch team status; touch draft "$notes/begun"; sleep 600',
        `ls draft; ${commit("one")}`,
        commit("more"),
      ),
    });
    const north = new Worker(repo, "north");
    const team = JSON.stringify({ command: client.path("client") });
    repo.write({
      "orchestration.config.ts": `require("node:fs").appendFileSync("${client.path("ran")}", process.cwd());\nexport default { options: { team: ${team} } };`,
    });
    repo.sh(`git rm -q orchestration.config.json; orch init; git add -A; git commit -qm code; ${START}`);
    north.start();
    await until(() => expect(client.has("begun")).toBe(true));
    await north.stop("SIGINT");
    await until(() => expect(store().turns.all({ seat: "one" })[0].outcome).toBe("stopped"));
    north.start();
    await until(() => expect(store().runs.last()).toMatchObject({ state: "finished", loop: null }));
    expect([seat("one").generation, client.read("one.out")]).toEqual([1, expect.stringMatching(/^draft$/m)]);
    expect(client.read("ran")).toContain(repo.root);
    expect(client.read("ran")).not.toContain(north.root);

    expect(repo.sh("orch team recall one Why")).toBe("ok");
    repo.sh("orch team reopen one More.");
    await until(() => expect(repo.sh(`git show ${store().runs.last().branch}:shared.txt`)).toBe("more"));
    expect(client.read("one.prompts")).toMatch(/generation 2.*new worktree.*More/s);
  });

  test("a set-up that fails is tried again, and what one seat overspends ends the other's turn", async () => {
    const overspend = `echo '{"type":"result","subtype":"success","total_cost_usd":60}'; exit`;
    const { repo, client, store } = workersTeam(
      {
        "supervisor.sh": spawning("one two"),
        "one.sh": `${awaiting("pid")}; ${overspend}`,
        "two.sh": 'echo $$ > "$notes/pid"; sleep 600',
      },
      "## one\n## two",
      { team: { setup: 'if mkdir "$HOME/once"; then echo Broken.; exit 1; fi' } },
    );
    repo.sh(START);
    const north = new Worker(repo, "north").start();
    await until(() => expect(store().runs.last()).toMatchObject({ state: "out-of-budget", loop: null }));
    expect(store().log.all({ kind: "fault" })).toMatchObject([{ text: expect.stringMatching(/:north.*Broken/s) }]);
    expect(store().turns.last({ seat: "two" }).outcome).toBe("stopped");
    expect(identify(Number(client.read("pid")))).toBeUndefined();
    const left = "ls .orch-worktrees | wc -l; git branch --list 'orch/one*' 'orch/two*' | wc -l";
    await until(() => expect(north.sh(left)).toBe("2\n2"));
  });

  test("a worker of another version, or without home's test command, refuses by name and runs nothing", async () => {
    const { repo, client, store } = workersTeam({
      "one.sh": turns(`${awaiting("away")}; git commit -qm late --allow-empty`),
    });
    const config = JSON.parse(repo.read("orchestration.config.json"));
    config.options.walker = { testCommand: "make check" };
    repo.write({ "orchestration.config.json": JSON.stringify(config) }).sh(START);

    const manifest = JSON.parse(fs.readFileSync(`${checkout}/package.json`, "utf8"));
    const other = new Folder().write({ "package.json": JSON.stringify({ ...manifest, version: "9.9.9" }) });
    other.sh(`mkdir dist; cp -r ${checkout}/dist/{bin,dbos.cjs,build-id} dist; ln -s ${checkout}/node_modules .`);
    const north = new Worker(repo, "north");
    const asStranger = `ORCH_DATABASE_URL=${postgres.url().replace("orch:", "nobody:")} orch team worker`;
    expect(north.try(asStranger).stderr).toContain("Check the user");
    const upgraded = `${other.path("dist/bin/orch.cjs")} team worker`;
    const refusals = [
      [upgraded, `has orchestration-kit 9.9.9, and home has ${manifest.version}`],
      ["orch team worker", "home's config runs `make check`"],
    ];
    for (const [command, reason] of refusals) {
      expect(await north.start(command).exited).toBe(1);
      expect(north.printed()).toContain(reason);
      await until(() => expect(store().mail.last({ to: "user" })?.text).toContain(reason));
    }
    expect(client.has("one.prompts")).toBe(false);

    // The walk was begun with the command that was refused.
    config.options.walker.testCommand = "true";
    for (const clone of [repo, north]) clone.write({ "orchestration.config.json": JSON.stringify(config) });
    repo.sh("orch team resume");
    north.start();
    await until(() => expect(store().walks.last().walk.testCommand).toBe("true"));

    // What it reported while home was away still counts when it has refused the task since.
    const variable = /^ORCH_TASK_STORE=(.*)/m;
    await until(() => expect(client.read("one.env")).toMatch(variable));
    process.kill(store().runs.last().loop.pid, "SIGKILL");
    client.write({ away: "" });
    const own = new Store(`${variable.exec(client.read("one.env"))[1]}/store.db`);
    await until(() => expect(own.turns.last().outcome).toBe("done"));
    await north.stop("SIGKILL");
    const takeovers = store().log.all({ kind: "takeover" }).length;
    expect(await north.start(upgraded).exited).toBe(1);
    repo.sh("orch team resume");
    await until(() => expect(store().log.all({ kind: "takeover" }).length).toBeGreaterThan(takeovers));
    expect(repo.sh("git log -1 --format=%s orch/one")).toBe("late");
    expect(store().turns.all({ seat: "one" })).toMatchObject([{ outcome: "done", costUsd: 0.25 }]);
  });
});
