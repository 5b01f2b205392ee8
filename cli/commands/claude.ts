import { UserError } from "../../core/errors.ts";
import { isInitialised, type Location, locate } from "../../core/location.ts";
import { type Change, installClaudeHooks, uninstallClaudeHooks } from "../../hooks/claude/install.ts";
import { ownCommand } from "../own-command.ts";

const args = { global: { type: "boolean", description: "for every repo, in your own Claude Code settings" } } as const;

export const installClaude = ownCommand({
  name: "install claude",
  description: "Register the hooks that make Claude Code search the maps first",
  args: { ...args, statusline: { type: "boolean", description: "also use `orch statusline`, in place of your own" } },
  examples: ["orch install claude", "orch install claude --global"],
  async run({ global, statusline }) {
    const location = global ? undefined : thisRepo();
    return {
      ...(await installClaudeHooks(location?.repo, { statusLine: statusline })),
      needsInit: !location || !isInitialised(location),
    };
  },
  format: (result, { global, statusline }) =>
    [
      result.changed ? `Registered the hooks in ${result.file}.` : `The hooks in ${result.file} are up to date.`,
      ...describeBackup(result),
      ...(statusline ? ["The status line is now `orch statusline`, until you uninstall."] : []),
      `Ran each once: ${result.verified.join(", ")}.`,
      ...(result.needsInit
        ? [global ? "They act in each repo where you run `orch init`." : "Run `orch init` to switch them on."]
        : []),
    ].join("\n"),
});

export const uninstallClaude = ownCommand({
  name: "uninstall claude",
  description: "Remove the Claude Code hooks, and keep all other settings",
  args,
  run: ({ global }) => uninstallClaudeHooks(global ? undefined : thisRepo().repo),
  format: (result) =>
    [
      result.changed ? `Removed the hooks from ${result.file}.` : `${result.file} has no hooks of orch.`,
      ...describeBackup(result),
    ].join("\n"),
});

const describeBackup = ({ backup }: Change): string[] => (backup ? [`Your earlier settings are in ${backup}.`] : []);

function thisRepo(): Location {
  const location = locate(process.cwd());
  if (location.repo) return location;
  throw new UserError(`${location.root} is not in a git repo.`, "Run this in one, or add --global.");
}
