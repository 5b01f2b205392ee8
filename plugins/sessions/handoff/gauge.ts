import type { AgentEvent, ToolCall } from "orchestration-kit";
import { callerOf } from "../common/caller.ts";

export interface Level {
  tokens: number;
  threshold: number;
  isNear: boolean;
  isPast: boolean;
}

/** Room for the last tool results and the note itself, before the client would compact. */
const MARGIN = 30_000;
const NEAR = 0.9;

/** How full a session is. `undefined` where that cannot be read. */
export function gauge(event: Pick<AgentEvent, "project" | "contextSize">, configured: number): Level | undefined {
  const size = event.contextSize();
  if (!size) return undefined;
  const { tokens, compactsAt = Infinity } = size;
  const safe = compactsAt - Math.min(MARGIN, compactsAt / 10);
  const threshold = Math.min(callerOf(event.project)?.threshold || configured, safe);
  return { tokens, threshold, isNear: tokens >= threshold * NEAR, isPast: tokens >= threshold };
}

export function isWriting(call: ToolCall): boolean {
  if (call.kind === "command") return call.name === "handoff write";
  return call.kind === "shell" && /\borch\S*\s+handoff\s+write\b/.test(call.command);
}
