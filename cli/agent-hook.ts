// What an agent's client runs. It starts before every tool call, so it loads little, and it always exits with 0.
import fs from "node:fs";
import type { Adapter, HookScope } from "../hooks/agent/adapter.ts";
import { hookDeadline } from "../hooks/agent/deadline.ts";
import { parseObject } from "../hooks/agent/json.ts";
import { runAgentHook } from "../hooks/agent/run.ts";
import { claudeAdapter } from "../hooks/claude/adapter.ts";
import { catalog } from "../presets/catalog.ts";
import { exitSoon, logToStderr, print, readInput } from "./terminal.ts";

const ADAPTERS: Record<string, () => Promise<Adapter>> = {
  claude: async () => claudeAdapter,
  codex: async () => (await import("../hooks/codex/adapter.ts")).codexAdapter,
  gemini: async () => (await import("../hooks/gemini/adapter.ts")).geminiAdapter,
  opencode: async () => (await import("../hooks/opencode/adapter.ts")).opencodeAdapter,
  copilot: async () => (await import("../hooks/copilot/adapter.ts")).copilotAdapter,
  cursor: async () => (await import("../hooks/cursor/adapter.ts")).cursorAdapter,
};

const deadline = hookDeadline();

/** The words are `hook CLIENT SCOPE EVENT`, or just the event from the script that Claude Code's settings name. */
async function main(words: string[]): Promise<void> {
  logToStderr();
  const [, client = "", scope, event] = words[0] === "hook" ? words : ["hook", "claude", "repo", ...words];
  const adapter = Object.hasOwn(ADAPTERS, client) ? await ADAPTERS[client]?.() : undefined;
  if (!adapter) throw new Error(`there are no hooks for "${client}". Upgrade orchestration-kit.`);
  const payload = parseObject(await readInput());
  if (adapter.isDoubled?.(scope as HookScope, payload)) return;
  const send = (reply: object) => print(JSON.stringify(reply));
  await runAgentHook(adapter, payload, { catalog, registeredAs: event, deadline, send });
}

main(process.argv.slice(2))
  .catch((error) => fs.writeSync(2, `orch: ${error}\n`))
  .finally(() => {
    deadline.cancel();
    exitSoon();
  });
