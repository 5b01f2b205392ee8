// Cursor gets no hooks: its client cannot be run without an account, so none could be tested.
import os from "node:os";
import path from "node:path";
import { instructionsPart } from "../agent/install/instructions-part.ts";
import { jsonTable, serverPart } from "../agent/install/server-part.ts";
import type { Setup } from "../agent/install/setup.ts";

const RULE_HEADER = "---\ndescription: How to find code in this repo\nalwaysApply: true\n---\n";

export const cursorSetup: Setup = {
  name: "cursor",
  title: "Cursor",
  parts(repo) {
    const folder = path.join(repo?.root ?? os.homedir(), ".cursor");
    const server = serverPart({
      file: path.join(folder, "mcp.json"),
      table: jsonTable("mcpServers", "comments and trailing commas"),
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
      folder: "${workspaceFolder}",
    });
    // Cursor keeps a user's global rules in no file.
    if (!repo) return [server];
    return [server, { ...instructionsPart("cursor", path.join(folder, "rules", "orch.mdc")), blank: RULE_HEADER }];
  },
  trust: () => ["Cursor will ask you to approve the orch server. Its MCP settings show whether it is on."],
};
