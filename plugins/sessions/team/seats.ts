// The life of a seat: spawned, then finished, given up or cancelled.

import { UserError } from "orchestration-kit";
import { required } from "../common/text.ts";
import type { Store } from "../store/store.ts";
import type { Role, Run, Seat } from "../store/team-records.ts";
import { caveatsOf } from "../walks/view.ts";
import { forwardUnread, post } from "./mail.ts";
import { RESERVED, slug } from "./plan/names.ts";
import { passUpAll, withdrawAll } from "./questions.ts";
import { COORDINATOR, hasGivenUp, isClosed, isLeader, SUPERVISOR, Team, USER } from "./team.ts";
import { tellWaiters } from "./waiting.ts";

type NewRun = Pick<Run, "root" | "base" | "branch" | "plan" | "levels" | "budgetUsd" | "settings" | "origin">;

export function createTeam(store: Store, given: NewRun, now = Date.now): Team {
  const blank = { spentUsd: 0, loop: null, pausedUntil: 0, pauses: 0, startedAt: now() };
  const unset = {
    tip: given.base,
    earlierTests: null,
    pullRequest: null,
    merger: null,
    outage: null,
    grants: [],
    prefixes: [],
  };
  const team = new Team(store, store.runs.add({ ...given, ...blank, ...unset, state: "running" }), now);
  addSeat(team, { address: COORDINATOR, parent: USER, role: "coordinator", brief: "", needs: [] });
  addSeat(team, { address: SUPERVISOR, parent: COORDINATOR, role: "supervisor", brief: "", needs: [] });
  team.log(USER, "start", given.plan.file);
  return team;
}

/** The user's seats go under the supervisor, which has to know of all the work. */
export function spawn(team: Team, by: string, given: { name: string; brief?: string; after?: string[] }): Seat {
  const parent = team.seat(by === USER ? SUPERVISOR : by);
  if (parent.role === "implementer")
    throw new UserError("an implementer cannot spawn.", "Do the work, or ask your parent to divide it.");
  if (isClosed(parent))
    throw new UserError(
      `${parent.address} is ${parent.state}.`,
      "Add the task to the plan, and run `orch team replan`.",
    );
  const name = slug(given.name);
  const planned = team.run.plan.tasks.find((each) => each.name === name);
  if (!planned && (name !== given.name.toLowerCase() || !name || RESERVED.includes(name))) {
    const remedy = `Use up to 48 letters, digits and dashes, and none of: ${RESERVED.join(", ")}.`;
    throw new UserError(`"${given.name}" cannot name a seat.`, remedy);
  }
  const role: Role = isLeader(parent) && !team.ownsTask(parent) ? "orchestrator" : "implementer";
  const address = role === "implementer" ? `${parent.address}/${name}` : name;
  const taken = team.find(address);
  if (taken) {
    const remedy = isClosed(taken)
      ? `For other work, choose another name. To send it back: orch team reopen ${address} TEXT`
      : `Reach it with: orch team send ${address}`;
    throw new UserError(`${address} was already spawned, and is ${taken.state}.`, remedy);
  }

  const task = role === "orchestrator" ? planned : undefined;
  const brief = task ? [task.text, given.brief].filter(Boolean).join("\n\n") : required(given.brief, "the brief");
  const after = given.after ?? [];
  if (task && after.some((other) => !task.needs.includes(other)))
    throw new UserError(`the plan says what ${name} waits for.`, "Leave out --after.");
  const needs = task?.needs ?? after.map((other) => sibling(team, parent, role, other));
  const seat = addSeat(team, { address, parent: parent.address, role, brief, needs });
  team.log(by, "spawn", address);
  if (by === USER) post(team, by, parent.address, `I have spawned ${address} under you: ${brief}`);
  return seat;
}

function sibling(team: Team, parent: Seat, role: Role, name: string): string {
  const peers = team.seats({ role, ...(role === "implementer" && { parent: parent.address }) });
  const found = peers.find(({ address }) => address === name || address === `${parent.address}/${name}`);
  if (found) return found.address;
  const known = peers.map(({ address }) => address).join(", ");
  throw new UserError(`there is no "${name}" to wait for.`, `Spawn it first. So far there are: ${known || "none"}.`);
}

/**
 * A task is not finished by its word: it waits for the loop to merge it.
 * @param facts What git says of its work. The parent gets that and the state of the walk, whatever the seat claims.
 */
