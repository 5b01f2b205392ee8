import { describe, expect, test } from "vitest";
import { seatScope } from "../../../../plugins/sessions/common/caller.ts";
import { seatOf } from "../../../../plugins/sessions/common/writer.ts";
import { checkNote, saveNote } from "../../../../plugins/sessions/handoff/note.ts";
import { overviewOf } from "../../../../plugins/sessions/team/commands/overview.ts";
import { offer, send } from "../../../../plugins/sessions/team/mail.ts";
import { ruleOn } from "../../../../plugins/sessions/team/permissions.ts";
import { answer, ask, escalate, withdraw } from "../../../../plugins/sessions/team/questions.ts";
import { cancel, finish, spawn } from "../../../../plugins/sessions/team/seats.ts";
import { reopen } from "../../../../plugins/sessions/team/steering.ts";
import { summaryOf } from "../../../../plugins/sessions/team/summary.ts";
import { waitFor } from "../../../../plugins/sessions/team/waiting.ts";
import { advance } from "../../../../plugins/sessions/walks/progress.ts";
import { note } from "../support.ts";
import { MINUTE, ScriptedWorld } from "./world.ts";

const PLAN = "# Plan\nFor all.\n## login\nAdd a login.\n## docs\n## profile\nDepends on: login";

/** The leaders are idle, and these tasks are spawned. */
async function started(names = ["login"], options = {}) {
  const world = new ScriptedWorld(PLAN, options);
  await world.tick();
  for (const name of names) world.act(spawn, "supervisor", { name });
  await world.rest("coordinator", "supervisor");
  return world;
}

const stateOf = (world, address) => overviewOf(world.team, world).seats.find((seat) => seat.address === address).state;

const rule = (world, name, ruling) =>
  world.act((team) => {
    const [question] = team.questions({ name });
    return ruleOn(team, question, question.denial, ruling);
  });

async function deny(world, address, ...commands) {
  const denials = commands.map((command) => ({
    call: `Bash: ${command}`,
    grant: `Bash(${command})`,
    commands: [command],
  }));
  world.exit(world.at(address), { ending: "done", replied: true, denials });
  await world.tick();
}

describe("mail", () => {
  test("wakes an idle seat at once, in the same session, and is not sent again", async () => {
    const world = await started([]);
    world.act(send, "user", "supervisor", "Hello.");
    await world.tick();
    const [first, second] = world.of("supervisor");
    expect(second.prompt).toBe("Mail from user:\n  Hello.");
    expect(second.request).toMatchObject({ isResumed: true, session: first.request.session, longCache: true });
    await world.rest("supervisor");
    expect(world.live()).toEqual([]);
  });

  test("to a typo or a closed seat is refused, and what a closed seat never read goes up", async () => {
    const world = await started();
    expect(() => world.act(send, "user", "logn", "Hi.")).toThrow("Use one of: coordinator, supervisor, login.");
    world.act(send, "user", "login", "Too late.");
    world.act(finish, "login", "Done.");
    await world.rest("login");
    expect(() => world.act(send, "user", "login", "Hi.")).toThrow("login is finished");
    expect(world.at("supervisor").prompt).toContain("(For login, which is finished.) Too late.");
  });
});

