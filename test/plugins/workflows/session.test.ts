import { createHash } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { CHECKLISTS, PROTOCOL } from "../../../plugins/workflows/checklists.ts";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";
import { SAMPLE } from "../../support/sample.ts";

const mixed = initialisedRepo(SAMPLE);

test.each([
  ["fix the charge amount", "bugfix (python)"],
  ["fix the abort controller in Cart.tsx", "bugfix (react)"],
  ["refactor Stock", "refactor (dotnet)"],
  ["add a C# endpoint for the total", "feature (dotnet)"],
  ["how does the Cart component work?", "explain (react)"],
])("in a mixed repo, %s gets %s", (prompt, heading) => {
  expect(new Agent(mixed).prompt(prompt)).toContain(`Workflow: ${heading}\n1. `);
});

test("one Python script does not make a TypeScript repo Python's", () => {
  const files = { "src/cart.ts": "export function checkout() {}", "src/a.ts": "", "release.py": "" };
  expect(new Agent(initialisedRepo(files)).prompt("fix checkout")).toContain("Workflow: bugfix (general)");
});

test("one demo page and one script do not decide a prompt that leads to no file", () => {
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`src/part${at}.ts`, ""]));
  const repo = initialisedRepo({
    ...files,
    "package.json": '{"dependencies":{"react":"19"}}',
    "demo/Page.tsx": "",
    "release.py": "",
  });
  for (const prompt of ["the loop stops early", "my script stops early"])
    expect(new Agent(repo).prompt(prompt)).toMatch(/^Workflow: \w+ \(general\)$/m);
});

test.each([
  ["a command line beside a React app", { react: "19" }, "add a flag to parseArguments"],
  ["an Angular app that builds its mails with React", { "@angular/core": "20", react: "19" }, "fix the Page component"],
])("%s is not called react", (_, dependencies, prompt) => {
  const repo = initialisedRepo({
    "package.json": JSON.stringify({ dependencies }),
    "cli/main.ts": "export function parseArguments() {}",
    "web/Page.tsx": "export const Page = () => <p />;",
  });
  expect(new Agent(repo).prompt(prompt)).toMatch(/^Workflow: \w+ \(general\)$/m);
});

test("the longest injection leaves room for leads under 1,000 tokens, at three characters a token", () => {
  const longest = Math.max(...Object.values(CHECKLISTS).map((steps) => steps.join("\n1. ").length));
  expect(PROTOCOL.length + longest + 4 * 170 + 100).toBeLessThan(3000);
});

test("text that the session holds is not sent again, and comes back after a compaction", () => {
  const agent = new Agent(mixed);
  expect(agent.prompt("fix the charge amount")).toContain(PROTOCOL);
  expect(agent.prompt("fix the charge amount, again")).toBe("Workflow: bugfix (python), as given earlier.");
  expect(agent.prompt("yes")).toBe("");

  const restored = agent.start("compact");
  expect(restored).toMatch(
    /^In this repo[\s\S]*Workflow: bugfix \(python\)\n1\.[\s\S]*Keywords of the task: charge, amount$/,
  );
  expect(mixed.sh("orch rehydrate")).toBe(restored);
  const told = [1, 2].map(() => agent.toldOn("Bash", { command: "true" }));
  expect(told).toEqual([expect.stringContaining("As before the compaction"), ""]);
  expect(agent.prompt("fix the charge currency")).not.toContain(PROTOCOL);
});

