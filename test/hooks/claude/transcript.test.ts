import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { contextSize } from "../../../hooks/claude/transcript.ts";
import { jsonLines, reply } from "../../plugins/sessions/support.ts";
import { Folder } from "../../support/repo.ts";

let folder;
beforeEach(() => {
  folder = new Folder();
  vi.stubEnv("CLAUDE_CONFIG_DIR", folder.path("home"));
  vi.stubEnv("CLAUDE_PROJECT_DIR", folder.root);
  for (const name of ["ORCH_COMPACT_WINDOW", "CLAUDE_CODE_AUTO_COMPACT_WINDOW", "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"])
    vi.stubEnv(name, "");
});

function sizeOf(text, fields = {}) {
  folder.write({ "s.jsonl": text });
  return contextSize({ transcript_path: folder.path("s.jsonl"), ...fields });
}

const boundary = { type: "system", subtype: "compact_boundary", compactMetadata: { postTokens: 2500 } };
const result = (content) => ({ type: "user", toolUseResult: content });

test.each([
  ["the last reply, never a total", jsonLines(reply(1000), reply(7000), reply(7000)), 7000],
  ["a compaction since the last reply", jsonLines(reply(360_000), boundary, result("summary")), 2500],
  ["a reply since the compaction", jsonLines(reply(360_000), boundary, reply(9000)), 9000],
  ["a subagent's rows", jsonLines(reply(7000), reply(90_000, { isSidechain: true })), 7000],
  ["a subagent's usage in a tool result", jsonLines(reply(7000), result({ usage: { input_tokens: 5 } })), 7000],
  ["a tool result that quotes a transcript", jsonLines(reply(7000), result(jsonLines(boundary, reply(50)))), 7000],
  ["the client's own error", jsonLines(reply(7000), { type: "assistant", message: { usage: {} } }), 7000],
  ["half a row at the end", `${jsonLines(reply(7000))}{"type":"assistant","message":{"usage":{"inp`, 7000],
  ["a tool result of megabytes", jsonLines(reply(7000), result("é".repeat(2e6))), 7000],
  ["a reply longer than the first read", jsonLines(reply(1000), reply(7000, { text: "x".repeat(3e5) })), 7000],
  ["no reply yet", jsonLines(result("hello")), undefined],
  ["an empty file", "", undefined],
])("the size is right with %s", (_, text, tokens) => {
  expect(sizeOf(text)?.tokens).toBe(tokens);
});

test("a missing transcript has no size, and a subagent has its own", () => {
  expect(contextSize({ transcript_path: folder.path("gone.jsonl") })).toBeUndefined();
  folder.write({ [path.join("s", "subagents", "agent-a1.jsonl")]: jsonLines(reply(300, { isSidechain: true })) });
  expect(sizeOf(jsonLines(reply(7000)), { agent_id: "a1" }).tokens).toBe(300);
});

test("it reads as little of 200 MB as of 1 MB", () => {
  const bytesRead = (megabytes) => {
    const file = folder.write({ "s.jsonl": "" }).path("s.jsonl");
    fs.truncateSync(file, megabytes * 1e6);
    fs.appendFileSync(file, `\n${jsonLines(reply(7000))}`);
    const spy = vi.spyOn(fs, "readSync");
    expect(contextSize({ transcript_path: file }).tokens).toBe(7000);
    const total = spy.mock.results.reduce((sum, { value }) => sum + value, 0);
    spy.mockRestore();
    return total;
  };
  expect([bytesRead(1), bytesRead(200)]).toEqual([65_536, 65_536]);
});

test("where the client compacts follows the model, the settings and our own launch", () => {
  const at = (window) => sizeOf(jsonLines(reply(100)), { context_window: { context_window_size: window } }).compactsAt;
  expect([at(1e6), at(200_000), at(undefined)]).toEqual([367_000, 167_000, 367_000]);
  folder.write({ "home/settings.json": '{"autoCompactWindow":600000}' });
  expect([at(1e6), at(200_000)]).toEqual([567_000, 167_000]);
  folder.write({ ".claude/settings.local.json": '{"autoCompactEnabled":false}' });
  expect(at(1e6)).toBe(967_000);
  vi.stubEnv("ORCH_COMPACT_WINDOW", "533000");
  expect([at(1e6), at(200_000)]).toEqual([500_000, 167_000]);
});

test("the client's variables beat the settings and our own launch", () => {
  const at = () => sizeOf(jsonLines(reply(100))).compactsAt;
  vi.stubEnv("ORCH_COMPACT_WINDOW", "533000");
  vi.stubEnv("CLAUDE_CODE_AUTO_COMPACT_WINDOW", "233000");
  expect(at()).toBe(200_000);
  vi.stubEnv("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", "50");
  expect(at()).toBe(100_000);
  vi.stubEnv("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", "150");
  expect(at()).toBe(200_000);
});
