import { usualPolicy } from "../core/config/configuration.ts";
import { takeNotice } from "../core/config/notice.ts";
import type { ConfigPolicy } from "../core/config/read.ts";
import type { Location } from "../core/location.ts";
import { Workspace } from "../core/workspace.ts";
import { claudeClient } from "../hooks/claude/client.ts";
import { catalog } from "../presets/catalog.ts";
import { progress, warn } from "./terminal.ts";

/** Warns, the first time, if the config in the working tree is held back. */
export async function openWorkspace(location: Location, policy?: ConfigPolicy): Promise<Workspace> {
  const project = await openQuietly(location, policy);
  const notice = takeNotice(location, project.configuration.settings, "terminal");
  if (notice) warn(notice);
  return project;
}

export function openQuietly(location: Location, policy = usualPolicy(location)): Promise<Workspace> {
  return Workspace.open(location, { catalog, policy, client: claudeClient, warn, progress: progress() });
}
