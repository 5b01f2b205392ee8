// Reads what a headless session prints: one JSON row per line, with its errors in between.
import type { TurnReport } from "../../core/api/agent.ts";
import { attempt } from "../../core/files.ts";
import { asObject, asText, type JsonObject, parseObject } from "../agent/json.ts";
import { linesFromEnd, tokensIn } from "./transcript.ts";

/** Too many requests, and overloaded. */
const BUSY = [429, 529];
const LIMIT =
  /rate.?limit|usage limit|hit your .*limit|(?<!context )limit reached|overloaded|API Error\W+(?:429|529)\b/i;
/** A refusal by a hook, such as the gate, is listed with the denials, but is nothing to ask the user about. */
const FROM_HOOK = /^PreToolUse:\S+ hook/;
/** The client's deny rule would beat any grant. */
const PUSH = /(?:^|[;&|(])\s*git\s+push\b/m;

/** Newest first. A line that is not JSON comes as `{ noise }`. */
function* rowsOf(file: string): Generator<JsonObject> {
  try {
    for (const bytes of linesFromEnd(file, Infinity)) {
      const line = bytes.toString().trim();
      if (line) yield line.startsWith("{") ? parseObject(line) : { noise: line };
    }
  } catch {
    // The process was stopped before it had a file.
  }
}

const sizeOf = (row: JsonObject) =>
  row.type === "assistant" && !row.parent_tool_use_id ? tokensIn(asObject(row.message).usage) : 0;

const isRetrying = (row: JsonObject) => row.subtype === "api_retry" && BUSY.includes(Number(row.error_status));

export function peek(file: string): { contextTokens?: number; isRateLimited: boolean } {
  let isRateLimited = false;
  for (const row of rowsOf(file)) {
    isRateLimited ||= isRetrying(row);
    if (sizeOf(row) > 0) return { contextTokens: sizeOf(row), isRateLimited };
  }
  return { isRateLimited };
}

export function report(file: string): TurnReport {
  const { contextTokens, isRateLimited } = peek(file);
  const results: JsonObject[] = [];
  const refusedByHook = new Set<unknown>();
  const noise: string[] = [];
  let retryAt: number | undefined;
  for (const row of rowsOf(file)) {
    if (row.type === "result") results.push(row);
    if (typeof row.noise === "string" && noise.length < 5) noise.unshift(row.noise);
    const limit = asObject(row.rate_limit_info);
    if (limit.status === "rejected") retryAt ??= Number(limit.resetsAt) * 1000 || undefined;
    for (const block of row.type === "user" ? listOf(asObject(row.message).content) : []) {
      if (FROM_HOOK.test(asText(block.content) ?? "")) refusedByHook.add(block.tool_use_id);
    }
  }
  const [result] = results;
  const message = asText(result?.result) ?? (Array.isArray(result?.errors) ? result.errors : noise).join("\n");
  const ending = result ? endingOf(result, message) : isRateLimited || LIMIT.test(message) ? "rate-limited" : undefined;
  const denied = results.reverse().flatMap((each) => listOf(each.permission_denials));
  return {
    ending,
    replied: contextTokens !== undefined || ending === "done",
    text: message || undefined,
    sessionCostUsd: Number(result?.total_cost_usd) || undefined,
    contextTokens,
    retryAt,
    denials: denied.filter(({ tool_use_id }) => !refusedByHook.has(tool_use_id)).map(toDenial),
  };
}

const listOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.map(asObject) : []);

function endingOf(result: JsonObject, message: string): TurnReport["ending"] {
  if (result.subtype === "error_max_budget_usd") return "out-of-budget";
  // An API error has the subtype "success" too.
  if (!result.is_error) return "done";
  return BUSY.includes(Number(result.api_error_status)) || LIMIT.test(message) ? "rate-limited" : "failed";
}

/** The grant is as narrow as the client's rules allow. Where it would have to be wider than the call, there is none. */
function toDenial({ tool_name, tool_input }: JsonObject): TurnReport["denials"][number] {
  const [tool, input] = [String(tool_name), asObject(tool_input)];
  const [command, file, url] = [input.command, input.file_path ?? input.notebook_path, input.url].map(asText);
  const call = `${tool}: ${command ?? file ?? url ?? JSON.stringify(input)}`;
  const exact = (name: string, target: string) =>
    target.includes("*") ? undefined : `${name}(${target.replace(/[\\()]/g, "\\$&")})`;
  if (tool === "Bash" || tool === "PowerShell")
    return { call, grant: command && !PUSH.test(command) ? exact(tool, command) : undefined };
  if (file) return { call, grant: exact(tool === "Read" ? tool : "Edit", `/${file}`) };
  if (tool === "WebFetch") return { call, grant: attempt(() => `WebFetch(domain:${new URL(url ?? "").hostname})`) };
  return { call, grant: tool };
}
