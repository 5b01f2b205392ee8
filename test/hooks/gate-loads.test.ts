import { expect, test } from "vitest";
import { checkout, initialisedRepo } from "../support/repo.ts";

test.each(["PreToolUse", "PostToolUse"])("%s of a read loads nothing that builds a map", (event) => {
  const spy = `const fs = require("node:fs"), read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => (fs.writeSync(2, file + "\\n"), read(file, ...rest));`;
  const repo = initialisedRepo({ "a.ts": "export const a = 1;" }).write({ "../spy.cjs": spy });
  const call = { tool_name: "Read", tool_input: { file_path: repo.path("a.ts") } };
  const payload = JSON.stringify({ session_id: "s", cwd: repo.root, hook_event_name: event, ...call });
  const { stderr } = repo.try(`node -r ../spy.cjs '${checkout}/dist/bin/claude-hook.cjs' ${event}`, payload);
  expect(stderr).toMatch(/chunks.base-/);
  expect(stderr).not.toMatch(/chunks.(?:stages|pipeline)-/);
});
