import path from "node:path";
import type { Repo } from "../../core/git/locate.ts";
import { instructionsPart } from "../agent/install/instructions-part.ts";
import { ownFilePart } from "../agent/install/own-file-part.ts";
import { hookLine, hookWords, programOfLine } from "../agent/install/program.ts";
import { jsonTable, serverPart, usualEntry } from "../agent/install/server-part.ts";
import type { Program, Setup } from "../agent/install/setup.ts";
import { asObject, parseObject } from "../agent/json.ts";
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

export const copilotSetup: Setup = {
  name: "copilot",
  title: "Copilot",
  parts(repo) {
    const folder = repo ? path.join(repo.root, ".github") : copilotHome();
    return [
      ownFilePart({ file: path.join(folder, HOOKS), content: (program) => hooksFile(program, repo), programIn }),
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
  trust: (repo) =>
    repo ? ["Copilot will ask whether you trust this folder, and uses the hooks and the server only if you do."] : [],
};

function hooksFile(program: Program, repo: Repo | undefined): string {
  const entries = EVENTS.map((event) => {
    const command = hookLine(program, [...hookWords("copilot", repo), event]);
    const matcher = event === "preToolUse" ? WATCHED_TOOLS : undefined;
    return [event, [{ type: "command", matcher, command, timeoutSec: TIMEOUT_SECONDS }]];
  });
  return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(entries) }, null, 2)}\n`;
}

function programIn(text: string): Program | undefined {
  const entries = Object.values(asObject(parseObject(text.trim()).hooks)).flat();
  return entries.map((entry) => programOfLine(asObject(entry).command)).find(Boolean);
}
