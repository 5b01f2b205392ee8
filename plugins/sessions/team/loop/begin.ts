// Begins a turn: the seat's place of work, the record, and what to launch.
import { randomUUID } from "node:crypto";
import { seatScope } from "../../common/caller.ts";
import type { Seat, Turn } from "../../store/team-records.ts";
import { beginWalk } from "../../walks/progress.ts";
import { allowedCommands, toolsFor } from "../allowed.ts";
import { briefFor } from "../briefs.ts";
import { describeMail, offer } from "../mail.ts";
import { openingFor } from "../opening.ts";
import { forRole, isLeader, MINUTE, type Team } from "../team.ts";
import type { Launch, World } from "./world.ts";

/** Longer than a step's command may take, and shorter than the silence after which a session counts as hung. */
const COMMAND_LIMIT_MS = 40 * MINUTE;

/** Gives a task its worktree. It starts from the run's branch, which holds all the tasks that it needs. */
export async function settleIn(team: Team, seat: Seat, world: World): Promise<void> {
  const { base, plan, settings } = team.run;
  const name = isLeader(seat) ? (plan.tasks[0]?.name ?? seat.address) : seat.address;
  const branch = seat.branch ?? (await world.branches.branchOff(name, team.run.branch ?? base));
  // Stored at once, so that a set-up that fails or is cut off goes on in the same place.
  team.store.seats.update(seat, { branch, folder: null });
  const folder = await world.runnerOf(seat).prepare(seat, team.run);
  team.change(() => {
    team.store.seats.update(seat, { folder });
    if (!team.walkOf(seat))
      beginWalk(team.store, seatScope(seat), { ...settings.walk, base: team.run.branch ?? base }, name, team.now());
  });
}

/** Inside a transaction. The store refuses a second open turn for one seat. */
export function beginTurn(
  team: Team,
  seat: Seat,
  terms: Pick<Turn, "allowanceUsd" | "isAttended">,
  worktree?: string,
): Launch {
  const { id: run } = team.run;
  const blank = { process: null, worker: null, idleSince: null, isRateLimited: false, stopReason: null, outcome: null };
  // The client refuses an id that it has seen, even from a session that never got a reply.
  const session = (seat.isResumable && seat.session) || randomUUID();
  const usage = { session, generation: seat.generation, costUsd: 0, model: null, weight: 0 };
  const turn = team.store.turns.add({ run, seat: seat.address, ...terms, ...blank, ...usage, startedAt: team.now() });
  const folder = team.ownsTask(seat) ? seat.folder : isLeader(seat) ? team.run.root : team.seat(seat.parent).folder;
  team.store.seats.update(seat, { session, folder, ...(!seat.isResumable && { sessionCostUsd: 0 }) });

  const opening = seat.isResumable ? "" : openingFor(team, seat, worktree);
  const prompt = [opening, describeMail(offer(team, seat.address))].filter(Boolean).join("\n\n");
  return launchOf(team, seat, turn, prompt);
}

/** A worker builds this from its own copy of the records, which holds its own paths and permissions. */
export function launchOf(team: Team, seat: Seat, turn: Turn, prompt: string): Launch {
  const { id: run, settings } = team.run;
  const threshold = settings.thresholds[seat.role];
  const { command, permissionMode, allowedTools } = settings;
  const model = forRole(settings.model, seat.role);
  const effort = forRole(settings.effort, seat.role);
  const tools = toolsFor(team, seat);
  return {
    turn,
    command,
    prompt,
    tools: tools.shown,
    caller: { run, address: seat.address, generation: seat.generation, threshold },
    request: {
      session: turn.session as string,
      model,
      effort,
      permissionMode,
      allowedTools,
      isResumed: seat.isResumable,
      cwd: seat.folder ?? team.run.root,
      brief: briefFor(team, seat),
      allowedCommands: allowedCommands(team, seat),
      hiddenTools: tools.hidden,
      readable: [team.run.plan.file],
      commandLimitMs: COMMAND_LIMIT_MS,
      forbiddenCommands: ["git push"],
      grants: [...team.run.grants, ...seat.grants],
      handsOverAt: threshold,
      longCache: isLeader(seat),
      budgetUsd: turn.isAttended ? undefined : turn.allowanceUsd,
    },
  };
}
