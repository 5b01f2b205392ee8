// Reads what Claude Code sends to a hook. Other clients run these hooks too, so no field is taken for granted.
import type { StartEvent, ToolCall } from "../../core/api/agent.ts";

export type Payload = Record<string, unknown>;

export const text = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const record = (value: unknown): Payload =>
  typeof value === "object" && value !== null ? (value as Payload) : {};

export function parsePayload(input: string): Payload {
  try {
    return record(JSON.parse(input));
  } catch {
    return {};
  }
}

/** Ids become file names. */
export const safeId = (value: unknown): string | undefined =>
  text(value)
    ?.replace(/[^\w-]/g, "_")
    .slice(0, 100);

/** Notifications and messages from other sessions fire the prompt hook too, and only their prefix tells. */
export const isFromMachine = (prompt: string): boolean =>
  /^\s*<(?:task-notification|cross-session-message)\b/.test(prompt);

const START_REASONS = ["startup", "resume", "clear", "compact", "fork"] as const;

export function startReason(payload: Payload): StartEvent["reason"] {
  if (payload.hook_event_name === "SubagentStart") return "subagent";
  return START_REASONS.find((reason) => reason === payload.source) ?? "resume";
}

/** The tools whose calls the gate has a use for. */
export const WATCHED_TOOLS = "^(Read|Glob|Grep|Bash|Agent|Task|Edit|MultiEdit|Write|mcp__.*orch.*)$";

export function toolCall(payload: Payload): ToolCall {
  const name = text(payload.tool_name) ?? "";
  const input = record(payload.tool_input);
  const [file, path, pattern, command] = [input.file_path, input.path, input.pattern, input.command].map(text);
  if (name === "Read" && file) return { kind: "read", path: file };
  if (["Edit", "MultiEdit", "Write"].includes(name) && file) return { kind: "edit", path: file };
  if (name === "Glob" && pattern) return { kind: "glob", pattern, path };
  if (name === "Grep" && typeof input.pattern === "string") {
    return { kind: "search", pattern: input.pattern, path, glob: text(input.glob), fileType: text(input.type) };
  }
  if (name === "Bash" && command) return { kind: "shell", command };
  if (["Agent", "Task"].includes(name) && input.subagent_type === "Explore") return { kind: "explore" };
  const tool = /^mcp__[\w-]*orch[\w-]*?__(\w+)$/.exec(name)?.[1];
  return tool ? { kind: "command", name: tool.replace("_", " "), args: input } : { kind: "other", name };
}
