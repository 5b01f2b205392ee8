// The part of `orch init` that sets up agents.
import { createInterface } from "node:readline/promises";
import { isUserError, messageOf } from "../../core/errors.ts";
import type { Repo } from "../../core/git/locate.ts";
import type { Location } from "../../core/location.ts";
import type { Setup } from "../../hooks/agent/install/setup.ts";
import { faultsAmong } from "../../hooks/agent/install/status.ts";
import { CLIENTS, checkAgent, installedParts, signsOf } from "../../hooks/clients.ts";
import { installCommand } from "../commands/agents.ts";
import { print } from "../terminal.ts";

export interface Agent {
  name: string;
  title: string;
  /** Its files in the repo. */
  signs: string[];
  isSetUp: boolean;
  /** What keeps an earlier install from working. */
  faults?: string[];
  /** What its installer said, if this run called it. */
  report?: string;
  hasFailed?: boolean;
}

const NAMES = CLIENTS.map(({ name }) => name);

/** `npm install` lends its terminal to a `prepare` script, where nobody expects a question. */
export function canAsk(): boolean {
  const isScript = (process.env.npm_lifecycle_event ?? "npx") !== "npx";
  return process.stdin.isTTY && process.stdout.isTTY && !process.env.CI && !isScript;
}

/** Sets up the agents that were named, or else those that the user picks. Returns them, and all that show signs. */
export async function setUpAgents(
  location: Location,
  repo: Repo,
  named: readonly string[],
  mayAsk: boolean,
): Promise<Agent[]> {
  const agents = CLIENTS.map((client) => ({ client, agent: agentOf(client, repo) }));
  const chosen = named.length > 0 || !mayAsk ? named : await choose(agents.map(({ agent }) => agent));
  for (const { client, agent } of agents) {
    if (chosen.includes(client.name)) Object.assign(agent, await setUp(client));
    else if (agent.isSetUp) agent.faults = faultsAmong(checkAgent(client, location));
  }
  return agents.map(({ agent }) => agent).filter(({ signs, isSetUp, report }) => signs.length > 0 || isSetUp || report);
}

export function describeAgents(agents: Agent[]): string[] {
  if (agents.length === 0) return [`To set up an agent, run \`orch install NAME\`: ${NAMES.join(", ")}.`];
  return agents.map(({ name, title, signs, isSetUp, report, faults = [] }) => {
    const details = report ?? faults.map((fault) => `!! ${fault}`).join("\n");
    if (details) return `${title}:\n${details.replace(/^/gm, "  ")}`;
    return isSetUp
      ? `${title} is set up.`
      : `Found ${signs.join(", ")}. To set up ${title}, run \`orch install ${name}\`.`;
  });
}

function agentOf(client: Setup, repo: Repo): Agent {
  // The first part is the one that does most, and that a teammate is least likely to have committed.
  const isSetUp = installedParts(client, repo).some((name) => name === client.parts(repo)[0]?.name);
  return { name: client.name, title: client.title, signs: signsOf(client, repo.root), isSetUp };
}

/** One agent's broken settings should not keep the others from being set up. */
async function setUp(client: Setup): Promise<Partial<Agent>> {
  const command = installCommand(client);
  const args = { global: false };
  try {
    return { isSetUp: true, report: command.format(await command.run(args, false), args) };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { hasFailed: true, report: `!! ${messageOf(error)}` };
  }
}

async function choose(agents: Agent[]): Promise<string[]> {
  const found = agents.filter(({ signs, isSetUp }) => signs.length > 0 && !isSetUp);
  if (found.length === 0 && agents.some(({ isSetUp }) => isSetUp)) return [];
  for (const { title, signs } of found) print(`This repo shows signs of ${title}: ${signs.join(", ")}.`);
  const offered = found.map(({ name }) => name);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.setPrompt(`Set up which agents? Any of ${NAMES.join(", ")}, or none [${offered.join(" ") || "none"}]: `);
  terminal.prompt();
  try {
    for await (const line of terminal) {
      const words = line.toLowerCase().match(/[^\s,]+/g) ?? [];
      if (/^(?:y|yes|)$/.test(words.join(" "))) return offered;
      if (/^(?:n|no|none)$/.test(words.join(" "))) return [];
      const unknown = words.find((word) => !NAMES.includes(word));
      if (unknown === undefined) return words;
      print(`orch knows no agent "${unknown}".`);
      terminal.prompt();
    }
    // Ctrl+C and Ctrl+D end the input, and leave the cursor on the question's line.
    print("");
    return [];
  } finally {
    terminal.close();
  }
}
