// OpenCode's tools, as the calls that plugins see. Where there are two names, the second is that of OpenCode 2.
import type { ToolCall } from "../../core/api/agent.ts";
import { linesRead, patchCall, shellCall } from "../agent/calls.ts";
import { asText, type JsonObject } from "../agent/json.ts";
import { OUR_SERVER, otherCall } from "../agent/mcp-tools.ts";

export function toolCall(name: string, input: JsonObject): ToolCall {
  const path = asText(input.path);
  const file = asText(input.filePath) ?? path;
  const pattern = asText(input.pattern);
  const command = asText(input.command);
  if (name === "read" && file) return { kind: "read", path: file, ...linesRead(input) };
  if (["edit", "write"].includes(name) && file) return { kind: "edit", path: file, paths: [file] };
  if (["apply_patch", "patch"].includes(name)) return patchCall(input.patchText);
  if (name === "glob" && pattern) return { kind: "glob", pattern, path };
  if (name === "grep" && pattern) return { kind: "search", pattern, path, glob: asText(input.include) };
  if (["bash", "shell"].includes(name) && command) return shellCall(command);
  if (["task", "subagent"].includes(name) && (input.subagent_type ?? input.agent) === "explore")
    return { kind: "explore" };
  return otherCall(name, input, `${OUR_SERVER}_`);
}
