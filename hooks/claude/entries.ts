// Our entries in Claude Code's settings.
import { nodeCommand, wordsOf } from "../agent/command-line.ts";
import type { Hook } from "../agent/install/hooks-part.ts";
import { personalProgram } from "../agent/install/program.ts";
import type { Program } from "../agent/install/setup.ts";
import { WATCHED_TOOLS } from "./tools.ts";

const SCRIPT = "claude-hook.cjs";

/** Timeouts are in seconds. A call that searches a map waits for it to be brought up to date. */
const EVENTS: Record<string, { matcher?: string; timeout: number }> = {
  SessionStart: { timeout: 15 },
  SubagentStart: { timeout: 10 },
  UserPromptSubmit: { timeout: 20 },
  PreToolUse: { matcher: WATCHED_TOOLS, timeout: 20 },
  PostToolUse: { matcher: "*", timeout: 10 },
  PostToolUseFailure: { matcher: "Bash|PowerShell", timeout: 10 },
  Stop: { timeout: 10 },
};

export const hookProgram = (): Program => personalProgram(SCRIPT);

/**
 * Each command is a whole line: Copilot and Cursor load these settings too and ignore `args`, so they would run a bare
 * `node`, and Copilot denies a tool call whose hook fails.
 */
export function ourHooks(program = hookProgram()): Record<string, Hook> {
  // The shell gives way to Node where it can, so that the hook's parent process is the client.
  const exec = process.platform === "win32" ? "" : "exec ";
  const hooks = Object.entries(EVENTS).map(([event, { matcher, timeout }]) => {
    return [event, { matcher, entry: { type: "command", command: exec + nodeCommand(program, event), timeout } }];
  });
  return Object.fromEntries(hooks);
}

export function ourStatusLine(program = personalProgram()) {
  return { type: "command", command: nodeCommand(program, "statusline") };
}

export const programOfHook = (command: unknown) => programRunning(SCRIPT, command);

export const programOfStatusLine = (command: unknown) =>
  String(command).endsWith(" statusline") ? programRunning("orch.cjs", command) : undefined;

/** Node and the script, if the command runs that script of any copy of this package. */
function programRunning(name: string, command: unknown): Program | undefined {
  const [node = "", script = "", ...rest] = wordsOf(String(command));
  // With more words it is a line of the user's own, such as one that pipes our output on.
  return rest.length <= 1 && script.replaceAll("\\", "/").endsWith(`/dist/bin/${name}`) ? [node, script] : undefined;
}
