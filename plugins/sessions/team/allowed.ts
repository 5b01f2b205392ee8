// What a seat may run without asking: all that its brief and its walk demand.
import { partsOf, under } from "../../../engine/ecosystems/index.ts";
import type { Seat } from "../store/team-records.ts";
import { isLeader, type Team } from "./team.ts";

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

const FOR_USER = /^team (?:start|stop|resume|replan|clean)$/;
const FOR_PARENTS = /^team (?:spawn|cancel|reopen|answer|escalate|questions)$/;
const FOR_LEADERS = /^team summary$/;
const FOR_WALKERS = /^step /;

/** Our commands as a seat's tools. Each that it is shown costs context, and invites a call that would be refused. */
export function toolsFor(team: Team, seat: Seat): { shown: string[] | undefined; hidden: string[] } {
  const { tools, otherTools = [] } = team.run.settings;
  const isHidden = (name: string) =>
    FOR_USER.test(name) ||
    (FOR_PARENTS.test(name) && seat.role === "implementer") ||
    (FOR_LEADERS.test(name) && !isLeader(seat)) ||
    (FOR_WALKERS.test(name) && !team.ownsTask(seat));
  return {
    shown: tools?.filter((name) => !isHidden(name)),
    hidden: [...otherTools, ...(tools ?? []).filter(isHidden)],
  };
}
