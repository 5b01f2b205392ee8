// Codex's hook protocol. Its events and replies are Claude Code's, and its tools are its own.
import type { ToolCall } from "../../core/api/agent.ts";
import type { Adapter, HookEvent } from "../agent/adapter.ts";
import { patchCall, shellCall } from "../agent/calls.ts";
import { hookedClient } from "../agent/client.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { OUR_SERVER, otherCall } from "../agent/mcp-tools.ts";
import { yieldsToGlobal } from "../agent/scope.ts";
import { eventOf as claudeEventOf, reply } from "../claude/adapter.ts";
import { globalHooksFile } from "./places.ts";

/** Codex has no tool that reads or searches: it uses the shell. */
export const WATCHED_TOOLS = `^(Bash|apply_patch|spawn_agent|mcp__${OUR_SERVER}__.*)$`;

export const codexAdapter: Adapter = {
  client: hookedClient("codex", "/new"),
  maxText: 10_000,
  parse(payload) {
    const event = eventOf(payload);
    const [session, subagent, cwd] = [payload.session_id, payload.agent_id, payload.cwd].map(asText);
    // No `contextSize`, which would have the agent asked for a handoff note that its sandbox cannot store.
    return event && { event, session, subagent, cwd, startFolder: process.cwd() };
  },
  reply,
  isDoubled: yieldsToGlobal("codex", globalHooksFile),
};

function eventOf(payload: JsonObject): HookEvent | undefined {
  const event = claudeEventOf(payload);
  if (event?.name === "prompt") return { ...event, turn: asText(payload.turn_id) };
  return event && "call" in event
    ? { name: event.name, call: toolCall(payload), result: payload.tool_response }
    : event;
}

function toolCall(payload: JsonObject): ToolCall {
  const name = asText(payload.tool_name) ?? "";
  const input = asObject(payload.tool_input);
  const command = asText(input.command);
  if (name === "Bash" && command) return shellCall(command);
  if (name === "apply_patch") return patchCall(command);
  if (name === "spawn_agent" && input.agent_type === "explorer") return { kind: "explore" };
  return otherCall(name, input);
}