test("a repo overrides the protocol and a workflow, adds one, and can commit them", () => {
  const repo = initialisedRepo({
    ...SAMPLE,
    "orchestration.config.json": '{"options":{"workflows":{"signals":{"bugfix":["kaputt"]}}}}',
  }).write({
    ".orchestration/protocol.md": "Our protocol.",
    ".orchestration/workflows/bugfix.md": "Any bug.",
    ".orchestration/workflows/bugfix.python.md": "A Python bug.",
    ".orchestration/workflows/release.md": "---\r\nsignals: [ship, cut a version]\r\n---\r\nTag it.",
  });
  const agent = new Agent(repo);
  agent.start();
  expect(agent.prompt("charge is kaputt")).toMatch(/^Our protocol\.\n\nWorkflow: bugfix \(python\)\nA Python bug\./);
  expect(agent.prompt("fix Stock")).toContain("Workflow: bugfix (dotnet)\nAny bug.");
  expect(agent.prompt("we are shipping Stock")).toContain("Workflow: release (dotnet)\nTag it.");
  expect(repo.map("orchestration.md")).toBe("Our protocol.\n");
  expect(repo.sh("git status --porcelain -uall").split("\n")).toHaveLength(4);
});

test("a session's start mends stale maps, an old protocol, leftovers and old state", async () => {
  const repo = initialisedRepo(SAMPLE).write({
    "new.py": "def later(): pass\n",
    ".orchestration/orchestration.md": "old",
    ".orchestration/.symbols.md.99999999.tmp": "",
    ".git/orchestration/sessions/old.jsonl": "",
  });
  fs.utimesSync(repo.path(".git/orchestration/sessions/old.jsonl"), 0, 0);
  expect(new Agent(repo).start()).toBe("");
  expect(repo.map("orchestration.md")).toBe(`${PROTOCOL}\n`);
  expect(repo.has(".git/orchestration/sessions/old.jsonl")).toBe(false);
  // On a busy machine the run ends in the background.
  await expect.poll(() => repo.has(".orchestration/.symbols.md.99999999.tmp"), { timeout: 60_000 }).toBe(false);
  expect(repo.map()).toContain("later");
});

test("shared texts: only changed files are fetched, and the old ones stay when that fails", async () => {
  const files = { "protocol.md": "Team protocol.", "workflows/docs.md": "Team docs." };
  const publish = (texts) => {
    const hashes = Object.entries(texts).map(([name, text]) => [name, createHash("sha256").update(text).digest("hex")]);
    files["manifest.json"] = JSON.stringify({ files: Object.fromEntries(hashes) });
  };
  const asked = [];
  const server = http.createServer(({ url }, response) => {
    asked.push(url.slice("/texts/".length));
    if (files[asked.at(-1)] !== "hang") response.end(files[asked.at(-1)]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const config = { options: { workflows: { shared: `http://127.0.0.1:${server.address().port}/texts` } } };
  const repo = initialisedRepo({ "a.py": "", "orchestration.config.json": JSON.stringify(config) });
  const start = () => new Agent(repo).fireAsync("SessionStart", { source: "startup" });

  publish({ ...files });
  await start();
  expect(new Agent(repo).prompt("document it all")).toBe("Team protocol.\n\nWorkflow: docs (python)\nTeam docs.");

  asked.length = 0;
  publish({ "protocol.md": "Team protocol.", "workflows/docs.md": "Not what is served." });
  expect((await start()).systemMessage).toContain("workflows/docs.md does not match its hash");
  expect(asked).toEqual(["manifest.json", "workflows/docs.md"]);
  publish({ "../plugin.js": "" });
  expect((await start()).systemMessage).toContain("neither protocol.md nor workflows/NAME.md");
  files["manifest.json"] = "hang";
  expect((await start()).systemMessage).toContain("timeout");
  expect(new Agent(repo).prompt("document it all")).toContain("Team docs.");
});

test.each(["utf16le", "latin1"] as const)("a text of the user's in %s is named, and ours is used", (encoding) => {
  const bugfix = Buffer.from("Prüfe zuerst die Logs.", encoding);
  const agent = new Agent(initialisedRepo({ "a.py": "", ".orchestration/workflows/bugfix.md": bugfix }));
  expect(agent.fire("UserPromptSubmit", { prompt: "fix the crash" })).toMatchObject({
    systemMessage: expect.stringContaining("workflows/bugfix.md is not UTF-8 text"),
    hookSpecificOutput: { additionalContext: expect.stringMatching(/Workflow: bugfix \(python\)\n1\. /) },
  });
});
