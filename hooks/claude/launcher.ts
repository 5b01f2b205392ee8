// The command line of a session that we launch.
import type { Launcher, SessionRequest } from "../../core/api/agent.ts";
import { groupOf } from "../agent/install/hooks-part.ts";
import { faultOf } from "../agent/install/program.ts";
import { CLIENT_PERCENTAGE, CLIENT_WINDOW, effectiveSettings, RESERVE, WINDOW_VARIABLE } from "./compaction.ts";
import { pathRule } from "./denials.ts";
import { ourHooks, ourStatusLine } from "./entries.ts";
import { registeredHooks } from "./setup.ts";
import { activities, peek, progress, report } from "./stream.ts";

/** Room above the threshold for a large tool result and the note. */
const HEADROOM = 100_000;
const MAX_WINDOW = 1_000_000;
const WAKE_TIMEOUT_SECONDS = 24 * 60 * 60;
/** Set if the team was started from inside a session. They would make each seat take itself for a part of that one. */
const INHERITED = [
  "CLAUDECODE",
  "CLAUDE_CODE_ENTRYPOINT",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_PROJECT_DIR",
];
/** These would beat `--autocompact`, and make a seat compact before it has handed over. */
const OVERRIDES = [CLIENT_WINDOW, CLIENT_PERCENTAGE];

/** By default the client moves a command to the background after two minutes, and kills it after twelve. */
const TIME_LIMITS = ["BASH_DEFAULT_TIMEOUT_MS", "BASH_MAX_TIMEOUT_MS", "MCP_TOOL_TIMEOUT"];
const SERVER = "orch";
/** A resumed session still shows the model the tools that it began with, whatever `--tools` says, so they are denied too. */
const READ_ONLY = {
  disableAllHooks: true,
  permissions: { deny: ["Bash", "PowerShell", "Edit", "Write", "NotebookEdit", "Agent", `mcp__${SERVER}`] },
};

export const launcher: Launcher = {
  command: "claude",
  prepare,
  peek,
  report,
  progress,
  activities,
};

function prepare(request: SessionRequest) {
  const { attended, tools, commandLimitMs, isReadOnlyFork } = request;
  const window = String(Math.min(MAX_WINDOW, Math.round(request.handsOverAt) + HEADROOM + RESERVE));
  const flags = {
    [request.isResumed ? "--resume" : "--session-id"]: request.session,
    "--append-system-prompt": request.brief,
    "--model": request.model,
    "--effort": request.effort,
    "--permission-mode": isReadOnlyFork ? "dontAsk" : (request.permissionMode ?? "acceptEdits"),
    "--allowedTools": request.allowedTools.join(",") || undefined,
    "--max-budget-usd": request.budgetUsd?.toFixed(4),
    "--autocompact": window,
    "--mcp-config": tools && serverConfig(tools.server),
    "--tools": isReadOnlyFork ? "Read" : undefined,
    "--settings": JSON.stringify(isReadOnlyFork ? READ_ONLY : settingsFor(request)),
  };
  const args = [
    ...(attended ? [] : ["-p", "--output-format", "stream-json", "--verbose"]),
    ...(isReadOnlyFork ? ["--fork-session", "--no-session-persistence", "--strict-mcp-config"] : []),
    ...Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : [flag, value])),
    ...(attended?.prompt ? ["--", attended.prompt] : []),
  ];
  return {
    args,
    env: {
      ...Object.fromEntries([...INHERITED, ...OVERRIDES].map((name) => [name, undefined])),
      [WINDOW_VARIABLE]: window,
      ...(commandLimitMs && Object.fromEntries(TIME_LIMITS.map((name) => [name, String(commandLimitMs)]))),
    },
  };
}

const serverConfig = ([command, ...args]: string[]) =>
  JSON.stringify({ mcpServers: { [SERVER]: { command, args, alwaysLoad: true } } });

/** The client does not show the model a tool that such a rule denies. */
const toolRule = (command: string) => `mcp__${SERVER}__${command.replace(" ", "_")}`;

/** The client merges these with the user's, and runs a hook that is in both only once. */
function settingsFor(request: SessionRequest) {
  const { allowedCommands, forbiddenCommands, grants, readable = [], tools, longCache, attended, cwd } = request;
  const rules = (command: string) => [`Bash(${command}:*)`, `PowerShell(${command}:*)`];
  const allow = [
    ...allowedCommands.flatMap(rules),
    ...readable.map((file) => pathRule("Read", file)),
    ...(tools?.commands ?? []).map(toolRule),
    ...grants,
  ];
  const hooks: Record<string, object[]> = {};
  // The client takes two hooks for one only if they are written alike, so a seat's follow those that the user has.
  const registered = registeredHooks(cwd).find(({ program }) => !faultOf(program, undefined));
  for (const [event, hook] of Object.entries(ourHooks(registered?.program))) hooks[event] = [groupOf(hook)];
  if (attended) for (const event of ["SessionStart", "Stop"]) hooks[event]?.push({ hooks: [wakeHook(attended.wake)] });
  const showsStatus = attended && !effectiveSettings(cwd).statusLine;
  return {
    hooks,
    permissions: { allow, deny: [...forbiddenCommands.flatMap(rules), ...(request.hiddenTools ?? []).map(toolRule)] },
    ...(longCache && { promptCacheTtl: "1h" }),
    ...(showsStatus && { statusLine: { ...ourStatusLine(), refreshInterval: 10 } }),
  };
}

/** It runs in the background. If it exits with 2, the client wakes the model with what it wrote to standard error. */
function wakeHook(command: string[]) {
  const args = ["-c", '"$@" >&2 && exit 2; exit 0', "wake", ...command];
  return { type: "command", command: "/bin/sh", args, asyncRewake: true, timeout: WAKE_TIMEOUT_SECONDS };
}
