import type { ToolCall } from "../../core/api/agent.ts";
import type { JsonObject } from "./json.ts";

/** A regular expression for the names under which a user or a client's plugin registers our MCP server. */
export const OUR_SERVER = "(?:plugin_[\\w-]+_)?(?:orch|orchestration[-_]kit)";

/**
 * A call of a tool that the client's adapter has no other use for: one of our commands, or something else.
 * @param prefix A regular expression for what the client puts before the names of our server's tools.
 */
export function otherCall(name: string, args: JsonObject, prefix = `mcp__${OUR_SERVER}__`): ToolCall {
  const command = new RegExp(`^${prefix}([\\w-]+)$`).exec(name)?.[1]?.replace("_", " ");
  return command ? { kind: "command", name: command, args } : { kind: "other", name };
}