describe("a handoff", () => {
  test("gives the successor the note and the unread mail, and shuts out the old generation", async () => {
    const world = await started();
    const old = world.at("login");
    saveNote(world.store, { scope: seatScope(old.caller), text: note("Half."), session: null, writtenAt: world.time });
    world.act(send, "supervisor", "login", "Meanwhile.");
    await world.tick(1);
    expect(world.of("login")).toHaveLength(1);
    await world.tick(2);

    const { prompt, request } = world.at("login");
    for (const part of [note("Half."), "Meanwhile.", "Add a login.", "For all.", "Step: understand"])
      expect(prompt).toContain(part);
    expect(request).toMatchObject({ isResumed: false, brief: expect.stringContaining("Seat: login (generation 2)") });
    expect(old.isLive).toBe(false);
    expect(() => seatOf(world.store, old.caller)).toThrow("superseded by generation 2");
  });

  test.each([
    ["dies", { replied: true }],
    ["dies before it has printed a reply", { replied: false }],
    ["ends past its threshold", { ending: "done", replied: true, contextTokens: 410_000 }],
  ])("is built from the records if a session %s with no note, and redoes nothing", async (_, report) => {
    const world = await started();
    advance(world.store, world.team.walkOf(world.team.seat("login")), { outcome: "pass", note: "It is in auth.ts." });
    world.act(spawn, "login", { name: "part1", brief: "The form." });
    world.act(ask, "login", "Which hash?");
    world.exit(world.at("login"), report);
    await world.tick();
    await world.tick(1);

    checkNote(world.store.handoffs.last().text);
    for (const part of ["generation 2", "Step: plan", "It is in auth.ts.", "login/part1: open", "Q1: Which hash?"])
      expect(world.at("login").prompt).toContain(part);
    expect(() => world.act(spawn, "login", { name: "part1", brief: "Again." })).toThrow("already spawned");
    expect(world.created).toEqual([["login", "run"]]);
  });
});

describe("the loop", () => {
  test("takes no rate limit for a crash: it waits, and resumes the same session with the same mail", async () => {
    const world = await started();
    world.act(send, "user", "login", "Keep this.");
    world.act(offer, "login");
    for (let times = 0; times < 10; times++) {
      world.exit(world.at("login"), { ending: "rate-limited", replied: true, retryAt: world.time + 40 * MINUTE });
      await world.tick();
      await world.tick(39);
      expect([world.at("login"), stateOf(world, "login")]).toEqual([undefined, "rate-limited"]);
      await world.tick(1);
      for (const session of world.live()) if (session.address !== "login") world.exit(session);
    }
    expect(new Set(world.of("login").map(({ request }) => request.session)).size).toBe(1);
    expect(world.at("login").prompt).toMatch(/sent again.*Keep this\./s);
    expect(world.team.seat("login")).toMatchObject({ generation: 1, failures: 0 });
  });

  test("backs off, gives up after five restarts, and tries again when told to", async () => {
    const world = await started();
    const waits = [];
    for (let times = 0; times < 6; times++) {
      world.exit(world.at("login"), { text: "No such model." });
      await world.tick();
      expect(world.at("login")).toBeUndefined();
      waits.push((world.team.seat("login").notBefore - world.time) / 1000);
      await world.tick(9);
    }
    expect(waits.slice(0, 5)).toEqual([2, 8, 32, 128, 512]);
    expect([world.of("login").length, stateOf(world, "login")]).toEqual([6, "failed"]);
    expect(world.at("supervisor").prompt).toMatch(/login has failed 6 times.*No such model/);
    world.act(send, "supervisor", "login", "Try again.");
    await world.tick();
    expect(world.at("login").prompt).toContain("Try again.");
  });

  test("burns no quota on supervision: a day of waiting costs each leader a short digest per 55 minutes", async () => {
    const world = await started();
    world.act(escalate, "supervisor", world.act(ask, "login", "Which?").name);
    world.act(escalate, "coordinator", "Q1");
    await world.rest("login");
    const before = world.sessions.length;
    for (let minute = 0; minute < 24 * 60; minute++) {
      for (const session of world.live()) world.exit(session);
      await world.tick(1);
    }
    const prompts = world.sessions.slice(before).map(({ prompt }) => prompt);
    expect(prompts).toHaveLength(2 * 26);
    expect(prompts.filter((prompt) => prompt.length > 250 || !prompt.includes("not yet spawned: docs"))).toEqual([]);
    expect(stateOf(world, "login")).toBe("blocked");
  });

  test("reminds an idle seat once, and then tells its parent once", async () => {
    const world = await started();
    await world.rest("login");
    for (let minute = 0; minute < 50; minute++) {
      await world.tick(1);
      for (const session of world.live()) world.exit(session);
    }
    expect(world.sessions.slice(3).map(({ address, prompt }) => `${address} ${prompt}`)).toEqual([
      expect.stringMatching(/^login .*nothing to wait for/s),
      expect.stringMatching(/^supervisor .*login has stopped without finishing/s),
    ]);
  });

  test("shares out the budget, and stops cleanly when it is spent", async () => {
    const world = await started(["login", "docs"], { budgetUsd: 10 });
    const allowed = () => world.live().reduce((sum, { request }) => sum + request.budgetUsd, 0);
    do {
      expect(world.team.run.spentUsd + allowed()).toBeLessThan(10.001);
      world.exit(world.live()[0], { ending: "out-of-budget", replied: true });
    } while (await world.tick());
    expect(world.team.run).toMatchObject({ state: "out-of-budget", spentUsd: expect.closeTo(10) });
    expect([world.live(), stateOf(world, "login")]).toEqual([[], "out-of-budget"]);
  });

  test("ends the other turns when one has overrun the whole budget", async () => {
    const world = await started(["login", "docs"], { budgetUsd: 10 });
    world.exit(world.at("docs"), { ending: "done", replied: true, sessionCostUsd: 11 });
    await world.tick();
    await world.tick();
    expect([world.team.run.state, world.live(), world.team.seat("login").failures]).toEqual(["out-of-budget", [], 0]);
  });

  test("counts a resumed session's running total once", async () => {
    const world = await started();
    for (const sessionCostUsd of [1, 3]) {
      world.act(send, "user", "login", "More.");
      world.exit(world.at("login"), { ending: "done", replied: true, sessionCostUsd });
      await world.tick();
    }
    expect([world.team.seat("login").costUsd, world.team.run.spentUsd]).toEqual([3, 3]);
  });
});

