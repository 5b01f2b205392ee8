import { attempt, isRealFolder } from "../../core/files.ts";
import { isInitialised, type Location, locate } from "../../core/location.ts";

/**
 * The project that holds a folder, if the user has agreed to our running there. Hooks can be installed for every repo,
 * and a config is code: without this, opening an agent in a stranger's repo would run the stranger's code.
 */
export function consentedLocation(folder: string | undefined): Location | undefined {
  const location = folder ? attempt(() => locate(folder)) : undefined;
  if (!location?.repo || !isRealFolder(location.folder)) return undefined;
  // Starting a team is as much consent as `orch init`, though only for the sessions that it launches.
  const isTeamSession = process.env.ORCH_REPO === location.repo.commonDir;
  return isTeamSession || isInitialised(location) ? location : undefined;
}
