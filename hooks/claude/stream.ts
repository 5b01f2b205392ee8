// Reads what a headless session prints: one JSON row per line, with its errors in between.
import type { Activity, TokenUse, TurnReport } from "../../core/api/agent.ts";
import { asObject, asText, type JsonObject, parseObject } from "../agent/json.ts";
import { toDenial } from "./denials.ts";
import { linesFromEnd, tokensIn } from "./transcript.ts";

/** Too many requests, and overloaded. */
const BUSY = [429, 529];
const LIMIT =
  /rate.?limit|usage limit|hit your .*limit|(?<!context )limit reached|overloaded|API Error\W+(?:429|529)\b/i;
/** A refusal by a hook, such as the gate, is listed with the denials, but is nothing to ask the user about. */
const FROM_HOOK = /^PreToolUse:\S+ hook/;
/** How the client words a server's error or a broken connection, where it gives no status. */
const OUTAGE =
  /API Error\W+(?:5\d\d\b|.*(?:connect|time[d ]*out|socket|network|terminated|fetch failed|server error|\bE[A-Z_]{6,}))|^(?:Request timed out|Unable to connect|Connection error)/i;
/** A bad key, no payment, and no right to use the API. */
const UNAUTHORISED = [401, 402, 403];
/** An empty balance has the status of any bad request, and a missing login has none. */
const ACCOUNT = /credit balance is too low|invalid api key|not logged in|run \/login|oauth token (?:has|revoked)/i;
/** What each kind of token costs, in plain input tokens. Prices differ between models far more than these ratios do. */
const WEIGHTS = { input_tokens: 1, cache_creation_input_tokens: 1.25, cache_read_input_tokens: 0.1, output_tokens: 5 };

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

const isRetrying = (row: JsonObject) => row.subtype === "api_retry";
const isServerFault = (status: unknown) => Number(status) >= 500 || Number(status) === 408;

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
  let lastRetry: JsonObject | undefined;
  for (const row of rowsOf(file)) {
    if (isRetrying(row)) lastRetry ??= row;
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
  // A client that died while it waited to retry has the cause in its last attempt.
  const status = result ? result.api_error_status : isRateLimited ? (lastRetry?.error_status ?? 503) : undefined;
  const isLimit = BUSY.includes(Number(status)) || LIMIT.test(message);
  const isAccountRefused = !isLimit && (UNAUTHORISED.includes(Number(status)) || ACCOUNT.test(message));
  const isOutage = isAccountRefused || (!isLimit && (status ? isServerFault(status) : OUTAGE.test(message)));
  const ending = endingOf(result, isLimit || isOutage);
  const denied = results.reverse().flatMap((each) => listOf(each.permission_denials));
  return {
    ending,
    isOutage: isOutage && ending === "rate-limited",
    isAccountRefused: isAccountRefused && ending === "rate-limited",
    usage: progress(file).usage,
    replied: contextTokens !== undefined || ending === "done",
    text: message || undefined,
    sessionCostUsd: Number(result?.total_cost_usd) || undefined,
    contextTokens,
    retryAt,
    denials: denied.filter(({ tool_use_id }) => !refusedByHook.has(tool_use_id)).map(toDenial),
  };
}

const listOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.map(asObject) : []);

function endingOf(result: JsonObject | undefined, mustWait: boolean): TurnReport["ending"] {
  if (result?.subtype === "error_max_budget_usd") return "out-of-budget";
  // An API error has the subtype "success" too.
  if (result && !result.is_error) return "done";
  if (mustWait) return "rate-limited";
  return result && "failed";
}

export function progress(file: string): { activity?: Activity; usage?: TokenUse } {
  let activity: Activity | undefined;
  let model: string | undefined;
  let weight = 0;
  // Each block of a reply is a row, and repeats the usage of the whole reply.
  const counted = new Set<unknown>();
  for (const row of rowsOf(file)) {
    activity ??= activitiesIn(row).at(-1);
    const message = asObject(row.message);
    if (row.type !== "assistant" || counted.has(message.id ?? row)) continue;
    counted.add(message.id ?? row);
    if (sizeOf(row) > 0) model ??= asText(message.model);
    for (const [kind, factor] of Object.entries(WEIGHTS))
      weight += factor * (Number(asObject(message.usage)[kind]) || 0);
  }
  return { activity, usage: weight > 0 ? { model: model ?? "", weight } : undefined };
}

export const activities = (line: string): Activity[] => activitiesIn(parseObject(line));

function activitiesIn(row: JsonObject): Activity[] {
  if (isRetrying(row)) return [{ kind: "error", text: `the API failed (${row.error_status ?? "no reply"}), retrying` }];
  return listOf(asObject(row.message).content).flatMap((block): Activity[] => {
    if (block.is_error) return [{ kind: "error", text: asText(block.content) ?? "the call failed" }];
    if (row.type !== "assistant") return [];
    if (block.type === "tool_use") return [{ kind: "does", text: describeCall(block) }];
    const text = asText(block.text)?.trim();
    return text ? [{ kind: "says", text }] : [];
  });
}

function describeCall({ name, input }: JsonObject): string {
  const given = asObject(input);
  const subject = given.command ?? given.file_path ?? given.pattern ?? given.description ?? Object.values(given)[0];
  const tool = String(name).replace(/^mcp__.+?__/, "");
  return typeof subject === "string" ? `${tool}: ${subject}` : tool;
}
