import fs from "node:fs";
import { expect, test } from "vitest";
import { nodeCommand, wordsOf } from "../../../hooks/agent/command-line.ts";
import { initialisedRepo } from "../../support/repo.ts";

const LOCAL = ".claude/settings.local.json";
const setUp = () => {
  const repo = initialisedRepo({ "a.py": "" });
  return { repo, home: repo.at(repo.env.CLAUDE_CONFIG_DIR) };
};

test("install keeps other settings and their layout, is idempotent, and uninstall gives them back", () => {
  const { repo } = setUp();
  const own = { hooks: { Stop: [{ hooks: [{ type: "command", command: "say done" }] }], Other: [] }, env: { A: "1" } };
  const text = `${JSON.stringify(own, null, "\t")}\n`;
  const backup = /earlier settings are in (.*)\./.exec(repo.write({ [LOCAL]: text }).sh("orch install claude"))[1];
  expect(fs.readFileSync(backup, "utf8")).toBe(text);

  const { hooks, env } = JSON.parse(repo.read(LOCAL));
  expect([hooks.Stop[0], env]).toEqual([own.hooks.Stop[0], own.env]);
  expect(hooks.PreToolUse[0].hooks).toEqual([
    { type: "command", command: expect.stringMatching(/^exec .*claude-hook\.cjs' PreToolUse$/), timeout: 20 },
  ]);
  expect(repo.sh("orch install claude")).toContain("up to date");
  expect(repo.sh("git status --porcelain")).toBe("?? .mcp.json");
  repo.sh("orch uninstall claude");
  expect(repo.read(LOCAL)).toBe(text);
});

test("global settings keep their symlink and their mode", () => {
  const { repo, home } = setUp();
  home.write({ "dotfiles.json": "{}" }).sh("chmod 600 dotfiles.json && ln -s dotfiles.json settings.json");
  repo.sh("orch install claude --global");
  expect(home.read("dotfiles.json")).toContain("UserPromptSubmit");
  expect(fs.statSync(home.path("dotfiles.json")).mode & 0o777).toBe(0o600);
  expect(repo.has(".claude")).toBe(false);
});

test.each(["{ // why\n}", "[]", '{"hooks":{"Stop":{}}}'])(
  "settings of %j are refused, and left as they are",
  (text) => {
    const { repo } = setUp();
    expect(repo.write({ [LOCAL]: text }).try("orch install claude")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(LOCAL),
    });
    expect(repo.read(LOCAL)).toBe(text);
  },
);

test("a symlink that the repo supplies is not written through", () => {
  const { repo, home } = setUp();
  expect(repo.try(`ln -s '${home.root}' .claude && orch install claude`).stderr).toContain("is a symlink");
  expect(fs.readdirSync(home.root)).toEqual([]);
});

test("status finds a moved Node, doubled hooks and disabled hooks, and install mends the first", () => {
  const { repo, home } = setUp();
  expect(repo.sh("orch install claude --global && orch install claude && orch status")).toContain(
    "ok Claude Code has our hooks",
  );
  home.write({ "settings.json": home.read("settings.json").replaceAll(process.execPath, "/old/node") });
  repo.write({ ".claude/settings.json": '{"disableAllHooks":true}' });
  expect(repo.sh("orch status")).toMatch(
    /\/old\/node, which is gone\. Run `orch install claude --global`[\s\S]*run twice[\s\S]*Remove disableAllHooks/,
  );
  expect(repo.sh("rm .claude/settings.json && orch install claude --global && orch status")).not.toContain("!!");
});

test("install says what keeps the hooks or the server from working", () => {
  const { repo } = setUp();
  const server = { command: "/old/node", env: { ORCH_MANAGED: "1" } };
  repo.write({ ".claude/settings.json": '{"disableAllHooks":true}' });
  repo.at(repo.env.CLAUDE_CONFIG_DIR).write({
    ".claude.json": JSON.stringify({ mcpServers: { orch: server } }),
  });
  expect(repo.sh("orch install claude")).toMatch(/!! .*\/old\/node, which is gone.*\n!! .*Remove disableAllHooks/);
});

test("local settings that git tracks are reported, since the hooks name paths of this machine", () => {
  const { repo } = setUp();
  repo.write({ [LOCAL]: "{}\n" }).sh(`git add -f ${LOCAL} && git commit -qm settings`);
  for (const command of ["orch install claude", "orch status"])
    expect(repo.sh(command)).toMatch(/!! .*settings\.local\.json names paths of this machine/);
  expect(repo.sh("orch uninstall claude && orch install claude --global && orch status")).not.toContain("!!");
});

test("status finds hooks that were installed and are lost", () => {
  const { repo } = setUp();
  expect(repo.sh(`orch install claude && rm ${LOCAL} && orch status`)).toMatch(/!! .*lacks our hooks/);
  expect(repo.sh("orch uninstall claude && orch status")).not.toContain("!!");
});

test("a linked worktree uses the main checkout's local settings", () => {
  const { repo } = setUp();
  repo.sh("git worktree add -q ../side");
  const side = repo.at("../side");
  expect(side.sh("orch install claude && orch status")).toContain(
    `ok Claude Code has our hooks in ${repo.path(LOCAL)}`,
  );
  expect(side.has(LOCAL)).toBe(false);
  side.sh("orch uninstall claude");
  expect([repo.has(".claude"), side.has(".mcp.json")]).toEqual([false, false]);
});

test.each([
  ["linux", "/usr/bin/node", "/a b/x.cjs", "/usr/bin/node '/a b/x.cjs' go"],
  ["darwin", "/My Tools/node", "/o'neil/x.cjs", `env '/My Tools/node' "/o'neil/x.cjs" go`],
  ["win32", "C:\\nvm\\node.exe", "C:\\a b\\x.cjs", "C:/nvm/node.exe 'C:/a b/x.cjs' go"],
  ["win32", "C:\\Program Files\\nodejs\\node.exe", "C:\\$a\\x.cjs", "node 'C:/$a/x.cjs' go"],
])("on %s, the command for %s starts with no quote, which PowerShell would refuse", (platform, node, script, line) => {
  expect(nodeCommand([node, script], "go", platform)).toBe(line);
  expect(wordsOf(line).slice(1)).toEqual([script.replaceAll("\\", "/"), "go"]);
});

test("a widened matcher and a wrapped command outlast another install, and no hook is doubled", () => {
  const repo = initialisedRepo({ "a.ts": "" });
  const file = ".claude/settings.local.json";
  repo.sh("orch install claude");
  const settings = JSON.parse(repo.read(file));
  settings.hooks.PreToolUse[0].matcher += "|WebFetch";
  settings.hooks.Stop[0].hooks[0].command = `QUIET=1 ${settings.hooks.Stop[0].hooks[0].command}`;
  repo.write({ [file]: JSON.stringify(settings) }).sh("orch install claude");
  expect(JSON.parse(repo.read(file)).hooks).toEqual(settings.hooks);
});