describe("questions", () => {
  test("climb, park, and come back to the asker, while others work on", async () => {
    const world = await started(["login", "docs"]);
    world.act(ask, "login", "Which hash?");
    expect(() => world.act(answer, "docs", "Q1", "Mine.")).toThrow("Q1 is with supervisor");
    expect(world.act(escalate, "supervisor", "q1").holder).toBe("coordinator");
    expect(world.act(escalate, "coordinator", "Q1", "Argon2, I think.").state).toBe("parked");
    expect(() => world.act(answer, "coordinator", "Q1", "Argon2.")).toThrow("only the user");
    await world.rest("login");
    expect([stateOf(world, "login"), Boolean(world.at("docs"))]).toEqual(["blocked", true]);

    world.act(answer, "user", "Q1", "Argon2.");
    expect(() => world.act(answer, "user", "Q1", "No.")).toThrow("answered by user: Argon2.");
    await world.tick();
    expect(world.at("login").prompt).toMatch(/Answer to Q1 .*: Argon2\./s);
  });

  test("move up by themselves if their holder ignores them", async () => {
    const world = await started();
    world.act(ask, "login", "Which hash?");
    await world.rest("login");
    for (let minute = 0; minute < 40; minute++) {
      for (const session of world.live()) world.exit(session);
      await world.tick(1);
    }
    expect(world.team.questions()).toMatchObject([{ state: "parked" }]);
  });

  test("about a denied call go to the user alone, once, and only a plain yes allows it", async () => {
    const world = await started();
    const denials = ["rm", "rm", "make"].map((name) => ({ call: `Bash: ${name}`, grant: `Bash(${name})` }));
    world.exit(world.at("login"), { ending: "done", replied: true, denials });
    await world.tick();
    expect(world.team.questions().map(({ state }) => state)).toEqual(["parked", "parked"]);
    expect(() => world.act(answer, "supervisor", "Q1", "yes")).toThrow("only the user");
    expect(rule(world, "Q1", { text: "yes, but only in build/" })).toBe(false);
    rule(world, "Q2", { text: "Yes" });
    expect(world.team.questions().map(({ state }) => state)).toEqual(["parked", "answered"]);
    await world.tick();
    expect(world.at("login").request.grants).toEqual(["Bash(make)"]);
  });
});

