// `orch install CLIENT` and `orch uninstall CLIENT`. Claude Code's take more flags, and have a file of their own.
import { install, uninstall } from "../../hooks/agent/install/install.ts";
import type { Setup } from "../../hooks/agent/install/setup.ts";
import { checkSetup, faultsAmong } from "../../hooks/agent/install/status.ts";
import { claudeServer } from "../../hooks/claude/setup.ts";
import { CLIENTS } from "../../hooks/clients.ts";
import { describeInit, describeInstall, describeUninstall } from "../agents/describe.ts";
import { globalFlag, scopeOf } from "../agents/scope.ts";
import { type OwnCommand, ownCommand } from "../own-command.ts";
import { installClaude, uninstallClaude } from "./claude.ts";

export function installCommand(client: Setup): OwnCommand {
  if (client === claudeServer) return installClaude;
  return ownCommand({
    name: `install ${client.name}`,
    description: `Set up ${client.title} to use the maps`,
    args: { global: globalFlag(client.title) },
    examples: [`orch install ${client.name}`, `orch install ${client.name} --global`],
    async run({ global }) {
      const { repo, needsInit } = scopeOf(global);
      const installed = await install(client, repo);
      const faults = faultsAmong(checkSetup(client, repo));
      const hasHooks = installed.files.some(({ parts }) => parts.includes("hooks"));
      return { ...installed, trust: client.trust(repo), faults, needsInit: needsInit && hasHooks };
    },
    format: (result, { global }) => [...describeInstall(result), ...describeInit(result.needsInit, global)].join("\n"),
  });
}

function uninstallCommand(client: Setup): OwnCommand {
  if (client === claudeServer) return uninstallClaude;
  return ownCommand({
    name: `uninstall ${client.name}`,
    description: `Undo \`orch install ${client.name}\`, and keep all other settings`,
    args: { global: globalFlag(client.title) },
    run: ({ global }) => ({ files: uninstall(client, scopeOf(global).repo) }),
    format: ({ files }, { global }) =>
      describeUninstall(files).join("\n") ||
      `${client.title} has nothing of orch's ${global ? "in your own settings" : "in this repo"}.`,
  });
}

export const installCommands = CLIENTS.map(installCommand);
export const uninstallCommands = CLIENTS.map(uninstallCommand);
