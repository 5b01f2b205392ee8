// Claude Code's hook protocol, translated to and from the shared agent layer.
import type { Adapter, Answer, HookEvent } from "../agent/adapter.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { claudeClient } from "./client.ts";
import { isInSettings } from "./registration.ts";
import { delegatedTask, toolCall } from "./tools.ts";
import { contextSize } from "./transcript.ts";

const START_REASONS = ["startup", "resume", "clear", "compact", "fork"] as const;
/** Notifications and messages from other sessions fire the prompt hook too, and only their prefix tells. */
const FROM_MACHINE = /^\s*<(?:task-notification|cross-session-message)\b/;

export const claudeAdapter: Adapter = {
  client: claudeClient,
  // One character more, and the client hands the model a short preview in its place.
  maxText: 10_000,
  parse(payload) {
    const event = eventOf(payload);
    if (!event || isForeign(payload)) return undefined;
    return {
      event,
      session: asText(payload.session_id),
      subagent: asText(payload.agent_id),
      cwd: asText(payload.cwd),
      startFolder: process.env.CLAUDE_PROJECT_DIR,
      contextSize: () => contextSize(payload),
    };
  },
  reply,
  isDoubled: (scope, payload) => scope === "plugin" && isInSettings(asText(payload.cwd)),
};

/** Copilot and Cursor run the hooks in Claude Code's settings too, and Codex those of its plugins, each with other tools. */
function isForeign(payload: JsonObject): boolean {
  return process.env.COPILOT_PROJECT_DIR !== undefined || "cursor_version" in payload || "turn_id" in payload;
}

export function eventOf(payload: JsonObject): HookEvent | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { name: "start", reason: START_REASONS.find((reason) => reason === payload.source) ?? "resume" };
    case "SubagentStart":
      return { name: "start", reason: "subagent" };
    case "UserPromptSubmit": {
      const prompt = asText(payload.prompt) ?? "";
      return { name: "prompt", text: FROM_MACHINE.test(prompt) ? undefined : prompt, turn: asText(payload.prompt_id) };
    }
    case "PreToolUse":
      return { name: "toolCall", call: toolCall(payload), task: delegatedTask(payload) };
    case "PostToolUse":
      return { name: "toolResult", call: toolCall(payload), result: asShown(payload.tool_response) };
    // A command that ends in an error, as a failing test does, may have searched or edited first.
    case "PostToolUseFailure":
      return payload.is_interrupt ? undefined : { name: "toolResult", call: toolCall(payload), result: payload.error };
    case "Stop":
      return { name: "stop" };
    default:
      return undefined;
  }
}

export function reply(
  { context, forSubagent, refusal, hold, warning }: Answer,
  payload: JsonObject,
): object | undefined {
  if (!context && !forSubagent && !refusal && !hold && !warning) return undefined;
  const hookSpecificOutput = {
    hookEventName: payload.hook_event_name,
    additionalContext: context,
    // The hook for a subagent's start is not told its task, so the text goes with the task itself.
    ...(forSubagent &&
      !refusal && {
        updatedInput: { ...asObject(payload.tool_input), prompt: `${delegatedTask(payload)}\n\n${forSubagent}` },
      }),
    // Never "allow", which would skip the user's permission prompt.
    ...(refusal && { permissionDecision: "deny", permissionDecisionReason: refusal }),
  };
  return {
    ...((context || forSubagent || refusal) && { hookSpecificOutput }),
    ...(hold && { decision: "block", reason: hold }),
    systemMessage: warning,
  };
}

/** The client puts a long output in a file, and shows the model only its start. */
function asShown(response: unknown): unknown {
  const { persistedOutputPath, stdout } = asObject(response);
  return persistedOutputPath ? asText(stdout)?.slice(0, 2000) : response;
}