describe("seats", () => {
  test("wait for those they depend on, build on their branches, and report what the walk says", async () => {
    const world = await started(["profile", "login"]);
    expect(stateOf(world, "profile")).toBe("waiting");
    expect(() => world.act(finish, "supervisor", "Done.")).toThrow("have not finished");
    advance(world.store, world.team.walkOf(world.team.seat("login")), { outcome: "pass", caveat: "No tests ran." });
    world.act(finish, "login", "All good.");
    await world.rest("login");
    expect(world.created.at(-1)).toEqual(["profile", "run", "orch/login"]);
    expect(world.at("supervisor").prompt).toMatch(/All good\.\s+No tests ran\.\s+Its walk was left running at plan/);
  });

  test("go four levels deep, and are cancelled only from above", async () => {
    const world = await started(["login", "docs"]);
    world.act(spawn, "login", { name: "part1", brief: "The form." });
    await world.tick();
    expect(world.at("login/part1").request.cwd).toBe("/repo/login");
    expect(() => world.act(spawn, "login/part1", { name: "x", brief: "y" })).toThrow("cannot spawn");
    for (const name of ["../x", "user", "a b", "-"])
      expect(() => world.act(spawn, "supervisor", { name, brief: "y" })).toThrow("cannot name a seat");
    expect(() => world.act(cancel, "docs", "login")).toThrow("not yours");
    world.act(cancel, "supervisor", "login");
    await world.tick();
    expect(world.live().map(({ address }) => address)).toEqual(["docs"]);
  });

  test("of the plan can be spawned by their heading", () => {
    const world = new ScriptedWorld("## Add a form\n## Ship it\nDepends on: Add a form");
    expect(world.act(spawn, "supervisor", { name: "Ship it" })).toMatchObject({
      address: "ship-it",
      needs: ["add-a-form"],
    });
  });

  test("in three levels, the supervisor delivers the task", async () => {
    const world = new ScriptedWorld(PLAN, { levels: 3, settings: { briefs: { orchestrator: "My own brief." } } });
    await world.tick();
    const { prompt, request } = world.at("supervisor");
    expect(prompt).toContain("Step: understand");
    expect(request).toMatchObject({ cwd: "/repo/login", brief: expect.stringContaining("My own brief.") });
    expect(world.act(spawn, "supervisor", { name: "a", brief: "b" })).toMatchObject({ address: "supervisor/a" });
  });
});

describe("permissions", () => {
  test.each([
    ["yes, always, for all tasks", true, ["Bash(make)"], []],
    ["Always.", true, ["Bash(make)"], []],
    ["ok, go ahead", true, [], ["Bash(make)"]],
    ["yes, run it", true, [], ["Bash(make)"]],
    ["yes, for this run", true, ["Bash(make)"], []],
    ["Yes, and don't ask again", true, ["Bash(make)"], []],
    ["don't ask again", false, [], []],
    ["no objection", false, [], []],
    ["No, use npm", true, [], []],
    ["what is it for?", false, [], []],
    ["yes, never again", false, [], []],
    ["no problem", false, [], []],
  ])("the answer %j", async (text, isClear, ofRun, ofSeat) => {
    const world = await started();
    await deny(world, "login", "make");
    expect(rule(world, "Q1", { text })).toBe(isClear);
    expect([world.team.run.grants, world.team.seat("login").grants]).toEqual([ofRun, ofSeat]);
    expect(world.team.unanswered()).toHaveLength(isClear ? 0 : 1);
  });

  test("like questions are one, a refusal can be overruled, and a prefix settles all that it covers", async () => {
    const world = await started(["login", "docs"]);
    await deny(world, "login", "npm install a", "npm installer");
    await deny(world, "docs", "npm install a", "npm install b");
    expect(world.team.questions().map(({ others }) => others)).toEqual([["docs"], [], []]);
    expect(world.notices.map(({ event }) => event)).toEqual(["question", "question", "question"]);
    rule(world, "Q1", { text: "no" });
    rule(world, "Q1", { text: "npm install", always: true });
    expect(world.team.unanswered().map(({ name }) => name)).toEqual(["Q2"]);
    await world.tick();
    expect(world.at("docs").request.allowedCommands).toContain("npm install");
  });

  test("a question closes with the last seat that waits on it", async () => {
    const world = await started(["login", "docs"]);
    for (const address of ["login", "docs"]) await deny(world, address, "make");
    world.act(cancel, "supervisor", "login");
    expect(world.team.unanswered()).toMatchObject([{ from: "docs", others: [] }]);
    world.act(cancel, "supervisor", "docs");
    expect(world.team.unanswered()).toEqual([]);
  });

  test("a denial silences neither the reminder nor the check-in", async () => {
    const world = await started();
    await deny(world, "login", "make");
    await world.tick(6);
    await world.tick();
    expect(world.at("login").prompt).toContain("You are idle");
    await world.rest("login");
    await world.tick(50);
    expect(world.at("supervisor").prompt).toContain("no task is at work; the user has Q1");
  });

  test("one of our commands that is denied for its text is no question", async () => {
    const world = await started(["login"], { settings: { tools: ["team send"] } });
    await deny(world, "login", "orch team send parent '{}'");
    expect([world.team.questions(), world.at("login").prompt]).toEqual([[], expect.stringContaining("use the tool")]);
  });
});

