import { expect, onTestFinished, test, vi } from "vitest";
import { Store } from "../../plugins/sessions/store/store.ts";
import { addOrigin, Worker } from "../plugins/sessions/team/clones.ts";
import { freePort, PASSWORD, Postgres } from "../support/postgres.ts";
import { repoWith } from "../support/repo.ts";
import { bash, inOrder, scriptedApi, tool } from "./support/api.ts";
import { client, connect } from "./support/client.ts";

const until = (check) => vi.waitFor(check, { timeout: 180_000, interval: 200 });

test("the real client delivers a task on a worker, with that worker's login, and never sees the database", async () => {
  const postgres = new Postgres(await freePort()).start();
  onTestFinished(() => postgres.kill());
  const team = { command: client, allowedTools: ["Bash(env)"] };
  const repo = repoWith({
    "plan.md": "## login\nAdd a login.",
    "a.js": "export const a = 1;",
    "orchestration.config.json": JSON.stringify({ options: { team, walker: { testCommand: "node --check a.js" } } }),
  });
  repo.env.ORCH_DATABASE_URL = postgres.url();
  addOrigin(repo);
  const north = new Worker(repo, "north");

  const supervisor = inOrder(bash("orch team spawn login"), "Waiting.", bash("orch team answer Q1 argon2"));
  const atHome = await scriptedApi((request) =>
    request.text.includes("Seat: supervisor") ? supervisor(request) : "Fine.",
  );
  const asking = inOrder(bash("env"), tool("mcp__orch__team_ask", { text: "Which hash?" }));
  let delivering;
  const onWorker = await scriptedApi((request) => {
    const answer = /Answer to Q1 .*?\): (\w+)/s.exec(request.text)?.[1];
    // It never ends its turn, so only a hook can bring the answer.
    if (!answer) return onWorker.requests.length <= 2 ? asking(request) : bash("git status");
    delivering ??= inOrder(
      bash(`echo ${answer} > login.txt && ${Array(5).fill("orch step done").join(" && ")}`),
      bash("git add -A && git commit -qm 'Add login' && orch step done && orch team finish 'Added login.'"),
    );
    return delivering(request);
  });
  connect(repo, atHome);
  connect(north, onWorker);
  onTestFinished(() => void repo.try("orch team stop"));
  repo.sh("orch team start plan.md --budget 50 --workers");
  north.start();

  const store = new Store(repo.path(".git/orchestration-sessions/store.db"));
  await until(() => expect(store.turns.last({ seat: "login" })?.outcome).toBe("done"));
  await until(() => expect(store.seats.last({ address: "login" }).state).toBe("finished"));
  expect(repo.sh(`git show ${store.runs.last().branch}:login.txt`)).toBe("argon2");
  expect(store.walks.all()).toMatchObject([{ state: "done" }]);
  expect(store.turns.all({ seat: "login" })).toMatchObject([{ costUsd: expect.toSatisfy((usd) => usd > 0) }]);
  expect(store.mail.all({ to: "login" })).toMatchObject([{ state: "read", offers: 1 }]);
  const [, environment, asked] = onWorker.requests.map(({ result }) => result?.text);
  expect(environment).toContain(`PWD=${north.path(".orch-worktrees/login")}`);
  expect(environment).not.toContain(PASSWORD);
  expect(asked).toContain("Q1 is with supervisor");
  expect(atHome.requests.filter(({ text }) => text.includes("Seat: login"))).toEqual([]);
});
