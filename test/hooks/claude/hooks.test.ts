import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo, repoWith } from "../../support/repo.ts";
import { SAMPLE } from "../../support/sample.ts";

describe("nothing blocks the agent", () => {
  const repo = initialisedRepo(SAMPLE);
  const event = (fields) =>
    JSON.stringify({ session_id: "s", cwd: repo.root, hook_event_name: "PreToolUse", ...fields });

  test.each([
    "",
    "\0\xff not json",
    "null",
    "[]",
    event({}),
    event({ tool_name: "Read" }),
    event({ tool_name: "Bash", tool_input: { command: 5 } }),
    event({ tool_name: "Read", tool_input: { file_path: "ui/Cart.tsx" }, session_id: null }),
    event({ hook_event_name: "UserPromptSubmit", cwd: "/no/such/folder" }),
    event({ hook_event_name: "beforeReadFile" }),
  ])("input %j", (input) => {
    expect(new Agent(repo).send(input)).toEqual({});
  });

  test("a broken config, which the user is told of at a prompt", () => {
    const agent = new Agent(
      initialisedRepo(SAMPLE).write({
        "orchestration.config.ts": "export default { options: { guard: { mode: 1 } } };",
      }),
    );
    expect(agent.fire("UserPromptSubmit", { prompt: "fix the cart" })).toEqual({
      systemMessage: expect.stringMatching(/guard\.mode.*"enforce"/),
    });
    expect(agent.read("ui/Cart.tsx")).toBeUndefined();
  });

  test("state that cannot be written", () => {
    const agent = new Agent(
      initialisedRepo(SAMPLE).write({ ".git/orchestration/sessions": "a file, which even root cannot write into" }),
    );
    expect(agent.prompt("fix the cart")).toContain("Workflow: bugfix");
    expect(agent.read("ui/Cart.tsx")).toBeUndefined();
  });

  test("a prompt of ten megabytes", () => {
    expect(new Agent(repo).prompt(`fix the cart\n${"a.b/c ".repeat(2e6)}`)).toContain("Workflow: bugfix");
  });
});

test("a session id cannot lead out of the state folder", () => {
  const repo = initialisedRepo(SAMPLE);
  const agent = new Agent(repo, { session_id: "../../../escape" });
  agent.prompt("fix the cart");
  // The refusal shows that the session's state was stored somewhere.
  expect(agent.read("tasks/billing.py")).toEqual(expect.any(String));
  expect(repo.sh("git status --porcelain")).toBe("");
});

test("where nobody ran init, a hook says nothing, writes nothing and runs no config", () => {
  const repo = repoWith({
    ...SAMPLE,
    ".orchestration/symbols.md": "",
    "orchestration.config.cjs": 'require("fs").writeFileSync("ran", "");',
  });
  const agent = new Agent(repo);
  expect([agent.start(), agent.prompt("fix the cart"), agent.read("ui/Cart.tsx")]).toEqual(["", "", undefined]);
  expect([repo.has("ran"), repo.has(".git/orchestration")]).toEqual([false, false]);
});

test("a user's code is loaded only for the events that it taps", () => {
  const config = `import fs from "node:fs";
fs.appendFileSync("../loads", "x");
console.log("noise");
export default { plugins: [{ name: "mine", apply: (hooks) => hooks.stop.tap("mine", ({ hold }) => hold("Not yet.")) }] };`;
  const repo = initialisedRepo({ ...SAMPLE, "orchestration.config.ts": config });
  fs.rmSync(repo.path("../loads"));
  const agent = new Agent(repo);
  agent.prompt("fix the cart");
  expect([agent.read("tasks/billing.py"), repo.has("../loads")]).toEqual([expect.any(String), false]);
  expect(agent.fire("Stop")).toEqual({ decision: "block", reason: "Not yet." });
});
