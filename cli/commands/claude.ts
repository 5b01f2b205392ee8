import { isUserError, messageOf } from "../../core/errors.ts";
import { install, uninstall } from "../../hooks/agent/install/install.ts";
import { checkSetup, faultsAmong } from "../../hooks/agent/install/status.ts";
import { type Change, installClaudeHooks, uninstallClaudeHooks } from "../../hooks/claude/install.ts";
import { claudeServer } from "../../hooks/claude/setup.ts";
import { checkClaudeHooks } from "../../hooks/claude/status.ts";
import { describeInit, describeInstall, describeUninstall, type InstallReport } from "../agents/describe.ts";
import { globalFlag, scopeOf } from "../agents/scope.ts";
import { ownCommand } from "../own-command.ts";

const args = { global: globalFlag(claudeServer.title) };

export const installClaude = ownCommand({
  name: "install claude",
  description: "Set up Claude Code to use the maps",
  topic: "setup",
  summary: "Set up an agent: Claude Code, Codex, Gemini CLI, OpenCode, Copilot or Cursor",
  args: { ...args, statusline: { type: "boolean", description: "also use `orch statusline`, in place of your own" } },
  examples: ["orch install claude", "orch install claude --global"],
  async run({ global, statusline }) {
    const { repo, needsInit } = scopeOf(global);
    const hooks = await installClaudeHooks(repo, { statusLine: statusline });
    const server = await editServer(async () => ({
      ...(await install(claudeServer, repo)),
      trust: claudeServer.trust(repo),
      faults: faultsAmong(checkSetup(claudeServer, repo)),
    }));
    return { ...hooks, ...server, faults: [...faultsAmong(checkClaudeHooks(repo)), ...server.faults], needsInit };
  },
  format: (result, { global, statusline }) =>
    [
      result.changed ? `Registered the hooks in ${result.file}.` : `The hooks in ${result.file} are up to date.`,
      ...describeBackup(result),
      ...(statusline ? ["The status line is now `orch statusline`, until you uninstall."] : []),
      `Ran each once: ${result.verified.join(", ")}.`,
      ...describeInstall(result),
      ...describeInit(result.needsInit, global),
    ].join("\n"),
});

export const uninstallClaude = ownCommand({
  name: "uninstall claude",
  description: "Undo `orch install claude`, and keep all other settings",
  args,
  async run({ global }) {
    const { repo } = scopeOf(global);
    const { files, faults } = await editServer(async () => ({ files: uninstall(claudeServer, repo) }));
    // The hooks go last, since theirs is the install that created the folder which may hold both files.
    return { ...(await uninstallClaudeHooks(repo)), files, faults };
  },
  format: (result) =>
    [
      result.changed ? `Removed the hooks from ${result.file}.` : `${result.file} has no hooks of orch.`,
      ...describeBackup(result),
      ...describeUninstall(result.files),
      ...result.faults.map((fault) => `!! ${fault}`),
    ].join("\n"),
});

/** The hooks work without the server, so a fault in its file is reported, and does not fail the command. */
async function editServer(edit: () => Promise<Partial<InstallReport>>): Promise<InstallReport> {
  const nothing = { files: [], handWritten: [], trust: [], faults: [] };
  try {
    return { ...nothing, ...(await edit()) };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { ...nothing, faults: [`The MCP servers are as they were: ${messageOf(error)}`] };
  }
}

const describeBackup = ({ backup }: Change): string[] => (backup ? [`Your earlier settings are in ${backup}.`] : []);
