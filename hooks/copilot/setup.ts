import path from "node:path";
import type { Repo } from "../../core/git/locate.ts";
import { hooksPart } from "../agent/install/hooks-part.ts";
import { instructionsPart } from "../agent/install/instructions-part.ts";
import { hookLine, hookWords } from "../agent/install/program.ts";
import { jsonTable, serverPart, usualEntry } from "../agent/install/server-part.ts";
import type { Program, Setup } from "../agent/install/setup.ts";
import { WATCHED_TOOLS } from "./adapter.ts";
import { copilotHome, HOOKS } from "./places.ts";

const EVENTS = [
  "sessionStart",
  "userPromptSubmitted",
  "preToolUse",
  "postToolUse",
  "preCompact",
  "subagentStart",
  "agentStop",
];
const TIMEOUT_SECONDS = 20;
const BLANK_HOOKS = `{\n  "version": 1\n}\n`;

export const copilotSetup: Setup = {
  name: "copilot",
  title: "Copilot",
  parts(repo) {
    const folder = repo ? path.join(repo.root, ".github") : copilotHome();
    return [
      {
        ...hooksPart({
          file: path.join(folder, HOOKS),
          dialect: "plain",
          isFlat: true,
          hooks: (program) => hooks(program, repo),
        }),
        blank: BLANK_HOOKS,
      },
      {
        ...serverPart({
          // It reads .mcp.json too, but that one belongs to the install for Claude Code.
          file: path.join(folder, repo ? "mcp.json" : "mcp-config.json"),
          // The client is stricter with a repo's file than with the user's, and passes over it without a word.
          table: jsonTable("mcpServers", repo ? "plain" : "comments and trailing commas"),
          entry: (words, variables) => ({ type: "local", ...usualEntry(words, variables) }),
        }),
        failsOnByteOrderMark: repo !== undefined,
      },
      instructionsPart("copilot", path.join(folder, "copilot-instructions.md")),
    ];
  },
  trust: (repo) => [
    ...(repo
      ? ["Copilot will ask whether you trust this folder, and uses the hooks and the server only if you do."]
      : []),
    "orch cannot see Copilot's content exclusions, which come from GitHub. List those files under `exclude` in its config.",
  ],
};

function hooks(program: Program, repo: Repo | undefined) {
  const entries = EVENTS.map((event) => {
    const command = hookLine(program, [...hookWords("copilot", repo), event]);
    const entry = { type: "command", command, timeoutSec: TIMEOUT_SECONDS };
    return [event, { matcher: event === "preToolUse" ? WATCHED_TOOLS : undefined, entry }];
  });
  return Object.fromEntries(entries);
}
