// Home's record of where each task is, and the orders that follow from it. All of this runs inside a transaction.
import { randomUUID } from "node:crypto";
import { packageVersion } from "orchestration-kit";
import type { Run, Seat, Turn } from "../../../store/team-records.ts";
import type { Placement } from "../../../store/worker-records.ts";
import type { Host } from "../../host/host.ts";
import { turnFile } from "../../host/output.ts";
import { settle } from "../../loop/settle.ts";
import { handOver } from "../../loop/succession.ts";
import { isClosed, ORCH, type Team } from "../../team.ts";
import type { Order } from "../protocol.ts";

export const seatsOf = (team: Team, task: string): Seat[] => [team.seat(task), ...team.seats({ parent: task })];

export const turnsOf = (team: Team, { task }: Placement): Turn[] =>
  seatsOf(team, task).flatMap(({ address }) => team.openTurns({ seat: address }));

export const tipOf = ({ tip, base }: Run): string => tip ?? base;

export function place(team: Team, task: Seat): void {
  replaceSessions(team, seatsOf(team, task.address), "was closed. This is a new worktree, with what it had committed.");
  team.store.placements.add({
    run: task.run,
    task: task.address,
    key: randomUUID(),
    version: packageVersion(),
    state: "queued",
    worker: null,
    tip: null,
    orders: 0,
    reports: 0,
    lastCall: 0,
  });
}

/** Takes a task from its worker, whose word counts for nothing from now on. The loop queues it again if it is due. */
export function takeBack(host: Host, team: Team, placement: Placement, reason: string): void {
  const text = `${reason} Its commits are kept, and what it had not committed is lost.`;
  for (const turn of turnsOf(team, placement))
    settle(team, turn, { ...host.launcher.report(turnFile(host, turn)), ending: undefined, text });
  const unclosed = seatsOf(team, placement.task).filter((seat) => !isClosed(seat));
  replaceSessions(team, unclosed, `was cut off: ${text}`);
  team.store.placements.update(placement, { state: "dropped" });
  team.log(ORCH, "takeover", `${placement.task}: ${reason}`);
}

/** A session can be resumed only on the worker where it began. */
function replaceSessions(team: Team, seats: Seat[], fault: string): void {
  for (const seat of seats.filter(({ isResumable }) => isResumable))
    handOver(team, seat, team.isHandingOver(seat) ? undefined : fault);
}

/**
 * With the order go any new commits of the run's branch, since its prompt or mail may say to merge them.
 * @param has What the worker had before it was sent anything.
 */
export function give({ store, run }: Team, placement: Placement, order: Order, has: string[] = []): void {
  const tip = tipOf(run);
  const known = placement.tip ? [placement.tip] : has;
  const commits = run.branch && placement.tip !== tip ? { branch: run.branch, tip, known } : undefined;
  store.orders.add({ placement: placement.id, number: placement.orders, body: { ...order, commits } });
  store.placements.update(placement, { orders: placement.orders + 1, ...(commits && { tip }) });
}

/** The command that notifies the user often holds a token, and a worker has no use for it. */
export const runForWorker = (run: Run): Run => ({ ...run, settings: { ...run.settings, notify: undefined } });
