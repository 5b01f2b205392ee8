// `orch install CLIENT` and `orch uninstall CLIENT`.
import { install, uninstall } from "../../hooks/agent/install/install.ts";
import type { Setup } from "../../hooks/agent/install/setup.ts";
import { checkSetup, faultsAmong } from "../../hooks/agent/install/status.ts";
import { CLIENTS } from "../../hooks/clients.ts";
import { describeInit, describeInstall, describeUninstall } from "../agents/describe.ts";
import { scopeOf } from "../agents/scope.ts";
import { type OwnCommand, ownCommand } from "../own-command.ts";

/** The help lists one install, which stands for all. */
const LISTING = {
  topic: "setup",
  summary: "Set up an agent: Claude Code, Codex, Gemini CLI, OpenCode, Copilot or Cursor",
} as const;

function switches({ title }: Setup, others: Record<string, string> = {}) {
  const described = Object.entries({ global: `for every repo, in your own ${title} settings`, ...others });
  return Object.fromEntries(described.map(([name, description]) => [name, { type: "boolean", description } as const]));
}

export function installCommand(client: Setup): OwnCommand {
  return ownCommand({
    name: `install ${client.name}`,
    description: `Set up ${client.title} to use the maps`,
    ...(client === CLIENTS[0] && LISTING),
    args: switches(client, client.flags),
    examples: [`orch install ${client.name}`, `orch install ${client.name} --global`],
    run(flags) {
      const { repo, needsInit } = scopeOf(flags.global);
      const installed = install(client, repo, flags);
      const hasHooks = installed.files.some(({ parts }) => parts.includes("hooks"));
      return {
        ...installed,
        verified: client.verify?.() ?? [],
        trust: client.trust(repo),
        faults: [...installed.faults, ...faultsAmong(checkSetup(client, repo))],
        needsInit: needsInit && hasHooks,
      };
    },
    format: (result, { global }) => [...describeInstall(result), ...describeInit(result.needsInit, global)].join("\n"),
  });
}

function uninstallCommand(client: Setup): OwnCommand {
  return ownCommand({
    name: `uninstall ${client.name}`,
    description: `Undo \`orch install ${client.name}\`, and keep all other settings`,
    args: switches(client),
    run: ({ global }) => uninstall(client, scopeOf(global).repo),
    format: (result, { global }) =>
      describeUninstall(result).join("\n") ||
      `${client.title} has nothing of orch's ${global ? "in your own settings" : "in this repo"}.`,
  });
}

export const installCommands = CLIENTS.map(installCommand);
export const uninstallCommands = CLIENTS.map(uninstallCommand);
