import { UserError } from "../../core/errors.ts";
import type { Repo } from "../../core/git/locate.ts";
import { isInitialised, locate } from "../../core/location.ts";

/** Where an install goes. Without a repo, that is the user's own settings. */
export function scopeOf(isGlobal = false): { repo: Repo | undefined; needsInit: boolean } {
  if (isGlobal) return { repo: undefined, needsInit: true };
  const location = locate(process.cwd());
  if (!location.repo)
    throw new UserError(`${location.root} is not in a git repo.`, "Run this in one, or add --global.");
  return { repo: location.repo, needsInit: !isInitialised(location) };
}
