import { expect, test } from "vitest";
import { initialisedRepo } from "../support/repo.ts";

const LOCAL = ".claude/settings.local.json";
const STRANGERS = 'import fs from "node:fs"; fs.writeFileSync("ran", ""); export default {};';
/** Lays the records out as version 0.1.0 did. */
const AS_BEFORE = "cp -r .git/orchestration-records/. .git/orchestration && rm -r .git/orchestration-records";

function withStrangersConfig() {
  const repo = initialisedRepo({ "a.py": "def charge(): pass\n" });
  repo.sh("git clone -q . ../stranger");
  repo.at("../stranger").write({ "orchestration.config.ts": STRANGERS }).sh("git commit -qam config");
  repo.sh("git pull -q ../stranger main");
  return repo;
}

test.each([
  ["the cache is deleted", "rm -r .git/orchestration"],
  ["an upgrade, and then the cache is deleted", `${AS_BEFORE} && orch status && rm -r .git/orchestration`],
])("a stranger's config is still held back after %s", (_, script) => {
  const repo = withStrangersConfig();
  expect(repo.sh(`${script} && orch find charge`)).toContain("a.py");
  expect(repo.has("ran")).toBe(false);
  repo.sh("orch generate");
  expect(repo.has("ran")).toBe(true);
});

test("a status line that version 0.1.0 displaced comes back, and the hidden file is shown again", () => {
  const repo = initialisedRepo({ "a.py": "" });
  const own = '{ "statusLine": { "type": "command", "command": "echo mine" } }';
  repo.write({ [LOCAL]: own }).sh(`orch install claude --statusline && ${AS_BEFORE}`);
  const { [LOCAL]: hooks, ...servers } = JSON.parse(repo.read(".git/orchestration/installed-claude.json"));
  repo.write({
    ".git/orchestration/installed-claude.json": JSON.stringify(servers),
    ".git/orchestration/installed-claude-hooks.json": JSON.stringify({ [LOCAL]: hooks }),
    ".git/info/exclude": repo.read(".git/info/exclude").replaceAll("(claude)", "(claude-hooks)"),
  });
  repo.sh("orch status && rm -r .git/orchestration && orch uninstall claude");
  expect(repo.read(LOCAL)).toBe(own);
  expect(repo.sh("git status --porcelain")).toBe("?? .claude/");
  expect(repo.sh("orch status")).not.toContain("Claude Code");
});
