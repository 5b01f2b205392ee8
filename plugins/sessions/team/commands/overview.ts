// The state of a run as data. A seat's state is worked out from the records and the processes, so it cannot go stale.
import { isAlive } from "../../common/process.ts";
import type { Question, Seat } from "../../store/team-records.ts";
import { type Team, USER } from "../team.ts";

export type Overview = ReturnType<typeof overviewOf>;
export type SeatView = Overview["seats"][number];

export function overviewOf(team: Team) {
  const { state, plan, budgetUsd, spentUsd, startedAt, loop, levels, pausedUntil } = team.refresh();
  const seats = team.seats();
  const unspawned = levels === 3 ? [] : plan.tasks.map(({ name }) => name).filter((name) => !team.find(name));
  return {
    run: { state, plan: plan.file, budgetUsd, spentUsd, startedAt, pausedUntil, isLoopAlive: isAlive(loop), unspawned },
    seats: seats.map((seat) => {
      const { address, parent, role, generation, contextTokens, costUsd, branch, report, folder } = seat;
      const walk = team.walkOf(seat);
      const step = walk && walk.state !== "done" ? walk.step : null;
      const [state, detail = null] = stateOf(team, seat);
      const place = { role, branch, worktree: branch && folder, report };
      const above = parent === USER ? null : parent;
      return { address, parent: above, generation, state, step, contextTokens, costUsd, detail, ...place };
    }),
    parked: team.questions({ state: "parked" }).map(questionView),
    mail: team.mail({ state: "unread", to: USER }).map(({ from, text, sentAt }) => ({ from, text, sentAt })),
  };
}

export const questionView = ({ name, text, from, holder, state, answer, answeredBy }: Question) => ({
  ...{ id: name, text, from, holder, state },
  ...(answer !== null && { answer, answeredBy }),
});

function stateOf(team: Team, seat: Seat): [state: string, detail?: string] {
  const { address, state } = seat;
  if (state !== "open") return [state, state === "failed" ? (seat.lastWords ?? undefined) : undefined];
  const [turn] = team.openTurns({ seat: address });
  if (turn && isAlive(turn.process))
    return [turn.isAttended ? "in-chat" : turn.isRateLimited ? "rate-limited" : "working"];
  if (team.run.state !== "running") return [team.run.state];
  // With a loop, a turn's process is missing only for the moment between its end and the next tick.
  if (turn) return isAlive(team.run.loop) ? ["working"] : ["unknown", "its session ended while the loop was down"];

  const needs = team.unmetNeeds(seat);
  if (needs.length > 0) return ["waiting", `for ${needs.join(", ")}`];
  if (seat.notBefore > team.now())
    return ["restarting", `after ${seat.failures} ${seat.failures > 1 ? "faults" : "fault"}`];
  const isDue = !seat.isResumable || team.mail({ state: "unread", to: address }).length > 0;
  if (isDue) return [team.run.pausedUntil > team.now() ? "rate-limited" : "queued"];
  const asked = team.unanswered().filter(({ from }) => from === address);
  if (asked.length > 0) return ["blocked", asked.map(({ name, holder }) => `${name} with ${holder}`).join(", ")];
  return [team.walkOf(seat)?.state === "stuck" ? "stuck" : "idle"];
}
