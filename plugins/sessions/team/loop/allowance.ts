// Whether a seat may take a turn now, and with how much of the budget.
import type { Seat, Turn } from "../../store/team-records.ts";
import { COORDINATOR, isLeader, SUPERVISOR, type Team } from "../team.ts";

const LEADERS = 2;
/** The least that a turn is allowed, as a part of the budget, so that the last of it is not cut into crumbs. */
const SMALLEST_SHARE = 1 / 20;

/** What a turn of this seat may spend, if it may start now. The allowances of all turns fit in what is left. */
export function allowanceFor(team: Team, seat: Seat, turns: Turn[]): number | undefined {
  const { state, pausedUntil, budgetUsd, spentUsd, settings } = team.run;
  if (state !== "running" || seat.state !== "open" || team.now() < Math.max(pausedUntil, seat.notBefore))
    return undefined;
  // The leaders are outside the cap, or long turns on tasks would hold up every answer.
  const working = turns.filter((turn) => turn.seat !== COORDINATOR && turn.seat !== SUPERVISOR).length;
  if (!isLeader(seat) && working >= settings.concurrency) return undefined;
  if (team.unmetNeeds(seat).length > 0) return undefined;
  if (seat.role === "implementer" && !team.seat(seat.parent).folder) return undefined;
  const free = turns.reduce((left, turn) => left - turn.allowanceUsd, budgetUsd - spentUsd);
  const share = free / Math.max(1, settings.concurrency + LEADERS - turns.length);
  return isSpent(free) ? undefined : Math.min(free, Math.max(share, budgetUsd * SMALLEST_SHARE));
}

/** Less than the client can be told to keep to. */
export const isSpent = (leftUsd: number): boolean => leftUsd < 0.0001;
