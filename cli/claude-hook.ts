// What Claude Code runs. It starts before every tool call, so it loads little, and it always exits with 0.
import fs from "node:fs";
import { parseObject } from "../hooks/agent/json.ts";
import { runAgentHook } from "../hooks/agent/run.ts";
import { claudeAdapter } from "../hooks/claude/adapter.ts";
import { catalog } from "../presets/catalog.ts";
import { exitSoon, logToStderr, print, readInput } from "./terminal.ts";

async function main(): Promise<void> {
  logToStderr();
  const output = await runAgentHook(claudeAdapter, parseObject(await readInput()), catalog);
  if (output) print(JSON.stringify(output));
}

main()
  .catch((error) => fs.writeSync(2, `orch: ${error}\n`))
  .finally(exitSoon);
