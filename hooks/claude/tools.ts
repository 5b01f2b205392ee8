// Claude Code's tools, as the calls that plugins see.
import type { ToolCall } from "../../core/api/agent.ts";
import { linesRead } from "../agent/calls.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { OUR_SERVER, otherCall } from "../agent/mcp-tools.ts";

/** The tools whose calls the gate has a use for. */
export const WATCHED_TOOLS = `^(Read|Glob|Grep|Bash|PowerShell|Agent|Task|Edit|MultiEdit|Write|mcp__${OUR_SERVER}__.*)$`;

export function toolCall(payload: JsonObject): ToolCall {
  const name = asText(payload.tool_name) ?? "";
  const input = asObject(payload.tool_input);
  const [file, path, pattern, command] = [input.file_path, input.path, input.pattern, input.command].map(asText);
  if (name === "Read" && file) return { kind: "read", path: file, ...linesRead(input) };
  if (["Edit", "MultiEdit", "Write"].includes(name) && file) return { kind: "edit", path: file, paths: [file] };
  if (name === "Glob" && pattern) return { kind: "glob", pattern, path };
  if (name === "Grep" && typeof input.pattern === "string") {
    return {
      kind: "search",
      pattern: input.pattern,
      path,
      glob: asText(input.glob),
      fileType: asText(input.type),
      ignoresCase: input["-i"] === true || undefined,
    };
  }
  if (name === "Bash" && command) return { kind: "shell", command };
  if (name === "PowerShell" && command) return { kind: "shell", command, shell: "powershell" };
  if (["Agent", "Task"].includes(name) && input.subagent_type === "Explore") return { kind: "explore" };
  return otherCall(name, input);
}

/** The prompt of the subagent that a call starts. */
export function delegatedTask(payload: JsonObject): string | undefined {
  return ["Agent", "Task"].includes(asText(payload.tool_name) ?? "")
    ? asText(asObject(payload.tool_input).prompt)
    : undefined;
}