export function finish(team: Team, by: string, text: string, facts: string[] = [], hasFailed = false): Seat {
  if (by === USER) throw new UserError("only a seat can finish.", "To end the run, use `orch team stop`.");
  const seat = team.seat(by);
  const busy = team.active({ parent: by }).map(({ address }) => address);
  if (busy.length > 0) {
    const remedy = "End your turn and wait for their reports, or use `orch team cancel ADDRESS`.";
    throw new UserError(`seats under you have not finished: ${busy.join(", ")}.`, remedy);
  }
  const walk = team.walkOf(seat);
  const left = seat.role === "supervisor" && !team.ownsTask(seat) ? team.run.plan.tasks : [];
  const undone = left.filter(({ name }) => team.find(name)?.state !== "finished").map(({ name }) => name);
  const report = [
    required(text, "the report"),
    ...(walk ? caveatsOf(walk) : []),
    ...facts,
    ...(walk && walk.state !== "done" ? [`Its walk was left ${walk.state} at ${walk.step}.`] : []),
    ...(undone.length > 0 ? [`These tasks of the plan were not finished: ${undone.join(", ")}.`] : []),
  ].join("\n");
  if (hasFailed || walk?.state === "stuck") return giveUp(team, seat, report);
  // A loop of the first release, which may still be running, would never take the merge up.
  if (!seat.branch || !team.run.branch) return complete(team, seat, report);
  team.log(by, "submit", seat.branch);
  return team.store.seats.update(seat, { state: "merging", report, approval: null, activeAt: team.now() });
}

export function complete(team: Team, seat: Seat, report: string): Seat {
  const { address, branch, parent } = seat;
  const place =
    branch && team.run.branch ? `, and is merged into ${team.run.branch}` : branch && `, on branch ${branch}`;
  close(team, seat, "finished", report);
  team.log(address, "finish", report);
  post(team, address, parent, `${address} has finished${place ?? ""}: ${report}`);
  return seat;
}

/** Its work stays on its own branch, and the seats that need it keep waiting. */
export function giveUp(team: Team, seat: Seat, report: string): Seat {
  const { address, parent } = seat;
  close(team, seat, "failed", report);
  team.log(address, "give-up", report);
  const waiting = team.active().filter(({ needs }) => needs.includes(address));
  const news = [
    `${address} has given up: ${report}`,
    ...(waiting.length > 0 ? [`These keep waiting for it: ${waiting.map((each) => each.address).join(", ")}.`] : []),
    `To send it back to work: orch team reopen ${address} TEXT`,
  ].join("\n");
  post(team, address, parent, news);
  if (seat.role !== "implementer") team.notify("failed", news);
  return seat;
}

/** Closes a seat and those under it. Their branches and worktrees stay. */
export function cancel(team: Team, by: string, address: string): Seat[] {
  const seat = team.seat(address);
  if (isLeader(seat) || !team.above(address).includes(by))
    throw new UserError(`${address} is not yours to cancel.`, "Name a task or an implementer below you.");
  if (isClosed(seat) && !hasGivenUp(seat))
    throw new UserError(`${address} is already ${seat.state}.`, "Nothing more is needed.");
  const seats = [seat, ...team.seats({ parent: address }).filter((child) => !isClosed(child))];
  for (const each of seats) close(team, each, "cancelled", `Cancelled by ${by}.`);
  team.log(by, "cancel", address);
  if (by !== seat.parent) post(team, by, seat.parent, `I have cancelled ${address}.`);
  return seats;
}

function close(team: Team, seat: Seat, state: "finished" | "failed" | "cancelled", report: string): void {
  team.store.seats.update(seat, { state, report, awaits: [], activeAt: team.now() });
  withdrawAll(team, seat.address);
  tellWaiters(team, seat);
  passUpAll(team, seat.address);
  forwardUnread(team, seat.address);
}

function addSeat(team: Team, given: Pick<Seat, "address" | "parent" | "role" | "brief" | "needs">): Seat {
  const unknown = { session: null, folder: null, branch: null, heldBy: null, contextTokens: null, approval: null };
  const counts = { costUsd: 0, sessionCostUsd: 0, failures: 0, failedMerges: 0, notBefore: 0, nudges: 0 };
  return team.store.seats.add({
    ...{ ...given, ...unknown, ...counts, run: team.run.id, activeAt: team.now(), checkedAt: team.now() },
    ...{
      state: "open",
      generation: 1,
      isResumable: false,
      grants: [],
      awaits: [],
      droppedTests: [],
      lastWords: null,
      report: null,
    },
  });
}
