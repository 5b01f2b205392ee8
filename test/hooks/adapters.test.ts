// Each client's payloads, as the calls that plugins see, and our answers in its terms. `test/e2e` runs the clients.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { locate } from "../../core/location.ts";
import { SessionMemory } from "../../hooks/agent/memory.ts";
import { claudeAdapter } from "../../hooks/claude/adapter.ts";
import { WATCHED_TOOLS as CODEX_TOOLS, codexAdapter } from "../../hooks/codex/adapter.ts";
import { WATCHED_TOOLS as COPILOT_TOOLS, copilotAdapter } from "../../hooks/copilot/adapter.ts";
import { WATCHED_TOOLS as CURSOR_TOOLS, cursorAdapter } from "../../hooks/cursor/adapter.ts";
import { geminiAdapter } from "../../hooks/gemini/adapter.ts";
import { WATCHED_TOOLS as GEMINI_TOOLS } from "../../hooks/gemini/tools.ts";
import { opencodeAdapter } from "../../hooks/opencode/adapter.ts";
import { initialisedRepo, repoWith } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";

/** For each client, the event and the payload with which it announces a tool call, and the tools that we ask to see. */
const CLIENTS = {
  codex: {
    adapter: codexAdapter,
    event: "PreToolUse",
    payload: (tool_name, tool_input) => ({ session_id: "s", hook_event_name: "PreToolUse", tool_name, tool_input }),
    watched: CODEX_TOOLS,
  },
  gemini: {
    adapter: geminiAdapter,
    event: "BeforeTool",
    payload: (tool_name, tool_input) => ({ session_id: "s", hook_event_name: "BeforeTool", tool_name, tool_input }),
    watched: GEMINI_TOOLS,
  },
  cursor: {
    adapter: cursorAdapter,
    event: "preToolUse",
    payload: (tool_name, tool_input) => ({ conversation_id: "s", tool_name, tool_input }),
    watched: CURSOR_TOOLS,
  },
  opencode: { adapter: opencodeAdapter, event: "toolCall", payload: (tool, args) => ({ session: "s", tool, args }) },
  copilot: {
    adapter: copilotAdapter,
    event: "preToolUse",
    payload: (toolName, toolArgs) => ({ sessionId: "s", toolName, toolArgs }),
    watched: COPILOT_TOOLS,
  },
};

const PATCH = "*** Begin Patch\n*** Update File: a b.ts\n*** Move to: c.ts\n+*** Add File: no.ts\n*** End Patch";
const PATCHED = { kind: "edit", path: "a b.ts", paths: ["a b.ts", "c.ts"] };
const EDITED = { kind: "edit", path: "a.ts", paths: ["a.ts"] };
const REFS = { kind: "command", name: "refs", args: { targets: ["a"] } };
const linesOfA = (first, last) => ({ kind: "read", path: "a.ts", lines: [first, last] });

