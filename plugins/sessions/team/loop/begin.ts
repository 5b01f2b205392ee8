// Begins a turn: the seat's place of work, the record, and what to launch.
import { randomUUID } from "node:crypto";
import { seatScope } from "../../common/caller.ts";
import type { Seat, Turn } from "../../store/team-records.ts";
import { beginWalk } from "../../walker/progress.ts";
import { briefFor } from "../briefs.ts";
import { describeMail, offer, post } from "../mail.ts";
import { openingFor } from "../opening.ts";
import { isLeader, ORCH, type Team } from "../team.ts";
import type { Launch, Worktrees } from "./world.ts";

const OWN_COMMANDS = ["orch team", "orch step", "orch handoff", "orch notes", "orch status"];
const READING = ["git status", "git diff", "git log", "git show"];
const COMMITTING = ["git add", "git commit", "git merge", "git mv", "git rm"];

/** Gives a seat its folder, if it has none yet. A task builds on the branches of those that it needs. */
export async function settleIn(team: Team, seat: Seat, worktrees: Worktrees): Promise<void> {
  if (seat.folder) return;
  if (!team.ownsTask(seat)) {
    team.store.seats.update(seat, { folder: isLeader(seat) ? team.run.root : team.seat(seat.parent).folder });
    return;
  }
  const { base, plan, settings } = team.run;
  const from = seat.needs.flatMap((address) => team.seat(address).branch ?? []);
  const name = isLeader(seat) ? (plan.tasks[0]?.name ?? seat.address) : seat.address;
  const { unmerged, ...place } = await worktrees.create(name, from.length > 0 ? from : [base]);
  team.change(() => {
    team.store.seats.update(seat, place);
    beginWalk(team.store, seatScope(seat), settings.walk, name, team.now());
    if (unmerged.length === 0) return;
    post(team, ORCH, seat.address, `First merge ${unmerged.join(" and ")}, which did not merge cleanly by itself.`);
  });
}

/** Inside a transaction. The store refuses a second open turn for one seat. */
export function beginTurn(
  team: Team,
  seat: Seat,
  terms: Pick<Turn, "allowanceUsd" | "isAttended">,
  worktree?: string,
): Launch {
  const { id: run, settings } = team.run;
  const blank = { process: null, idleSince: null, isRateLimited: false, stopReason: null, outcome: null };
  const turn = team.store.turns.add({ run, seat: seat.address, ...terms, ...blank, startedAt: team.now() });
  // The client refuses an id that it has seen, even from a session that never got a reply.
  const session = (seat.isResumable && seat.session) || randomUUID();
  team.store.seats.update(seat, { session, ...(!seat.isResumable && { sessionCostUsd: 0 }) });

  const opening = seat.isResumable ? "" : openingFor(team, seat, worktree);
  const prompt = [opening, describeMail(offer(team, seat.address))].filter(Boolean).join("\n\n");
  const threshold = settings.thresholds[seat.role];
  const writesCode = !isLeader(seat) || team.ownsTask(seat);
  const tests = writesCode && settings.walk.testCommand ? [settings.walk.testCommand] : [];
  const { command, model, effort, permissionMode, allowedTools, queries } = settings;
  return {
    turn,
    command,
    prompt,
    caller: { run, address: seat.address, generation: seat.generation, threshold },
    request: {
      ...{ session, model, effort, permissionMode, allowedTools },
      isResumed: seat.isResumable,
      cwd: seat.folder ?? team.run.root,
      brief: briefFor(team, seat),
      allowedCommands: [...OWN_COMMANDS, ...queries, ...READING, ...(writesCode ? COMMITTING : []), ...tests],
      forbiddenCommands: ["git push"],
      grants: seat.grants,
      handsOverAt: threshold,
      longCache: isLeader(seat),
      budgetUsd: terms.isAttended ? undefined : terms.allowanceUsd,
    },
  };
}
