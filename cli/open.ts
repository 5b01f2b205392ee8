import type { ConfigPolicy } from "../core/config/read.ts";
import type { Location } from "../core/location.ts";
import { Workspace } from "../core/workspace.ts";
import { claudeClient } from "../hooks/claude/client.ts";
import { catalog } from "../presets/catalog.ts";
import { progress, warn } from "./terminal.ts";

export function openWorkspace(location: Location, policy: ConfigPolicy = "run"): Promise<Workspace> {
  return Workspace.open(location, { catalog, policy, client: claudeClient, warn, progress: progress() });
}
