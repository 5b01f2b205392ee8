import { exec } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { attempt } from "../../core/files.ts";
import { allProcesses } from "../../plugins/sessions/common/process.ts";
import { Store } from "../../plugins/sessions/store/store.ts";
import { note } from "../plugins/sessions/support.ts";
import { Folder, orchScript, repoWith } from "../support/repo.ts";
import { bash, inOrder, scriptedApi, tool } from "./support/api.ts";
import { client, connect } from "./support/client.ts";

const until = (check) => vi.waitFor(check, { timeout: 180_000, interval: 200 });
const sinceReply = ({ body: { messages } }) =>
  JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));

/** By their home folder, since other tests run meanwhile. */
const processesOf = ({ env }) =>
  allProcesses()
    .map(({ pid }) => pid)
    .filter((pid) => attempt(() => fs.readFileSync(`/proc/${pid}/environ`).includes(`HOME=${env.HOME}\0`)));

/** Runs a plan with nothing installed: no `orch init`, no hooks in any settings, and no `orch` on PATH. */
async function start(plan, seats, options = {}, budget = 50) {
  const repo = repoWith({
    "plan.md": plan,
    "a.js": "export const a = 1;",
    "serve.sh": "sleep 600 > /dev/null 2>&1 & echo $!",
    "orchestration.config.json": JSON.stringify({
      options: { team: { command: client, ...options }, walker: { testCommand: "node --check a.js" } },
    }),
  });
  const seatOf = ({ text }) => /Seat: (\S+) \(generation (\d+)\)/.exec(text);
  const api = await scriptedApi(
    (request) => seats[seatOf(request)[1]]?.(request, Number(seatOf(request)[2])) ?? "Fine.",
  );
  connect(repo, api);
  Object.assign(repo.env, { CLAUDE_CODE_MAX_RETRIES: "0" });
  onTestFinished(() => void repo.try("orch team stop"));
  const bare = new Folder(repo.root, { ...repo.env, PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin` });
  bare.sh(`${orchScript} team start plan.md --budget ${budget}`);
  const store = new Store(repo.path(".git/orchestration-sessions/store.db"));
  return { repo, api, store, of: (address) => api.requests.filter((request) => seatOf(request)[1] === address) };
}

/** Asks its question, waits for the answer, and delivers a file that holds it. */
function task(name, question, ...first) {
  const asking = [...first, bash(`orch team ask '${question}'`)];
  let delivering;
  return (request) => {
    const answer = /Answer to Q\d .*?\): (\w+)/s.exec(request.text)?.[1];
    if (asking.length > 0 || !answer) return asking.shift() ?? "Waiting.";
    const steps = Array(5).fill("orch step done").join(" && ");
    delivering ??= inOrder(
      bash(`echo ${answer} > ${name}.txt && ${steps}`),
      bash(`git add -A && git commit -qm 'Add ${name}' && orch step done && orch team finish 'Added ${name}.'`),
    );
    return delivering(request);
  };
}

/** A leader's replies to the questions that it is shown, by their text. */
function deciding(replies) {
  const dealtWith = new Set();
  return ({ text }) => {
    const asked = [...text.matchAll(/Question (Q\d) from \S+: (.*)/g)].filter(([, id]) => !dealtWith.has(id));
    for (const [, id] of asked) dealtWith.add(id);
    const commands = asked.map(([, id, question]) => {
      const reply = replies[question]?.(text);
      return reply ? `orch team answer ${id} ${reply}` : `orch team escalate ${id}`;
    });
    return commands.length > 0 ? bash([...new Set(commands)].join(" && ")) : undefined;
  };
}

test("three tasks end in commits, with questions answered at three levels and a handoff on the way", async () => {
  const supervising = deciding({ "Which hash?": () => "argon2" });
  const full = (reply) => ({ reply, tokens: 410_000 });
  const firstSupervisor = inOrder(
    full(bash("orch team spawn login && orch team spawn profile && orch team spawn billing")),
    full("I will wait."),
    full(bash(`orch handoff write <<'EOF'\n${note("Spawned all three.")}\nEOF`)),
    full("Handed over."),
  );
  const { repo, api, store, of } = await start(
    "# Accounts\n## login\nAdd a login.\n## profile\nDepends on: login\n## billing\nAdd billing.",
    {
      coordinator: deciding({ "Which colour?": (text) => /my colour is (\w+)/.exec(text)[1] }),
      supervisor(request, generation) {
        if (generation === 1) return firstSupervisor(request);
        const isOver = sinceReply(request).includes("billing has finished");
        return supervising(request) ?? (isOver ? bash("orch team finish 'All three are done.'") : undefined);
      },
      login: task("login", "Which hash?", bash("cat a.js"), bash("grep -w a .orchestration/symbols.md")),
      profile: task("profile", "Which colour?"),
      billing: task("billing", "Which price?"),
    },
    { decisionNotes: "Where it is a matter of taste, my colour is teal." },
  );

  await until(() => expect(store.seats.last({ address: "profile" })?.state).toBe("finished"));
  const parked = repo.json("orch team questions --json").filter(({ state }) => state !== "answered");
  expect(parked).toMatchObject([{ text: "Which price?", from: "billing", state: "parked" }]);
  repo.sh(`orch team answer ${parked[0].id} nine`);
  await until(() => expect(store.runs.last()).toMatchObject({ state: "finished", loop: null }));

  const files = "orch/login:login.txt orch/profile:login.txt orch/profile:profile.txt orch/billing:billing.txt";
  expect(repo.sh(`git show ${files}`).split("\n")).toEqual(["argon2", "argon2", "teal", "nine"]);
  expect(repo.sh("git log --no-merges --format=%s main..orch/profile; git status --porcelain")).toBe(
    "Add profile\nAdd login",
  );
  expect(store.walks.all().map(({ state }) => state)).toEqual(["done", "done", "done"]);
  expect(Object.fromEntries(store.questions.all().map(({ from, answeredBy }) => [from, answeredBy]))).toEqual({
    login: "supervisor",
    profile: "coordinator",
    billing: "user",
  });

  const [, gated, searched] = of("login");
  expect(gated.result.text).toContain("Search the source or the maps");
  expect(searched.result.text).toContain("a.js:1");
  const successor = of("supervisor").find(({ text }) => text.includes("(generation 2)"));
  expect(successor.text).toContain("Spawned all three.");
  expect(successor.text).not.toContain("I will wait.");
  const cachesForAnHour = (address) => JSON.stringify(of(address)[0].body).includes('"ttl":"1h"');
  expect(["coordinator", "supervisor", "login"].map(cachesForAnHour)).toEqual([true, true, false]);
  expect(api.compactions).toBe(0);
  expect(store.runs.last().spentUsd).toBeGreaterThan(0.3);
});

test("a denied call waits for the user, a rate limit is waited out, and stop leaves no process", async () => {
  const risky = bash('node -e "console.log(6 + 36)"');
  const { repo, store, of } = await start(
    "## only",
    {
      coordinator: inOrder(bash("cat a.js"), risky, "Denied.", { status: 429 }, risky, "Allowed."),
      supervisor: inOrder(bash("sh serve.sh"), () => new Promise(() => {})),
    },
    { allowedTools: ["Bash(sh serve.sh)"] },
  );
  await until(() => expect(store.questions.all()).toHaveLength(1));
  expect(store.questions.last()).toMatchObject({ state: "parked", text: expect.stringContaining("console.log") });
  repo.sh("orch team answer Q1 yes");
  await until(() => expect(store.turns.all({ outcome: "rate-limited" })).toHaveLength(1));
  expect(repo.json("orch team status --json").seats[0]).toMatchObject({ state: "rate-limited", generation: 1 });

  // Resuming cuts the wait short.
  repo.sh("orch team resume");
  await until(() => expect(of("coordinator")).toHaveLength(6));
  expect(of("coordinator")[5].result).toEqual({ isError: false, text: "42" });
  expect(processesOf(repo)).toContain(Number(of("supervisor")[1].result.text));
  repo.sh("orch team stop");
  expect(processesOf(repo)).toEqual([]);
});

test("grants match a compound command, and a path with brackets", async () => {
  const page = new Folder().path("app/[id]/page.tsx");
  const calls = [bash("node -p 6+36 2>&1 && node -p 'String(7)'"), tool("Write", { file_path: page, content: "x" })];
  const { repo, store, of } = await start("## only", { coordinator: inOrder(...calls, "Denied.", ...calls) });
  await until(() => expect(store.questions.all()).toHaveLength(2));
  repo.sh("orch team stop && orch team answer Q1 'yes, always' && orch team answer Q2 yes && orch team resume");
  await until(() => expect(of("coordinator")).toHaveLength(6));
  expect(
    of("coordinator")
      .slice(4)
      .map(({ result }) => result),
  ).toMatchObject([{ text: "42\n7" }, { isError: false }]);
});

test("recall asks the session that handed over, which can change nothing", async () => {
  const full = (reply) => ({ reply, tokens: 410_000 });
  const first = inOrder(
    full(tool("mcp__orch__handoff_write", { text: note("Chose.") })),
    full("I chose teal."),
    bash("touch by-shell"),
    tool("Write", { file_path: "by-tool", content: "x" }),
    tool("mcp__orch__team_spawn", { name: "only" }),
    ({ text }) => /I chose (\w+)/.exec(text)[1],
  );
  const { repo, store } = await start("## only", {
    supervisor: (request, at) => (at === 1 ? first(request) : "Fine."),
  });
  await until(() => expect(store.turns.all({ outcome: "done" })).toHaveLength(3));
  const { spentUsd } = store.runs.last();
  // Async, since the API is in this process.
  const recall = await promisify(exec)("orch team recall supervisor 'Which?'", { cwd: repo.root, env: repo.env });
  expect([recall.stdout, repo.sh("git status --porcelain"), store.seats.all().length]).toEqual(["teal\n", "", 2]);
  // The four small requests cost far less than the two full ones before them.
  expect(store.runs.last().spentUsd - spentUsd).toSatisfy((cost) => cost > 0 && cost < 0.05);
});

test("a seat that never stops is cut off at the budget", async () => {
  const { store } = await start("## only", { supervisor: () => ({ reply: bash("true"), tokens: 300_000 }) }, {}, 0.1);
  await until(() => expect(store.runs.last()).toMatchObject({ state: "out-of-budget", loop: null }));
  // A request costs six cents here, and the one that crosses the line is paid for.
  expect(store.runs.last().spentUsd).toBeCloseTo(0.12, 1);
});

test("what a session spent in earlier turns is not held against its next allowance", async () => {
  const costly = (reply) => ({ reply, tokens: 300_000 });
  const supervisor = (request) => costly(sinceReply(request).includes("Again") ? bash("true") : "Fine.");
  const { repo, store } = await start("## only", { supervisor }, {}, 1);
  for (let turns = 1; turns <= 4; turns++) {
    await until(() => expect(store.turns.all({ seat: "supervisor" })[turns - 1]?.outcome).toBeTruthy());
    if (turns < 4) repo.sh("orch team send supervisor Again");
  }
  expect(store.turns.all({ seat: "supervisor" }).map(({ outcome }) => outcome)).toEqual(Array(4).fill("done"));
  expect(store.seats.last({ address: "supervisor" }).costUsd).toBeCloseTo(7 * 0.06, 1);
});
