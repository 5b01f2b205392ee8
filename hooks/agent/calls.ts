// Pieces of tool calls that several clients write alike.
import path from "node:path";
import type { ToolCall } from "../../core/api/agent.ts";
import { asObject, asText, type JsonObject } from "./json.ts";

type Lines = { lines?: [first: number, last: number] };

/** Clients read this many lines unless they are told otherwise. */
const DEFAULT_LIMIT = 2000;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** For a read that gives its first line and a count. */
export function linesRead({ offset, limit }: JsonObject): Lines {
  const first = Math.max(1, Number(offset) || 1);
  return offset || limit ? { lines: [first, first + (Number(limit) || DEFAULT_LIMIT) - 1] } : {};
}

/** For a read that gives its first line and its last. A last line below 1 means the end of the file. */
export function linesBetween(first: unknown, last: unknown): Lines {
  const limit = Number(last) > 0 ? Number(last) - (Number(first) || 1) + 1 : undefined;
  return linesRead({ offset: first, limit });
}

/** A call of `apply_patch`, the tool that OpenAI's models edit with in any client. */
export function patchCall(patch: unknown): ToolCall {
  const paths = [...(asText(patch) ?? "").matchAll(PATCHED_FILE)].map(([, file = ""]) => file.trim());
  return paths[0] ? { kind: "edit", path: paths[0], paths } : { kind: "other", name: "apply_patch" };
}

/** The client does not say which shell runs the command. On Windows, PowerShell is its default. */
export function shellCall(command: string): ToolCall {
  return process.platform === "win32" ? { kind: "shell", command, shell: "powershell" } : { kind: "shell", command };
}

/** Where a shell command runs, if its call can name a folder. */
export function workingFolder(cwd: unknown, named: unknown): string {
  return path.resolve(asText(cwd) ?? ".", asText(named) ?? ".");
}

/** Every string in a result. Clients differ in where they put the output, and the rest is short. */
export function outputOf({ kind }: ToolCall, result: unknown): string | undefined {
  const textsIn = (value: unknown): string[] =>
    typeof value === "string" ? [value] : Object.values(asObject(value)).flatMap(textsIn);
  return result !== undefined && (kind === "shell" || kind === "search") ? textsIn(result).join("\n") : undefined;
}