test.each([
  ["codex", "Bash", { command: "cat a.ts" }, { kind: "shell", command: "cat a.ts" }],
  ["codex", "apply_patch", { command: PATCH }, PATCHED],
  ["codex", "spawn_agent", { agent_type: "explorer" }, { kind: "explore" }],
  ["codex", "mcp__orch__refs", REFS.args, REFS],
  ["gemini", "read_file", { file_path: "a.ts", start_line: 5, end_line: 9 }, linesOfA(5, 9)],
  ["gemini", "read_many_files", { include: ["a b/*.ts"] }, { kind: "shell", command: "cat -- 'a b/'*.ts" }],
  ["gemini", "replace", { file_path: "a.ts" }, EDITED],
  ["gemini", "glob", { pattern: "*.ts", dir_path: "ui" }, { kind: "glob", pattern: "*.ts", path: "ui" }],
  ["gemini", "grep_search", { pattern: "a", include_pattern: "*.ts" }, { kind: "search", pattern: "a", glob: "*.ts" }],
  ["gemini", "invoke_agent", { agent_name: "codebase_investigator" }, { kind: "explore" }],
  ["gemini", "mcp_orch_step_show", {}, { kind: "command", name: "step show", args: {} }],
  ["cursor", "Read", { file_path: "a.ts", offset: 5, limit: 5 }, linesOfA(5, 9)],
  ["cursor", "Write", { file_path: "a.ts" }, EDITED],
  ["cursor", "Grep", { pattern: "a", path: "ui" }, { kind: "search", pattern: "a", path: "ui" }],
  ["cursor", "Shell", { command: "cat a.ts" }, { kind: "shell", command: "cat a.ts" }],
  ["opencode", "read", { filePath: "a.ts", offset: 5, limit: 5 }, linesOfA(5, 9)],
  ["opencode", "write", { filePath: "a.ts" }, EDITED],
  ["opencode", "apply_patch", { patchText: PATCH }, PATCHED],
  ["opencode", "grep", { pattern: "a", include: "*.ts" }, { kind: "search", pattern: "a", glob: "*.ts" }],
  ["opencode", "task", { subagent_type: "explore" }, { kind: "explore" }],
  ["opencode", "orch_refs", REFS.args, REFS],
  ["opencode", "torch_refs", REFS.args, { kind: "other", name: "torch_refs" }],
  ["copilot", "view", { path: "a.ts", view_range: [5, 9] }, linesOfA(5, 9)],
  ["copilot", "view", '{"path":"a.ts","view_range":[5,-1]}', linesOfA(5, 2004)],
  ["copilot", "create", { path: "a.ts" }, EDITED],
  ["copilot", "apply_patch", PATCH, PATCHED],
  [
    "copilot",
    "rg",
    { pattern: "a", paths: ["ui"], type: "ts" },
    { kind: "search", pattern: "a", path: "ui", fileType: "ts" },
  ],
  ["copilot", "powershell", { command: "gc a.ts" }, { kind: "shell", command: "gc a.ts", shell: "powershell" }],
  ["copilot", "orch-refs", REFS.args, REFS],
])("%s: %s %j", (name, tool, input, call) => {
  const { adapter, event, payload, watched = "" } = CLIENTS[name];
  expect(adapter.parse(payload(tool, input), event).event.call).toEqual(call);
  expect(tool).toMatch(new RegExp(watched));
});

test.each([
  ["codex", { hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "why" } }, "block"],
  ["gemini", { decision: "deny", reason: "why" }, "deny"],
  ["copilot", { permissionDecision: "deny", permissionDecisionReason: "why" }, "block"],
])(
  "%s is told of a refusal and of a hold, and is told nothing where there is nothing to say",
  (name, refused, decision) => {
    const { adapter } = CLIENTS[name];
    expect(adapter.reply({ refusal: "why" }, {})).toEqual(refused);
    expect(adapter.reply({ hold: "why" }, {})).toEqual({ decision, reason: "why" });
    expect(adapter.reply({}, {})).toBeUndefined();
  },
);

test("a shell command's paths are taken from the folder that its call names", () => {
  const gemini = { ...CLIENTS.gemini.payload("run_shell_command", { command: "ls", dir_path: "ui" }), cwd: "/app" };
  const opencode = { ...CLIENTS.opencode.payload("bash", { command: "ls", workdir: "ui" }), directory: "/app" };
  expect([geminiAdapter.parse(gemini).cwd, opencodeAdapter.parse(opencode, "toolCall").cwd]).toEqual([
    "/app/ui",
    "/app/ui",
  ]);
});

test("Claude Code's hooks stand aside when Cursor or Codex runs them", () => {
  const payload = { session_id: "s", hook_event_name: "UserPromptSubmit", prompt: "fix it" };
  expect(claudeAdapter.parse(payload).event.text).toBe("fix it");
  for (const sign of ["cursor_version", "turn_id"])
    expect(claudeAdapter.parse({ ...payload, [sign]: "1" })).toBeUndefined();
});