describe("a task is finished", () => {
  test("not while its merge fails, and it is given up after five", async () => {
    const world = await started(["login", "profile"]);
    world.mergeProblem = () => "There is a conflict in: a.ts";
    for (let times = 1; times <= 5; times++) {
      world.act(finish, "login", "Done.");
      await world.rest("login");
      if (times < 5) expect(world.at("login").prompt).toMatch(/conflict in: a\.ts.*git merge run/s);
    }
    expect([stateOf(world, "login"), stateOf(world, "profile"), world.merged]).toEqual(["failed", "waiting", []]);
  });

  test("not if it gave up, until it is reopened and done", async () => {
    const world = await started(["login", "profile"]);
    world.act(finish, "login", "Too hard.", [], true);
    await world.rest("login");
    expect([stateOf(world, "login"), stateOf(world, "profile")]).toEqual(["failed", "waiting"]);
    expect(world.notices).toMatchObject([
      { event: "failed", text: expect.stringContaining("waiting for it: profile") },
    ]);
    expect(() => world.act(reopen, "profile", "login", "Go.")).toThrow("not yours");
    world.act(reopen, "supervisor", "login", "Use the library.");
    await world.tick();
    expect(world.at("login").prompt).toContain("Use the library.");
    world.act(finish, "login", "Done.");
    await world.rest("login");
    expect(world.at("profile")).toBeDefined();
  });
});

test("the summary keeps the merged work of a task that was reopened and gave up", async () => {
  const world = await started();
  world.act(finish, "login", "Added the form.");
  await world.rest("login");
  world.act(reopen, "supervisor", "login", "Add passkeys.");
  world.act(finish, "login", "Too hard.", [], true);
  expect(summaryOf(world.team)).toMatch(
    /## Changes\n\n- \*\*login\*\*: Added the form\..*## Not included\n\n- \*\*login\*\*, once reopened: gave up/s,
  );
});

test("an outage of a day costs no session, and the run goes on within five minutes of its end", async () => {
  const world = await started();
  const outage = { ending: "rate-limited", isOutage: true, text: "API Error: 500" };
  for (let minute = 0; minute < 24 * 60; minute++) {
    for (const session of world.live()) world.exit(session, outage);
    await world.tick(1);
  }
  for (const session of world.live()) world.exit(session, outage);
  await world.tick();
  expect(stateOf(world, "login")).toBe("paused");
  await world.tick(5);
  expect(world.at("login").caller.generation).toBe(1);
});

test("a client that hangs while it retries the API is resumed in the same session", async () => {
  const world = await started();
  const session = Object.assign(world.at("login"), { replied: true });
  world.runner.peek = () => ({ heardAt: session.heardAt, isRateLimited: true });
  await world.tick(46);
  expect(world.of("login").map(({ request }) => request.session)).toEqual(Array(2).fill(session.request.session));
});

test.each([
  ["a task that stopped without finishing", ["login"], 1],
  ["a supervisor that spawned nothing", [], 1],
  ["a parked question, of which they know", ["login"], 0],
])("the user hears once of a standstill that the leaders leave: %s", async (_, tasks, times) => {
  const world = await started(tasks);
  if (times === 0) await deny(world, "login", "make");
  const toldAfter = async (minutes) => {
    for (let minute = 0; minute < minutes; minute++) {
      for (const session of world.live()) world.exit(session);
      await world.tick(1);
    }
    return world.notices.filter(({ event, text }) => event === "failed" && text.includes("standstill")).length;
  };
  expect([await toldAfter(60), await toldAfter(60), await toldAfter(300)]).toEqual([0, times, times]);
});

