import { expect, test, vi } from "vitest";
import { launcher } from "../../../hooks/claude/launcher.ts";
import { jsonLines, reply } from "../../plugins/sessions/support.ts";
import { Folder } from "../../support/repo.ts";

const outputOf = (text) => new Folder().write({ out: text }).path("out");
const result = (fields) => ({ type: "result", subtype: "success", is_error: false, ...fields });
const failure = (fields) => jsonLines(result({ is_error: true, ...fields }));
const retry = { type: "system", subtype: "api_retry", error_status: 429 };

test.each([
  ["a reply about rate limits", jsonLines(retry, reply(900), result({ result: "Added a rate limit." })), "done"],
  ["a 429", failure({ api_error_status: 429, result: "API Error" }), "rate-limited"],
  ["an overloaded API", failure({ api_error_status: 529 }), "rate-limited"],
  ["a subscription's limit", failure({ result: "You've hit your weekly limit" }), "rate-limited"],
  ["a death while waiting to retry", jsonLines(reply(900), retry), "rate-limited"],
  ["a 500", failure({ api_error_status: 500, result: "API Error: 500" }), "rate-limited"],
  ["a lost connection", failure({ result: "API Error: Unable to connect to API (ECONNREFUSED)" }), "rate-limited"],
  ["a timeout", failure({ result: "Request timed out" }), "rate-limited"],
  [
    "a bad request",
    failure({ api_error_status: 400, result: "API Error: 400 the network tool is malformed" }),
    "failed",
  ],
  ["the budget", failure({ subtype: "error_max_budget_usd", errors: ["Reached maximum budget"] }), "out-of-budget"],
  ["a full context", failure({ result: "Context limit reached" }), "failed"],
  ["a death in mid-row", `${jsonLines(retry, reply(900))}{"type":"resu`, undefined],
  ["a stack trace that has 429 for a line", "TypeError: oops\n    at run (cli.js:429:7)\n", undefined],
  ["nothing", "", undefined],
])("how a turn ended, after %s", (_, text, ending) => {
  expect(launcher.report(outputOf(text)).ending).toBe(ending);
});

test.each([
  [failure({ api_error_status: 401, result: "API Error: 401" }), true],
  [failure({ api_error_status: 400, result: "Credit balance is too low" }), true],
  [failure({ result: "Not logged in · Please run /login" }), true],
  [failure({ api_error_status: 500, result: "API Error: 500" }), false],
])("a refused account is an outage that needs the user: %#", (text, isAccountRefused) => {
  expect(launcher.report(outputOf(text))).toMatchObject({ ending: "rate-limited", isOutage: true, isAccountRefused });
});

test("the report has the size without subagents, the cost, and when a limit lifts", () => {
  const limit = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_900_000_000 } };
  const rows = jsonLines(reply(900), reply(5, { parent_tool_use_id: "t" }), limit, result({ total_cost_usd: 2 }));
  expect(launcher.report(outputOf(rows))).toMatchObject({ contextTokens: 900, sessionCostUsd: 2, retryAt: 1.9e12 });
});

test("a running turn shows its last call, and counts each reply once", () => {
  const usage = { input_tokens: 100, cache_read_input_tokens: 1000, output_tokens: 10 };
  const row = (block) => ({ type: "assistant", message: { id: "m", model: "large", usage, content: [block] } });
  const rows = jsonLines(
    row({ type: "text", text: "Hm." }),
    row({ type: "tool_use", name: "Bash", input: { command: "ls" } }),
  );
  expect(launcher.progress(outputOf(rows))).toEqual({
    activity: { kind: "does", text: "Bash: ls" },
    usage: { model: "large", weight: 250 },
  });
});

test("the gate's refusals are no denials, and a grant is no wider than its call", () => {
  const calls = [
    ["Read", { file_path: "/repo/a.ts" }],
    ["Bash", { command: "node -e 'f(1)'" }],
    ["Bash", { command: "rm build/*" }],
    ["Bash", { command: "git commit -m x && git push" }],
    ["Write", { file_path: "/etc/x" }],
    ["Edit", { file_path: "/app/[id]/page.tsx" }],
    ["Bash", { command: "make a 2>&1 | tail -1 && X=1 make 'b && c'" }],
    ["WebFetch", { url: "https://example.com/a" }],
  ];
  const refusal = { type: "tool_result", tool_use_id: "0", content: "PreToolUse:Read hook error: Search the maps" };
  const permission_denials = calls.map(([tool_name, tool_input], at) => ({
    tool_name,
    tool_input,
    tool_use_id: `${at}`,
  }));
  const rows = jsonLines({ type: "user", message: { content: [refusal] } }, result({ permission_denials }));
  expect(launcher.report(outputOf(rows)).denials.map(({ grant, grants }) => grants ?? grant)).toEqual([
    "Bash(node -e 'f\\(1\\)')",
    undefined,
    undefined,
    "Edit(//etc/x)",
    String.raw`Edit(//app/\\[id\\]/page.tsx)`,
    ["Bash(make a)", "Bash(tail -1)", "Bash(X=1 make 'b && c')"],
    "WebFetch(domain:example.com)",
  ]);
});

test("a command may run for as long as it is told", () => {
  const lists = { allowedTools: [], allowedCommands: [], forbiddenCommands: [], grants: [] };
  const { env } = launcher.prepare({
    session: "s",
    cwd: new Folder().root,
    handsOverAt: 1,
    commandLimitMs: 9,
    ...lists,
  });
  expect(env).toMatchObject({ BASH_DEFAULT_TIMEOUT_MS: "9", BASH_MAX_TIMEOUT_MS: "9" });
});

test("a session bypasses nothing and cannot push, and a chat keeps the user's status line", () => {
  const folder = new Folder();
  vi.stubEnv("CLAUDE_CONFIG_DIR", folder.path("home"));
  const flagsOf = (extra) => {
    const lists = { allowedTools: [], allowedCommands: [], forbiddenCommands: ["git push"], grants: [] };
    const { args } = launcher.prepare({ session: "s", cwd: folder.root, handsOverAt: 500_000, ...lists, ...extra });
    const after = (flag) => args[args.indexOf(flag) + 1];
    return { mode: after("--permission-mode"), window: after("--autocompact"), ...JSON.parse(after("--settings")) };
  };
  expect(flagsOf()).toMatchObject({
    mode: "acceptEdits",
    window: "633000",
    permissions: { deny: ["Bash(git push:*)", "PowerShell(git push:*)"] },
  });
  expect(flagsOf({ attended: { wake: [] } }).statusLine.command).toContain("statusline");
  folder.write({ "home/settings.json": '{"statusLine":{"command":"mine"}}' });
  expect(flagsOf({ attended: { wake: [] } }).statusLine).toBeUndefined();
});