test("the end of a Copilot subagent is not the session's, and its calls belong to its parent", () => {
  const payload = { sessionId: "child", agentId: "child", parentAgentId: "s" };
  expect(copilotAdapter.parse(payload, "agentStop")).toBeUndefined();
  expect(copilotAdapter.parse(payload, "preToolUse")).toMatchObject({ session: "s", subagent: "child" });
});

describe("Gemini CLI", () => {
  test("a subagent's task keeps the call's other fields", () => {
    const payload = CLIENTS.gemini.payload("invoke_agent", { agent_name: "generalist", prompt: "task" });
    const { tool_input } = geminiAdapter.reply({ forSubagent: "code" }, payload).hookSpecificOutput;
    expect(tool_input).toEqual({ agent_name: "generalist", prompt: "task\n\ncode" });
  });

  test("each compaction is noticed once", () => {
    const repo = repoWith({ "chat.jsonl": "" });
    const memory = new SessionMemory(locate(repo.root), "s");
    const hook = geminiAdapter.parse({ hook_event_name: "AfterTool", transcript_path: repo.path("chat.jsonl") });
    const noticed = ["hello", "<state_snapshot>", "", "more", "<state_snapshot>"].map((added) => {
      fs.appendFileSync(repo.path("chat.jsonl"), added);
      return hook.wasCompacted(memory);
    });
    expect(noticed).toEqual([false, true, false, false, true]);
  });

  test("no code comes from a file in .geminiignore, and a search that would skip the maps gets a command that works", () => {
    const repo = initialisedRepo({ ...SAMPLE, ".geminiignore": "prices.ts\r\n" });
    const send = (payload) =>
      repo.json("orch hook gemini repo", JSON.stringify({ session_id: "s", cwd: repo.root, ...payload }));
    const prompt = "how is the total shown in the Cart component?";
    const { additionalContext } = send({ hook_event_name: "BeforeAgent", prompt }).hookSpecificOutput;
    expect(additionalContext).toContain("useState");
    expect(additionalContext).not.toContain("return items.length");

    const search = { pattern: "total", include_pattern: ".orchestration/symbols.md" };
    expect(send(CLIENTS.gemini.payload("grep_search", search)).reason).toContain("grep -in PATTERN .orchestration/");
  });
});

test("Cursor is refused in its own terms, and gets a prompt's text with the next result", () => {
  const repo = initialisedRepo(SAMPLE);
  const send = (event, fields) => {
    const payload = JSON.stringify({ conversation_id: "s", workspace_roots: [repo.root], ...fields });
    return JSON.parse(repo.sh(`orch hook cursor repo ${event}`, `\uFEFF${payload}`) || "{}");
  };
  expect(send("beforeSubmitPrompt", { prompt: "fix the rounding bug" })).toEqual({});
  const read = { tool_name: "Read", tool_input: { file_path: "tasks/billing.py" } };
  expect(send("preToolUse", read)).toEqual({ permission: "deny", agent_message: expect.stringContaining("Search") });
  const { additional_context } = send("postToolUse", { tool_name: "Grep", tool_input: { pattern: "charge" } });
  expect(additional_context).toMatch(/Workflow: bugfix.*def charge/s);
});

describe("bad input never blocks the agent", () => {
  const repo = initialisedRepo(SAMPLE);

  test.each(Object.keys(CLIENTS))("%s", (name) => {
    const { event, payload } = CLIENTS[name];
    const calls = [payload(5, null), payload("apply_patch", [])].map((call) => JSON.stringify(call));
    for (const input of ["not json", ...calls]) {
      const { status, stdout, stderr } = repo.try(`orch hook ${name} repo ${event}`, input);
      expect([status, JSON.parse(stdout || "{}"), stderr]).toEqual([0, {}, ""]);
    }
  });
});
