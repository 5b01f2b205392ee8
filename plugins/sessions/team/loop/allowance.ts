// Whether a seat may take a turn now, and with how much of the budget.
import type { Seat, Turn } from "../../store/team-records.ts";
import { COORDINATOR, isLeader, SUPERVISOR, type Team } from "../team.ts";

const LEADERS = 2;
/** A turn is allowed at least one such part of the budget, so that the last of it is not cut into crumbs. */
const LEAST_PARTS = 20;

/** What a turn of this seat may spend, if it may start now. The allowances of all turns fit in what is left. */
export function allowanceFor(team: Team, seat: Seat, turns: Turn[]): number | undefined {
  const { state, budgetUsd, spentUsd, settings, origin, plan } = team.run;
  if (state !== "running" || seat.state !== "open") return undefined;
  if (team.now() < Math.max(team.accountOf(seat).pausedUntil, seat.notBefore)) return undefined;
  if (!hasSlot(team, seat, turns) || team.unmetNeeds(seat).length > 0) return undefined;
  if (seat.role === "implementer" && !team.isRemote(seat) && !team.seat(seat.parent).folder) return undefined;
  const free = turns.reduce((left, turn) => left - turn.allowanceUsd, budgetUsd - spentUsd);
  // Workers come and go, so money is kept for every task to be at work at once.
  const sessions = LEADERS + settings.concurrency + (origin ? plan.tasks.length : 0);
  const share = free / Math.max(1, sessions - turns.length);
  return isSpent(free) ? undefined : Math.min(free, Math.max(share, budgetUsd / Math.max(LEAST_PARTS, sessions)));
}

function hasSlot(team: Team, seat: Seat, turns: Turn[]): boolean {
  // The leaders are outside the cap, or long turns on tasks would hold up every answer.
  if (isLeader(seat)) return true;
  if (team.isRemote(seat)) {
    // A task needs no slot to be queued for one.
    const worker = team.workerOf(seat);
    return !worker || turns.filter((turn) => turn.worker === worker.id).length < worker.slots;
  }
  const working = turns.filter((turn) => turn.seat !== COORDINATOR && turn.seat !== SUPERVISOR);
  return working.length < team.run.settings.concurrency;
}

/** Less than the client can be told to keep to. */
export const isSpent = (leftUsd: number): boolean => leftUsd < 0.0001;
