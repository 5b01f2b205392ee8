import type { ContextSize } from "../../core/api/agent.ts";
import type { Catalog } from "../../core/api/config.ts";
import { usualPolicy } from "../../core/config/configuration.ts";
import { messageOf } from "../../core/errors.ts";
import { plainHead } from "../../core/git/locate.ts";
import type { Location } from "../../core/location.ts";
import { isIntact, loadRecord } from "../../core/pipeline/write/run-record.ts";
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
    await project.fire("statusLine", { project, contextSize: () => sizeOf(payload), show });
    show(`maps ${await stateOfMaps(location)}`);
  } catch (error) {
    parts.push(`orch: ${messageOf(error)}`);
  }
  return parts;
}

/** Edits are not looked for: that takes `git status`, and whatever asks the maps a question brings them up to date first. */
async function stateOfMaps(location: Location): Promise<string> {
  const record = loadRecord(location);
  if (!record || !location.repo || !isIntact(location, record)) return "stale";
  const head =
    plainHead(location.repo) ?? (await import("../../core/git/listings.ts")).resolveCommit(location.root, "HEAD");
  if (record.commit !== head) return "stale";
  return record.uncommitted > 0 ? `at HEAD +${record.uncommitted}` : "at HEAD";
}

function sizeOf(payload: JsonObject): ContextSize | undefined {
  const window = asObject(payload.context_window);
  const tokens = tokensIn(window.current_usage) || Number(window.total_input_tokens);
  return tokens ? { tokens, compactsAt: compactsAt(payload) } : contextSize(payload);
}
