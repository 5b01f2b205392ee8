// The agents that `orch install` knows.
import fs from "node:fs";
import path from "node:path";
import { isInitialised, type Location } from "../core/location.ts";
import { holdsOnlyInstructions } from "./agent/install/instructions-part.ts";
import type { Setup } from "./agent/install/setup.ts";
import { type Check, checkSetup } from "./agent/install/status.ts";
import { claudeServer } from "./claude/setup.ts";
import { checkClaudeHooks } from "./claude/status.ts";
import { codexSetup } from "./codex/setup.ts";
import { copilotSetup } from "./copilot/setup.ts";
import { cursorSetup } from "./cursor/setup.ts";
import { geminiSetup } from "./gemini/setup.ts";
import { opencodeSetup } from "./opencode/setup.ts";

/** Each client, with the files that show it in use in a repo. AGENTS.md began with Codex, though others read it too. */
const SIGNS = new Map<Setup, string[]>([
  [claudeServer, [".claude", "CLAUDE.md"]],
  [codexSetup, [".codex", "AGENTS.md"]],
  [geminiSetup, [".gemini", "GEMINI.md", ".geminiignore"]],
  [opencodeSetup, [".opencode", "opencode.json", "opencode.jsonc"]],
  [copilotSetup, [".github/copilot-instructions.md", ".github/instructions", ".github/hooks", ".github/agents"]],
  [cursorSetup, [".cursor", ".cursorrules", ".cursorignore"]],
]);

export const CLIENTS: Setup[] = [...SIGNS.keys()];

/** The AGENTS.md that we create for OpenCode is no sign of Codex. */
export const signsOf = (client: Setup, root: string): string[] =>
  (SIGNS.get(client) ?? []).filter((name) => {
    const file = path.join(root, name);
    return fs.existsSync(file) && !holdsOnlyInstructions(opencodeSetup.name, file);
  });

export const checkAgents = (location: Location): Check[] => CLIENTS.flatMap((client) => checkAgent(client, location));

export function checkAgent(client: Setup, location: Location): Check[] {
  const own = checkSetup(client, location.repo);
  if (client === claudeServer) {
    const hooks = checkClaudeHooks(location.repo, location.root);
    const isIdle = hooks.some(({ ok }) => ok) && !isInitialised(location);
    return [...(isIdle ? [idle("Claude Code")] : hooks), ...own];
  }
  const hasHooks = own.length > 0 && client.parts(location.repo).some(({ name }) => name === "hooks");
  return hasHooks && !isInitialised(location) ? [idle(`${client.title}'s`)] : own;
}

const idle = (whose: string): Check => ({
  ok: false,
  text: `${whose} hooks do nothing in this clone yet. Run \`orch init\`.`,
});
