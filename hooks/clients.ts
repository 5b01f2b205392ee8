// The agents that `orch install` knows.
import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../core/git/locate.ts";
import { isInitialised, type Location } from "../core/location.ts";
import { isInstalled } from "./agent/install/files.ts";
import { holdsOnlyInstructions } from "./agent/install/instructions-part.ts";
import type { Setup } from "./agent/install/setup.ts";
import { type Check, checkSetup } from "./agent/install/status.ts";
import { claudeSetup } from "./claude/setup.ts";
import { codexSetup } from "./codex/setup.ts";
import { copilotSetup } from "./copilot/setup.ts";
import { cursorSetup } from "./cursor/setup.ts";
import { geminiSetup } from "./gemini/setup.ts";
import { opencodeSetup } from "./opencode/setup.ts";

/** Each client, with the files that show it in use in a repo. AGENTS.md began with Codex, though others read it too. */
const SIGNS = new Map<Setup, string[]>([
  [claudeSetup, [".claude", "CLAUDE.md"]],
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
  const isIdle = !isInitialised(location) && installedParts(client, location.repo).includes("hooks");
  if (!isIdle) return checkSetup(client, location.repo);
  return [{ ok: false, text: `${client.title}'s hooks do nothing in this clone yet. Run \`orch init\`.` }];
}

/** The names of the parts that a session in this repo gets, from its settings or from the user's. */
export const installedParts = (client: Setup, repo: Repo | undefined) =>
  [repo, undefined].flatMap((scope) => client.parts(scope).filter(isInstalled)).map(({ name }) => name);
