// OpenCode's tools, as the calls that plugins see.
import type { ToolCall } from "../../core/api/agent.ts";
import { linesRead, patchCall, shellCall } from "../agent/calls.ts";
import { asText, type JsonObject } from "../agent/json.ts";
import { OUR_SERVER, otherCall } from "../agent/mcp-tools.ts";

export function toolCall(name: string, input: JsonObject): ToolCall {
  const [file, path, pattern, command] = [input.filePath, input.path, input.pattern, input.command].map(asText);
  if (name === "read" && file) return { kind: "read", path: file, ...linesRead(input) };
  if (["edit", "write"].includes(name) && file) return { kind: "edit", path: file, paths: [file] };
  if (name === "apply_patch") return patchCall(input.patchText);
  if (name === "glob" && pattern) return { kind: "glob", pattern, path };
  if (name === "grep" && pattern) return { kind: "search", pattern, path, glob: asText(input.include) };
  if (name === "bash" && command) return shellCall(command);
  if (name === "task" && input.subagent_type === "explore") return { kind: "explore" };
  return otherCall(name, input, `${OUR_SERVER}_`);
}
