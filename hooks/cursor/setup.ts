import path from "node:path";
import type { Repo } from "../../core/git/locate.ts";
import { hooksPart } from "../agent/install/hooks-part.ts";
import { instructionsPart } from "../agent/install/instructions-part.ts";
import { hookLine, hookWords } from "../agent/install/program.ts";
import { jsonTable, serverPart } from "../agent/install/server-part.ts";
import type { Program, Setup } from "../agent/install/setup.ts";
import { WATCHED_TOOLS } from "./adapter.ts";
import { cursorFolder, HOOKS } from "./places.ts";

const EVENTS = ["sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "preCompact", "stop"];
const TIMEOUT_SECONDS = 20;
const BLANK_HOOKS = `{\n  "version": 1\n}\n`;
const RULE_HEADER = "---\ndescription: How to find code in this repo\nalwaysApply: true\n---\n";

export const cursorSetup: Setup = {
  name: "cursor",
  title: "Cursor",
  parts(repo) {
    const folder = cursorFolder(repo?.root);
    const ourHooks = hooksPart({
      file: path.join(folder, HOOKS),
      dialect: "comments and trailing commas",
      isFlat: true,
      hooks: (program) => hooks(program, repo),
    });
    const server = serverPart({
      file: path.join(folder, "mcp.json"),
      table: jsonTable("mcpServers", "comments and trailing commas"),
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
      folder: "${workspaceFolder}",
    });
    const parts = [{ ...ourHooks, blank: BLANK_HOOKS }, server];
    // Cursor keeps a user's global rules in no file.
    if (!repo) return parts;
    return [...parts, { ...instructionsPart("cursor", path.join(folder, "rules", "orch.mdc")), blank: RULE_HEADER }];
  },
  trust: () => [
    "Cursor will ask you to approve the orch server, and runs a repo's hooks only in a trusted workspace.",
    "These hooks follow Cursor's documentation, and have never been run with Cursor itself.",
  ],
};

function hooks(program: Program, repo: Repo | undefined) {
  const entries = EVENTS.map((event) => {
    const entry = { command: hookLine(program, [...hookWords("cursor", repo), event]), timeout: TIMEOUT_SECONDS };
    return [event, { matcher: event === "preToolUse" ? WATCHED_TOOLS : undefined, entry }];
  });
  return Object.fromEntries(entries);
}
