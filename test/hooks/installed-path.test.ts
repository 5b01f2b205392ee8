import fs from "node:fs";
import { expect, test } from "vitest";
import { Folder, orchScript, repoWith } from "../support/repo.ts";

const CLIENTS = ["claude --statusline", "codex", "gemini", "opencode", "copilot", "cursor"];

test.each([
  ["Homebrew's link, off PATH", "Cellar/node@22/1/bin", "opt/node@22/bin", []],
  ["a link on PATH", "versions/1/bin", "bin", ["fnm_multishells/7/bin", "bin"]],
])("every hook and server names Node by %s, which outlasts an upgrade", (_, real, lasting, onPath) => {
  const tools = new Folder().write({ [`${real}/.keep`]: "" });
  const node = tools.path(`${real}/node`);
  fs.copyFileSync(process.execPath, node);
  for (const folder of new Set([lasting, ...onPath])) tools.sh(`mkdir -p ${folder} && ln -s ${node} ${folder}/node`);
  const repo = repoWith({ "a.py": "" });
  const commands = ["init", ...CLIENTS.map((client) => `install ${client} --global`)];
  const path = [...onPath.map((folder) => tools.path(folder)), repo.env.PATH].join(":");
  for (const command of commands) repo.sh(`PATH='${path}' ${node} ${orchScript} ${command}`);

  tools.sh(`rm ${node} && ln -sf ${process.execPath} ${lasting}/node`);
  expect(repo.try(`grep -rlF ${node} "$HOME" .git`).stdout).toBe("");
  expect(repo.sh("orch status")).not.toContain("!!");
  const settings = repo.json('cat "$CLAUDE_CONFIG_DIR/settings.json"');
  const [{ command }] = settings.hooks.UserPromptSubmit[0].hooks;
  const payload = {
    hook_event_name: "UserPromptSubmit",
    session_id: "s",
    cwd: repo.root,
    prompt: "fix the bug in a.py",
  };
  expect(command).toContain(tools.path(lasting));
  // PowerShell starts what it pipes with a byte order mark.
  expect(repo.sh(command, `\uFEFF${JSON.stringify(payload)}`)).toContain("Workflow: bugfix");
});
