import type { ContextSize } from "../../core/api/agent.ts";
import type { Catalog } from "../../core/api/config.ts";
import { usualPolicy } from "../../core/config/configuration.ts";
import { messageOf } from "../../core/errors.ts";
import { Workspace } from "../../core/workspace.ts";
import { consentedLocation } from "../agent/consent.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { claudeClient } from "./client.ts";
import { compactsAt } from "./compaction.ts";
import { contextSize, tokensIn } from "./transcript.ts";

/** The parts of the line. Like a hook, it runs no config in a clone where nobody has run `orch init`. */
export async function statusLine(payload: JsonObject, catalog: Catalog): Promise<string[]> {
  const location = consentedLocation(asText(payload.cwd) ?? process.cwd());
  if (!location) return [];
  const parts: string[] = [];
  try {
    const project = await Workspace.open(location, {
      catalog,
      policy: usualPolicy(location),
      client: claudeClient,
      warn: () => {},
    });
    const show = (part: string) => void parts.push(part);
    const [isFresh] = await Promise.all([
      project.written() && project.isFresh(),
      project.fire("statusLine", { project, contextSize: () => sizeOf(payload), show }),
    ]);
    show(isFresh ? "maps fresh" : "maps stale");
  } catch (error) {
    parts.push(`orch: ${messageOf(error)}`);
  }
  return parts;
}

function sizeOf(payload: JsonObject): ContextSize | undefined {
  const window = asObject(payload.context_window);
  const tokens = tokensIn(window.current_usage) || Number(window.total_input_tokens);
  return tokens ? { tokens, compactsAt: compactsAt(payload) } : contextSize(payload);
}
