import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { repoWith } from "../support/repo.ts";

/** Runs a command in a terminal, and types one answer for each time that it asks. Returns what the terminal showed. */
async function inTerminal(repo, command, ...answers) {
  const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: repo.root, env: repo.env });
  let shown = "";
  let answered = 0;
  child.stdout.on("data", (chunk) => {
    shown += chunk;
    if (shown.split("Set up which agents?").length - 1 > answered) child.stdin.write(answers[answered++] ?? "\x04");
  });
  expect((await once(child, "close"))[0], shown).toBe(0);
  return shown;
}

const hasScript = process.platform === "linux";

test("without a terminal, init names the agents that the repo shows signs of, and sets up none", () => {
  const repo = repoWith({ "GEMINI.md": "", ".cursorrules": "" });
  expect(repo.sh("orch init")).toMatch(
    /Found GEMINI\.md.*`orch install gemini`.\nFound \.cursorrules.*install cursor`/,
  );
  expect([repo.has(".gemini"), repo.has(".cursor")]).toEqual([false, false]);
});

test("the AGENTS.md that we create for OpenCode is no sign of Codex", () => {
  const repo = repoWith({ "a.py": "" });
  expect(repo.sh("orch init --agent opencode && orch init")).not.toContain("Codex");
  expect(repo.sh("echo mine >> AGENTS.md && orch init")).toContain("To set up Codex");
});

test("an agent whose install has broken is not called set up", () => {
  const repo = repoWith({ ".gitignore": ".gemini\n" });
  expect(repo.sh("orch init --agent gemini && orch init")).toContain("Gemini CLI is set up.");
  repo.write({ ".gemini/settings.json": repo.read(".gemini/settings.json").replaceAll(process.execPath, "/old/node") });
  expect(repo.sh("orch init")).toMatch(/Gemini CLI:\n {2}!! .*which is gone\. Run `orch install gemini`/);
});

test("--agent sets up those named, even if one of them fails, and an unknown name changes nothing", () => {
  const repo = repoWith({ ".codex/hooks.json": "{" });
  expect(repo.try("orch init --agent vim").stderr).toContain("Use one of: claude, codex");
  expect(repo.sh("git status --porcelain")).toBe("");
  const { status, stdout } = repo.try("orch init --agent codex --agent gemini");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/Codex:\n {2}!! .*hooks\.json cannot be used/)]);
  expect(repo.sh("orch status")).toContain("ok Gemini CLI has our hooks");
});

test.runIf(hasScript)(
  "in a terminal, Enter sets up the agents that were found, and the next init does not ask",
  async () => {
    const repo = repoWith({ "CLAUDE.md": "", "GEMINI.md": "" });
    expect(await inTerminal(repo, "orch init", "\r")).toContain("[claude gemini]");
    expect(repo.sh("orch status")).toMatch(/ok Claude Code has our hooks[\s\S]*ok Gemini CLI has/);
    expect(await inTerminal(repo, "orch init")).not.toContain("Set up which");
  },
);

test.runIf(hasScript)("with no signs the user can name one, is asked again after a slip, and can decline", async () => {
  const repo = repoWith({ "a.py": "" });
  expect(await inTerminal(repo, "npm_lifecycle_event=prepare orch init")).not.toContain("Set up which");
  expect(await inTerminal(repo, "orch init", "\x04")).toContain("To set up an agent");
  await inTerminal(repo, "orch init", "codx\r", "Codex\r");
  expect(repo.sh("orch status")).toContain("ok Codex has our hooks");
});
