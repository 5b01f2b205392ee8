import type { AgentClient } from "../../core/api/agent.ts";
import { safeId } from "../agent/json.ts";

/** What plugins are told of Claude Code. */
export const claudeClient: AgentClient = {
  name: "claude",
  clearCommand: "/clear",
  callingSession: () => safeId(process.env.CLAUDE_CODE_SESSION_ID),
  // Our hooks are registered without a shell, so the client is their parent.
  processId: () => process.ppid,
  launcher: async () => (await import("./launcher.ts")).launcher,
};
