// What a seat may run without asking: all that its brief and its walk demand.
import { partsOf, under } from "../../../engine/ecosystems/index.ts";
import type { Seat } from "../store/team-records.ts";
import type { Team } from "./team.ts";

export const OWN_COMMANDS = under("orch", "team, step, handoff, notes, status");
const READING = under(
  "git",
  "status, diff, log, show, blame, grep, ls-files, ls-tree, rev-parse, rev-list, merge-base, branch --list, branch --show-current",
);
/** Not `stash`: all worktrees share one stack, so a seat could pop or drop what the user or another seat put there. */
const COMMITTING = under(
  "git",
  "add, commit, merge, mv, rm, restore, checkout, switch, reset, revert, rebase, cherry-pick, apply",
);

/** The leaders sit in the user's checkout, so they get nothing that would change it. */
export function allowedCommands(team: Team, seat: Seat): string[] {
  const { settings, prefixes } = team.run;
  // The client matches each part of a compound command alone.
  const configured = [settings.walk.testCommand, settings.setup].flatMap((line) => (line ? partsOf(line) : []));
  const forCode = team.writesCode(seat) ? [...COMMITTING, ...(settings.projectCommands ?? []), ...configured] : [];
  return [...new Set([...OWN_COMMANDS, ...settings.queries, ...READING, ...forCode, ...prefixes])].filter(Boolean);
}
