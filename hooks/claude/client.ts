import type { AgentClient } from "../../core/api/agent.ts";
import { safeId } from "../agent/json.ts";

/** What plugins are told of Claude Code. */
export const claudeClient: AgentClient = {
  name: "claude",
  clearCommand: "/clear",
  callingSession: () => safeId(process.env.CLAUDE_CODE_SESSION_ID),
  // The shell that starts one of our hooks replaces itself with it, so the client is the hook's parent.
  processId: () => process.ppid,
  launcher: async () => (await import("./launcher.ts")).launcher,
};
