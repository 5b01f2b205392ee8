import type { ContextSize } from "../../core/api/agent.ts";
import type { Catalog } from "../../core/api/config.ts";
import { messageOf } from "../../core/errors.ts";
import { Workspace } from "../../core/workspace.ts";
import { claudeClient } from "./client.ts";
import { compactsAt } from "./compaction.ts";
import { type Payload, record, text } from "./payload.ts";
import { activeLocation } from "./run.ts";
import { contextSize, tokensIn } from "./transcript.ts";

/** The parts of the line. Like a hook, it runs no config in a clone where nobody has run `orch init`. */
export async function statusLine(payload: Payload, catalog: Catalog): Promise<string[]> {
  const location = activeLocation(text(payload.cwd) ?? process.cwd());
  if (!location) return [];
  const parts: string[] = [];
  try {
    const project = await Workspace.open(location, { catalog, policy: "run", client: claudeClient, warn: () => {} });
    const show = (part: string) => void parts.push(part);
    await project.fire("statusLine", { project, contextSize: () => sizeOf(payload), show });
    show(project.written() && (await project.isFresh()) ? "maps fresh" : "maps stale");
  } catch (error) {
    parts.push(`orch: ${messageOf(error)}`);
  }
  return parts;
}

function sizeOf(payload: Payload): ContextSize | undefined {
  const window = record(payload.context_window);
  const tokens = tokensIn(window.current_usage) || Number(window.total_input_tokens);
  return tokens ? { tokens, compactsAt: compactsAt(payload) } : contextSize(payload);
}
