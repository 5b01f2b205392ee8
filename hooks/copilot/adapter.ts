// GitHub Copilot CLI's hook protocol, translated to and from the shared agent layer.
import type { ToolCall } from "../../core/api/agent.ts";
import type { Adapter, HookEvent } from "../agent/adapter.ts";
import { linesBetween, patchCall } from "../agent/calls.ts";
import { hookedClient } from "../agent/client.ts";
import { asObject, asText, type JsonObject, parseObject } from "../agent/json.ts";
import { OUR_SERVER, otherCall } from "../agent/mcp-tools.ts";
import { yieldsToGlobal } from "../agent/scope.ts";
import { globalHooksFile } from "./places.ts";

const OUR_TOOLS = `${OUR_SERVER}-`;

export const WATCHED_TOOLS = `^(view|glob|grep|rg|bash|powershell|edit|create|apply_patch|task|${OUR_TOOLS}.*)$`;

export const copilotAdapter: Adapter = {
  client: hookedClient("copilot", "/clear"),
  maxText: 10_000,
  isMuteOn: (event) => event.name === "stop" || (event.name === "start" && event.reason === "compact"),
  parse(payload, registeredAs) {
    const event = eventOf(registeredAs, payload);
    const subagent = asText(payload.agentId);
    // A subagent has a session id of its own. Its end is not the session's.
    const session = asText(payload.parentAgentId) ?? asText(payload.sessionId);
    if (!event || (subagent && event.name === "stop")) return undefined;
    return { event, session, subagent, cwd: asText(payload.cwd), startFolder: process.env.COPILOT_PROJECT_DIR };
  },
  reply({ context, refusal, hold }) {
    if (hold) return { decision: "block", reason: hold };
    if (refusal) return { permissionDecision: "deny", permissionDecisionReason: refusal };
    return context ? { additionalContext: context } : undefined;
  },
  isDoubled: yieldsToGlobal("copilot", globalHooksFile),
};

function eventOf(name: string | undefined, payload: JsonObject): HookEvent | undefined {
  switch (name) {
    case "sessionStart":
      return { name: "start", reason: payload.source === "resume" ? "resume" : "startup" };
    case "subagentStart":
      return { name: "start", reason: "subagent" };
    // No event follows a compaction, so what is to be said then is worked out now.
    case "preCompact":
      return { name: "start", reason: "compact" };
    case "userPromptSubmitted":
      return { name: "prompt", text: asText(payload.prompt) };
    case "preToolUse":
      return { name: "toolCall", call: toolCall(payload) };
    case "postToolUse":
      return { name: "toolResult", call: toolCall(payload), result: payload.toolResult };
    case "agentStop":
      return { name: "stop" };
    default:
      return undefined;
  }
}

function toolCall({ toolName, toolArgs }: JsonObject): ToolCall {
  const name = asText(toolName) ?? "";
  // Earlier versions send the arguments as JSON text.
  const input = typeof toolArgs === "string" ? parseObject(toolArgs) : asObject(toolArgs);
  const [path, pattern, command] = [input.path ?? [input.paths].flat()[0], input.pattern, input.command].map(asText);
  const range = asObject(input.view_range);
  if (name === "view" && path) return { kind: "read", path, ...linesBetween(range[0], range[1]) };
  if (["edit", "create"].includes(name) && path) return { kind: "edit", path, paths: [path] };
  if (name === "apply_patch") return patchCall(input.input ?? toolArgs);
  if (name === "glob" && pattern) return { kind: "glob", pattern, path };
  if (["grep", "rg"].includes(name) && pattern) {
    return { kind: "search", pattern, path, glob: asText(input.glob), fileType: asText(input.type) };
  }
  if (name === "bash" && command) return { kind: "shell", command };
  if (name === "powershell" && command) return { kind: "shell", command, shell: "powershell" };
  if (name === "task" && input.agent_type === "explore") return { kind: "explore" };
  return otherCall(name, input, OUR_TOOLS);
}
