// A plan on an ordinary Node project, with default permissions and no user.
import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Store } from "../../plugins/sessions/store/store.ts";
import { note } from "../plugins/sessions/support.ts";
import { checkout, Folder, repoWith } from "../support/repo.ts";
import { bash, inOrder, scriptedApi, tool } from "./support/api.ts";
import { client, connect } from "./support/client.ts";

const JSON_NOTE = note('The API answers { "ok": true }, in `format`.\n# Not a comment');
const PLAN = `# Shop
## base: Export total from the core package
## left
Depends on: base
## right
Depends on: base
## top
Depends on: left, right`;

const steps = (count) => Array(count).fill("orch step done").join(" && ");
const commit = (name) => `git add -A && git commit -qm 'Add ${name}'`;
const deliver = (name, edit) =>
  bash(`${edit} && npm run lint && ${steps(5)} && ${commit(name)} && ${steps(1)} && orch team finish 'Added ${name}.'`);

/** It has a dependency from a tarball, since there is no network, and one on a workspace. */
function shop(notices) {
  const repo = repoWith({
    "plan.md": PLAN,
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({
      private: true,
      workspaces: ["packages/*"],
      scripts: { test: "node test.js", lint: "node --check packages/core/index.js" },
    }),
    "packages/core/package.json": '{ "name": "@shop/core", "version": "1.0.0" }',
    "packages/core/index.js": "function total(prices) {\n  return prices.length * 7;\n}\n",
    "test.js": 'require("picomatch");\nconsole.log(require("@shop/core"));\n',
    "features.txt": "none\n",
    "orchestration.config.json": JSON.stringify({
      options: { team: { command: client, notify: `cat >> ${notices}` } },
    }),
  });
  repo.sh(`tar czf picomatch.tgz -C ${checkout}/node_modules picomatch
    npm install --offline --no-audit --silent ./picomatch.tgz && git add -A && git commit -qm 'Lock'`);
  return repo;
}

test("a diamond of tasks ends on one green branch, through a conflict, a handoff and an outage, and asks nothing", async () => {
  const notices = new Folder().path("notices");
  const repo = shop(notices);
  const full = (reply) => ({ reply, tokens: 410_000 });
  const begun = new Set();
  /** Both start from the same commit, so whichever is merged second has a conflict. */
  const side = (name) => {
    const first = inOrder(async () => {
      begun.add(name);
      await vi.waitUntil(() => begun.size === 2, { timeout: 120_000 });
      return deliver(name, `echo ${name} > features.txt`);
    });
    const mend = inOrder(
      bash("git merge orch/run-1"),
      bash(`echo both > features.txt && ${commit(name)} && orch team finish 'Added ${name}.'`),
    );
    return (request) => (request.text.includes("conflict in: features.txt") ? mend : first)(request);
  };
  const closing = inOrder(tool("mcp__orch__team_finish", { text: "The shop has all four." }));
  const spawning = inOrder(
    bash(["base", "left", "right", "top"].map((name) => `orch team spawn ${name}`).join(" && ")),
  );
  const seats = {
    "supervisor 1": (request) => (request.text.includes("top has finished") ? closing : spawning)(request),
    "base 1": inOrder(
      full(tool("Read", { file_path: repo.path("plan.md") })),
      full(tool("mcp__orch__handoff_write", { text: JSON_NOTE })),
      full("Handed over."),
    ),
    "base 2": inOrder(
      bash(`echo 'exports.total = total;' >> packages/core/index.js && npm test && ${steps(4)}`),
      tool("Agent", {
        description: "Review",
        prompt: "REVIEW the diff.",
        subagent_type: "general-purpose",
        run_in_background: false,
      }),
      bash(`${steps(1)} && ${commit("base")} && ${steps(1)} && orch team finish 'Added base.'`),
    ),
    "left 1": side("left"),
    "right 1": side("right"),
    "top 1": inOrder(bash("git log --oneline"), { status: 500 }, deliver("top", "cp features.txt top.txt")),
  };
  const seatOf = ({ text }) => /Seat: (\S+) \(generation (\d+)\)/.exec(text)?.slice(1).join(" ");
  const api = await scriptedApi((request) => seats[seatOf(request)]?.(request) ?? "Fine.");
  const of = (seat) => api.requests.filter((request) => seatOf(request) === seat);
  connect(repo, api);
  Object.assign(repo.env, { CLAUDE_CODE_MAX_RETRIES: "0" });
  onTestFinished(() => void repo.try("orch team stop"));
  repo.sh("orch team start plan.md --budget 50");
  const store = new Store(repo.path(".git/orchestration-sessions/store.db"));
  const isOver = () => store.questions.all().length > 0 || (fs.existsSync(notices) && fs.statSync(notices).size > 0);
  await vi.waitUntil(isOver, { timeout: 220_000, interval: 200 }).catch(() => {
    const results = api.requests.map((request) => `${seatOf(request)}: ${request.result?.text.slice(-300)}`);
    expect.fail(`The run has stalled.\n${repo.sh("orch team status; orch team log")}\n${results.join("\n")}`);
  });

  expect(store.questions.all()).toEqual([]);
  expect(JSON.parse(fs.readFileSync(notices, "utf8"))).toMatchObject({
    event: "finished",
    text: expect.stringContaining("4 of 4"),
  });
  expect(repo.sh("git branch --show-current; git status --porcelain; cat features.txt")).toBe("main\nnone");
  const { branch } = repo.json("orch team status --json");
  expect(repo.sh(`git switch -q ${branch} && cat top.txt && npm test --silent`)).toMatch(/^both\n.*total/s);
  const kinds = store.log.all().map(({ kind }) => kind);
  expect(kinds.filter((kind) => /merge-failed|outage|handoff|fault/.test(kind))).toEqual([
    "handoff",
    "merge-failed",
    "outage",
  ]);
  expect(repo.sh("orch team summary")).toMatch(
    /^# Shop\n\nThe shop has all four\..*\*\*base\*\*: Added base\.\n-.*by the author.*`npm test` passed/s,
  );

  expect(of("base 1")[1].result.text).toContain("Depends on: left, right");
  const [successor, tested] = of("base 2");
  expect(successor.text).toContain(JSON_NOTE);
  expect(successor.text).toContain("packages/core/index.js:1-3 function total(prices)");
  // The main checkout's copy of the package exports nothing.
  expect(tested.result.text).toContain("Function: total");
  expect(api.requests.filter(({ text }) => text.includes("Workflow: "))).toEqual([]);
});
