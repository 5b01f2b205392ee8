// Where the client compacts. It tells hooks the model's window, but works within a smaller one.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../core/files.ts";
import { asObject, asText, type JsonObject, parseObject } from "../agent/json.ts";
import { globalSettingsFile, LOCAL_SETTINGS } from "./registration.ts";

/** The client compacts this far short of its working window. */
export const RESERVE = 33_000;
/** As observed with a model of 1,000,000. An account with a larger one only hands over sooner than it had to. */
const WORKING_WINDOW = 400_000;
/** Hooks cannot see the client's flags, so a session that we launch is told its window here too. */
export const WINDOW_VARIABLE = "ORCH_COMPACT_WINDOW";

export function compactsAt(payload: JsonObject): number {
  const model = Number(asObject(payload.context_window).context_window_size) || Infinity;
  const launched = Number(process.env[WINDOW_VARIABLE]);
  if (launched) return Math.min(model, launched) - RESERVE;

  const settings = effectiveSettings(process.env.CLAUDE_PROJECT_DIR || asText(payload.cwd) || ".");
  const working = settings.autoCompactEnabled === false ? 1_000_000 : Number(settings.autoCompactWindow);
  return Math.min(model, working || WORKING_WINDOW) - RESERVE;
}

/** The top-level keys of the user's and the project's settings, the later winning. */
export function effectiveSettings(root: string): JsonObject {
  const files = [globalSettingsFile(), path.join(root, ".claude/settings.json"), path.join(root, LOCAL_SETTINGS)];
  const texts = files.filter((file) => fs.existsSync(file)).map((file) => attempt(() => fs.readFileSync(file, "utf8")));
  return Object.assign({}, ...texts.map((json) => parseObject(json ?? "")));
}
