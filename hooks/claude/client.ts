import type { AgentClient } from "../../core/api/agent.ts";

/** What plugins are told of Claude Code. */
export const claudeClient: AgentClient = { name: "claude" };
