// Gemini CLI's tools, as the calls that plugins see.
import type { ToolCall } from "../../core/api/agent.ts";
import { FOLDER } from "../../core/location.ts";
import { shellQuote } from "../../core/text.ts";
import { linesBetween, shellCall } from "../agent/calls.ts";
import { asText, type JsonObject } from "../agent/json.ts";
import { OUR_SERVER, otherCall } from "../agent/mcp-tools.ts";

const OUR_TOOLS = `mcp_${OUR_SERVER}_`;

export const WATCHED_TOOLS = `^(read_file|read_many_files|glob|grep_search|run_shell_command|replace|write_file|invoke_agent|${OUR_TOOLS}.*)$`;

export function toolCall(name: string, input: JsonObject): ToolCall {
  const [file, path, pattern, command] = [input.file_path, input.dir_path, input.pattern, input.command].map(asText);
  if (name === "read_file" && file)
    return { kind: "read", path: file, ...linesBetween(input.start_line, input.end_line) };
  if (name === "read_many_files") return readOfMany(input.include);
  if (["replace", "write_file"].includes(name) && file) return { kind: "edit", path: file, paths: [file] };
  if (name === "glob" && pattern) return { kind: "glob", pattern, path };
  if (name === "grep_search" && pattern) return search(pattern, path, asText(input.include_pattern));
  if (name === "run_shell_command" && command) return shellCall(command);
  if (name === "invoke_agent" && input.agent_name === "codebase_investigator") return { kind: "explore" };
  return otherCall(name, input, OUR_TOOLS);
}

/** No kind of call reads several files, but the shell's `cat` does. */
function readOfMany(include: unknown): ToolCall {
  const globs = [include].flat().flatMap((glob) => asText(glob) ?? []);
  const words = globs.map((glob) => glob.replace(/[^*?]+/g, (literal) => shellQuote(literal)));
  return { kind: "shell", command: `cat -- ${words.join(" ")}` };
}

/**
 * This tool drops hits in git-ignored files even if it is given their names. A search of a map is therefore reported
 * as one of the whole folder, which the gate does not count, and answers with a command that works.
 */
function search(pattern: string, path: string | undefined, glob: string | undefined): ToolCall {
  if (path?.includes(FOLDER)) return { kind: "search", pattern, path };
  return glob?.includes(FOLDER) ? { kind: "search", pattern, path: FOLDER } : { kind: "search", pattern, path, glob };
}
