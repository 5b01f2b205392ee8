// Cursor's hook protocol, as its documentation gives it. Its client needs an account, so this has never run under it.
import type { ToolCall } from "../../core/api/agent.ts";
import type { Adapter, HookEvent } from "../agent/adapter.ts";
import { linesRead, shellCall, workingFolder } from "../agent/calls.ts";
import { hookedClient } from "../agent/client.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { yieldsToGlobal } from "../agent/scope.ts";
import { globalHooksFile } from "./places.ts";

export const WATCHED_TOOLS = "^(Read|Grep|Shell|Write|Task)$";

export const cursorAdapter: Adapter = {
  client: hookedClient("cursor", "/clear"),
  maxText: 10_000,
  isMuteOn: (event) => event.name !== "toolResult" && !(event.name === "start" && event.reason === "startup"),
  parse(payload, registeredAs) {
    const event = eventOf(registeredAs, payload);
    const startFolder = asText(asObject(payload.workspace_roots)[0]);
    const cwd = workingFolder(asText(payload.cwd) ?? startFolder, asObject(payload.tool_input).working_directory);
    return event && { event, session: asText(payload.conversation_id), cwd, startFolder };
  },
  reply({ context, refusal, hold }) {
    if (hold) return { followup_message: hold };
    if (refusal) return { permission: "deny", agent_message: refusal };
    return context ? { additional_context: context } : undefined;
  },
  isDoubled: yieldsToGlobal("cursor", globalHooksFile),
};

function eventOf(name: string | undefined, payload: JsonObject): HookEvent | undefined {
  switch (name) {
    case "sessionStart":
      return { name: "start", reason: "startup" };
    // No event follows a compaction, so what is to be said then is worked out now.
    case "preCompact":
      return { name: "start", reason: "compact" };
    case "beforeSubmitPrompt":
      return { name: "prompt", text: asText(payload.prompt), turn: asText(payload.generation_id) };
    case "preToolUse":
      return { name: "toolCall", call: toolCall(payload) };
    case "postToolUse":
      return { name: "toolResult", call: toolCall(payload), result: payload.tool_output };
    case "stop":
      return { name: "stop" };
    default:
      return undefined;
  }
}

function toolCall({ tool_name, tool_input }: JsonObject): ToolCall {
  const name = asText(tool_name) ?? "";
  const input = asObject(tool_input);
  const [path, pattern, command] = [input.file_path ?? input.path, input.pattern, input.command].map(asText);
  if (name === "Read" && path) return { kind: "read", path, ...linesRead(input) };
  if (name === "Write" && path) return { kind: "edit", path, paths: [path] };
  if (name === "Grep" && pattern) return { kind: "search", pattern, path, glob: asText(input.glob) };
  if (name === "Shell" && command) return shellCall(command);
  if (name === "Task" && input.subagent_type === "explore") return { kind: "explore" };
  // The name of an MCP tool lacks its server's, so ours cannot be told from another's.
  return { kind: "other", name };
}