test("a login that expires costs no session, and the user is told once", async () => {
  const world = await started();
  const refusal = { ending: "rate-limited", isOutage: true, isAccountRefused: true, text: "Please run /login" };
  for (let minute = 0; minute < 60; minute++) {
    for (const session of world.live()) world.exit(session, refusal);
    await world.tick(1);
  }
  await world.tick(5);
  expect(world.at("login").caller.generation).toBe(1);
  expect(world.notices).toMatchObject([{ event: "failed", text: expect.stringContaining("Please run /login") }]);
  expect(world.team.mail({ to: "user" })).toHaveLength(1);
});

test("an implementer gets the plan's shared text, and its role's model", async () => {
  const world = await started(["login"], { settings: { model: { implementer: "small" }, effort: "low" } });
  world.act(spawn, "login", { name: "part", brief: "The form." });
  await world.tick();
  expect(world.at("login/part")).toMatchObject({
    prompt: expect.stringContaining("For all."),
    request: { model: "small", effort: "low" },
  });
  expect(world.at("login").request.model).toBeUndefined();
});

test("a seat may commit, and is kept from the stash that it shares with the user", async () => {
  const { request } = (await started()).at("login");
  expect(request.allowedCommands.filter((command) => /^git (?:commit|stash)/.test(command))).toEqual(["git commit"]);
  expect(request.brief).toContain("Never use git stash");
});

test("an answer reaches those who passed it up or wait for it, and the summary has all of the question", async () => {
  const world = await started(["login", "docs"]);
  const question = `${"Long. ".repeat(80)}Which hash?`;
  world.act(ask, "login", question);
  for (const by of ["supervisor", "coordinator"]) world.act(escalate, by, "Q1", "I would guess.");
  world.act(waitFor, "docs", "Q1");
  world.act(answer, "user", "Q1", "Argon2");
  const told = world.team.mail({ from: "user" }).filter(({ text }) => text.includes("Argon2"));
  expect(told.map(({ to }) => to)).toEqual(["login", "docs", "supervisor", "coordinator"]);
  expect(summaryOf(world.team)).toContain(`- login asked: ${question}\n  \n  **Decided by the user:** Argon2`);
});

test("a seat that waits for a merge is not nudged, and is woken by it", async () => {
  const world = await started(["login", "docs", "profile"]);
  expect(() => world.act(waitFor, "login", "profile")).toThrow("cannot finish before you do");
  world.act(waitFor, "docs", undefined);
  await world.rest("docs");
  await world.tick(10);
  expect([stateOf(world, "docs"), world.of("docs").length]).toEqual(["waiting", 1]);
  world.act(finish, "login", "Added the form.\n\nTested by hand.");
  await world.rest("login");
  expect(world.at("docs").prompt).toContain("login is merged. To take it in, commit and run: git merge run");
  expect(summaryOf(world.team)).toContain("Added the form.\n\n## Not included");
});

test("a denied call can be withdrawn, in its own turn or later", async () => {
  const world = await started();
  world.act(withdraw, "login", "curl");
  await deny(world, "login", "curl example.com", "make docs");
  expect(world.team.unanswered().map(({ denial }) => denial.call)).toEqual(["Bash: make docs"]);
  expect(() => world.act(withdraw, "supervisor", "Q1")).toThrow("not yours");
  world.act(withdraw, "login", "Q1");
  expect(world.team.unanswered()).toEqual([]);
});

test("a seat is shown only the tools of its role", async () => {
  const tools = ["team spawn", "team send", "team stop", "step done"];
  const world = await started(["login"], { settings: { tools, otherTools: ["init"] } });
  world.act(spawn, "login", { name: "form", brief: "The form." });
  await world.tick();
  expect(world.at("login").tools).toEqual(["team spawn", "team send", "step done"]);
  expect(world.at("login/form").request.hiddenTools).toEqual(["init", "team spawn", "team stop", "step done"]);
});
