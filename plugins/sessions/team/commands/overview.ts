// The state of a run as data. A seat's state is worked out from the records and the processes, so it cannot go stale.
import type { TokenUse } from "orchestration-kit";
import { isAlive } from "../../common/process.ts";
import type { Seat } from "../../store/team-records.ts";
import { hasOutdatedLoop } from "../host/build.ts";
import type { World } from "../loop/world.ts";
import { questionView } from "../questions.ts";
import { isClosed, type Team, USER } from "../team.ts";

export type Overview = ReturnType<typeof overviewOf>;
export type SeatView = Overview["seats"][number];

/** A middling price for a plain input token, until a turn of the same model has ended and shown the real one. */
const USUAL_USD_PER_TOKEN = 3e-6;

export function overviewOf(team: Team, world: World) {
  const { state, plan, budgetUsd, spentUsd, startedAt, loop, levels, pausedUntil, branch, outage } = team.refresh();
  const seats = team.seats();
  const unspawned = levels === 3 ? [] : plan.tasks.map(({ name }) => name).filter((name) => !team.find(name));
  return {
    branch,
    run: {
      state,
      plan: plan.file,
      budgetUsd,
      spentUsd,
      startedAt,
      pausedUntil,
      outage,
      isLoopAlive: isAlive(loop),
      isLoopOutdated: hasOutdatedLoop(team.run),
      unspawned,
    },
    seats: seats.map((seat) => {
      const { address, parent, role, generation, contextTokens, costUsd, branch, report, folder } = seat;
      const walk = team.walkOf(seat);
      const step = walk && walk.state !== "done" ? walk.step : null;
      const [state, detail = null] = stateOf(team, world, seat);
      const place = { role, worker: workerName(team, seat), branch, worktree: branch && folder, report };
      const above = parent === USER ? null : parent;
      const [turn] = team.openTurns({ seat: address });
      const { activity, usage } = turn ? world.runnerOf(seat).progress(turn) : {};
      const now = {
        activity: activity ? withinFolder(seat, activity.text) : null,
        turnCostUsd: usage ? estimateCost(team, usage) : null,
      };
      return { address, parent: above, generation, state, step, contextTokens, costUsd, detail, ...now, ...place };
    }),
    parked: team.questions({ state: "parked" }).map(questionView),
    mail: team.mail({ state: "unread", to: USER }).map(({ from, text, sentAt }) => ({ from, text, sentAt })),
  };
}

/** For a closed seat, the worker on which it last was. */
function workerName(team: Team, seat: Seat): string | null {
  if (!team.isRemote(seat)) return null;
  const id = isClosed(seat)
    ? team.store.turns.last({ run: seat.run, seat: seat.address })?.worker
    : team.placementOf(seat)?.worker;
  return id ? team.store.workers.reload({ id }).name : null;
}

/** Calls name files by their full paths, which would fill the line before they say anything. */
export const withinFolder = ({ folder }: Seat, text: string): string =>
  folder ? text.replaceAll(`${folder}/`, "") : text;

/** The client gives a cost only when a turn ends, and tokens as it goes. */
function estimateCost({ store }: Team, { model, weight }: TokenUse): number {
  const known = store.turns.last({ model, outcome: "done" });
  return weight * (known?.weight && known.costUsd ? known.costUsd / known.weight : USUAL_USD_PER_TOKEN);
}

function stateOf(team: Team, world: World, seat: Seat): [state: string, detail?: string] {
  const { address, state } = seat;
  const question = seat.approval && team.questions({ name: seat.approval.question, state: "parked" })[0];
  if (state === "merging" && question) return ["blocked", `${question.name} with ${question.holder}`];
  if (state !== "open")
    return [
      state,
      state === "failed" ? (seat.report ? `gave up: ${seat.report}` : (seat.lastWords ?? undefined)) : undefined,
    ];
  const [turn] = team.openTurns({ seat: address });
  if (turn && world.runnerOf(seat).isRunning(turn))
    return [turn.isAttended ? "in-chat" : turn.isRateLimited ? "rate-limited" : "working"];
  if (team.run.state !== "running") return [team.run.state];
  // With a loop, a turn's process is missing only for the moment between its end and the next tick.
  if (turn) return isAlive(team.run.loop) ? ["working"] : ["unknown", "its session ended while the loop was down"];

  const needs = team.unmetNeeds(seat);
  if (needs.length > 0) return ["waiting", `for ${needs.join(", ")}`];
  if (seat.notBefore > team.now())
    return ["restarting", `after ${seat.failures} ${seat.failures > 1 ? "faults" : "fault"}`];
  const isDue = !seat.isResumable || team.mail({ state: "unread", to: address }).length > 0;
  const { pausedUntil, outage } = team.accountOf(seat);
  if (isDue && pausedUntil > team.now()) return [outage ? "paused" : "rate-limited"];
  if (isDue && team.isRemote(seat) && !team.workerOf(seat)) return ["queued", "for a worker: orch team worker"];
  if (isDue) return seat.branch && !seat.folder ? ["queued", "its worktree is being set up"] : ["queued"];
  const asked = team.awaitedBy(address);
  if (asked.length > 0) return ["blocked", asked.map(({ name, holder }) => `${name} with ${holder}`).join(", ")];
  if (seat.awaits.length > 0) return ["waiting", `for ${seat.awaits.join(", ")}`];
  return [team.walkOf(seat)?.state === "stuck" ? "stuck" : "idle"];
}
