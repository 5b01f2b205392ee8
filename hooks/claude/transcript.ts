// Hooks are not told how full the context is, but the transcript's last reply says.
import fs from "node:fs";
import path from "node:path";
import type { ContextSize } from "../../core/api/agent.ts";
import { attempt } from "../../core/files.ts";
import { asObject, asText, type JsonObject, parseObject, safeId } from "../agent/json.ts";
import { compactsAt } from "./compaction.ts";

const FIRST_READ = 64 * 1024;
/** Tool results follow the last reply, and one that holds images can take megabytes. */
const LAST_READ = 64 * 1024 * 1024;
const NEWLINE = 10;
const COUNTS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

export function contextSize(payload: JsonObject): ContextSize | undefined {
  const file = asText(payload.transcript_path);
  const subagent = safeId(payload.agent_id);
  if (!file) return undefined;
  const own = subagent ? path.join(file.replace(/\.jsonl$/, ""), "subagents", `agent-${subagent}.jsonl`) : file;
  const tokens = attempt(() => lastSize(own, subagent !== undefined));
  return tokens === undefined ? undefined : { tokens, compactsAt: compactsAt(payload) };
}

export function tokensIn(usage: unknown): number {
  return COUNTS.reduce((sum, name) => sum + (Number(asObject(usage)[name]) || 0), 0);
}

function lastSize(file: string, isSubagent: boolean): number | undefined {
  for (const line of linesFromEnd(file)) {
    if (!line.includes('"usage"') && !line.includes('"compact_boundary"')) continue;
    const row = parseObject(line.toString());
    if (row.isSidechain === true && !isSubagent) continue;
    // The replies before a compaction describe a context that is gone.
    if (row.subtype === "compact_boundary") return Number(asObject(row.compactMetadata).postTokens) || undefined;
    // The client writes its own errors as replies that used nothing.
    const tokens = row.type === "assistant" ? tokensIn(asObject(row.message).usage) : 0;
    if (tokens > 0) return tokens;
  }
  return undefined;
}

/** Reads no further back than the caller asks. */
export function* linesFromEnd(file: string, lastRead = LAST_READ): Generator<Buffer> {
  const descriptor = fs.openSync(file, "r");
  try {
    let end = fs.fstatSync(descriptor).size;
    for (let length = FIRST_READ; end > 0 && length <= lastRead; length *= 4) {
      const start = Math.max(0, end - length);
      const bytes = Buffer.allocUnsafe(end - start);
      let rest = bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
      for (let at = rest.lastIndexOf(NEWLINE); at >= 0; at = rest.lastIndexOf(NEWLINE)) {
        yield rest.subarray(at + 1);
        rest = rest.subarray(0, at);
      }
      if (start === 0) return yield rest;
      end = start + rest.length;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}
