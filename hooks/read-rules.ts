// Whose rules on reading hold for an answer: those of the client that will get it.
import path from "node:path";
import { ancestors } from "../core/git/locate.ts";
import type { ReadRules } from "../core/workspace.ts";
import type { RuleReader } from "./agent/read-rules.ts";

interface RuledClient {
  /** The client sets one of these for the commands that its agent runs. */
  variables: string[];
  load(): Promise<{ readRules: RuleReader }>;
}

/** Copilot is not here: its content exclusions come from a server, and no file holds them. */
const CLIENTS: Record<string, RuledClient> = {
  claude: { variables: ["CLAUDECODE"], load: () => import("./claude/read-rules.ts") },
  codex: { variables: ["CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_CI"], load: () => import("./codex/read-rules.ts") },
  gemini: { variables: ["GEMINI_CLI"], load: () => import("./gemini/read-rules.ts") },
  opencode: { variables: ["OPENCODE"], load: () => import("./opencode/read-rules.ts") },
  cursor: { variables: ["CURSOR_AGENT"], load: () => import("./cursor/read-rules.ts") },
};

/** The clients that this process runs under. There are several where one agent has started another. */
export const callingClients = (): string[] =>
  Object.keys(CLIENTS).filter((name) => CLIENTS[name]?.variables.some((variable) => process.env[variable]));

/** The clients that an MCP client may be, by the name that it gives. One that we do not know gets the rules of all. */
export function clientsCalled(given = ""): string[] {
  const named = Object.keys(CLIENTS).filter((name) => given.toLowerCase().includes(name));
  return named.length > 0 ? [...new Set([...named, ...callingClients()])] : Object.keys(CLIENTS);
}

/**
 * @param known The folders that the session is known to have been in. Any between one of them and the root may be
 * where it started, which is where clients look for their rules.
 */
export function readRulesOf(clients: readonly string[], root: string, known: (string | undefined)[]): ReadRules {
  return async (paths) => {
    const folders = [...known, process.env.CLAUDE_PROJECT_DIR].flatMap((folder) =>
      folder ? [...ancestors(folder)].filter((one, at) => at === 0 || one.startsWith(root)).reverse() : [],
    );
    const readers = await Promise.all(clients.flatMap((name) => CLIENTS[name]?.load() ?? []));
    const rules = (
      await Promise.all(readers.map(({ readRules }) => readRules([...new Set([root, ...folders])])))
    ).flat();
    return rules.length > 0 ? paths.filter((file) => rules.some((denies) => denies(path.join(root, file)))) : [];
  };
}
