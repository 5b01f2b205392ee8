import type { ContextSize } from "../../core/api/agent.ts";
import type { Payload } from "./payload.ts";

export function contextSize(_payload: Payload): ContextSize | undefined {
  return undefined;
}
