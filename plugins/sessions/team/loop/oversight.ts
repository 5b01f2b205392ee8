// Notices what no seat would report: idleness, and work that is stuck or off plan. It costs a turn only when due.

import { oneLine } from "../../common/text.ts";
import type { Seat } from "../../store/team-records.ts";
import { post, remind } from "../mail.ts";
import { passUpAll } from "../questions.ts";
import { dollars, hasGivenUp, isClosed, isLeader, MINUTE, ORCH, type Team, USER } from "../team.ts";
import { isWaiting } from "../waiting.ts";

const PATIENCE_MS = 5 * MINUTE;
const MAX_LINES = 12;
export const CHECK_IN = "Check-in.";

export function checkIn(team: Team, seat: Seat): void {
  if (!isLeader(seat) || team.now() - seat.checkedAt < team.run.settings.checkEveryMinutes * MINUTE) return;
  team.change(() => {
    team.store.seats.update(seat, { checkedAt: team.now() });
    remind(team, seat.address, CHECK_IN, digest(team));
    team.log(ORCH, "check-in", seat.address);
    if (seat.role === "coordinator") reportStandstill(team);
  });
}

/** Tells the user once, if the leaders have had a check-in since the last work and nothing has come of it. */
function reportStandstill(team: Team): void {
  const { id, startedAt, pauses, settings } = team.run;
  // A parked question has already called the user, and a pause ends by itself.
  if (pauses > 0 || team.questions({ state: "parked" }).length > 0) return;
  const workers = team.seats().filter((seat) => team.writesCode(seat));
  if (team.active().some((seat) => team.writesCode(seat) && isMoving(team, seat))) return;
  const loggedAt = (kind: string) => team.store.log.last({ run: id, kind })?.at ?? 0;
  const since = Math.max(startedAt, loggedAt("resume"), loggedAt("answer"), ...workers.map(({ activeAt }) => activeAt));
  if (team.now() - since <= settings.checkEveryMinutes * MINUTE || loggedAt("standstill") >= since) return;
  const subject = "The team has come to a standstill.";
  const advice = "See orch team status, or ask: orch team chat";
  team.log(ORCH, "standstill", "");
  remind(team, USER, subject, advice);
  team.notify("failed", `${subject} ${advice}`);
}

/** Reminds an idle seat once of what it has left undone, and then goes over its head once. */
export function nudge(team: Team, seat: Seat): void {
  if (seat.nudges > 1 || !seat.isResumable || team.now() - seat.activeAt < PATIENCE_MS) return;
  const held = team.questions({ state: "open", holder: seat.address }).map(({ name }) => name);
  if (held.length === 0 && !isAdrift(team, seat)) return;
  team.change(() => {
    const { address, parent, nudges, lastWords } = seat;
    const awaited =
      team.awaitedBy(address).length > 0
        ? "only a permission to wait for, which may take hours"
        : "nothing to wait for";
    team.store.seats.update(seat, { nudges: nudges + 1 });
    if (held.length > 0 && nudges > 0) passUpAll(team, address);
    else if (held.length > 0)
      post(team, ORCH, address, `Still waiting for you to answer or escalate: ${held.join(", ")}`);
    else if (nudges === 0) post(team, ORCH, address, `You are idle, with ${awaited}. Carry on, ask, or finish.`);
    else
      post(team, ORCH, parent, `${address} has stopped without finishing. It said: ${oneLine(lastWords ?? "", 300)}`);
  });
}

/** Nothing is on its way that would wake it. A denied call does not count: the seat may long since have done without. */
function isAdrift(team: Team, seat: Seat): boolean {
  const { address, role } = seat;
  if (isWaiting(team, seat)) return false;
  if (role === "coordinator" || team.active({ parent: address }).length > 0) return false;
  return team.awaitedBy(address).every(({ denial }) => denial);
}

/** It is at work, or about to be. */
function isMoving(team: Team, seat: Seat): boolean {
  if (seat.state === "merging" || team.openTurns({ seat: seat.address }).length > 0) return true;
  const isDue = !seat.isResumable || team.mail({ state: "unread", to: seat.address }).length > 0;
  return isDue && team.unmetNeeds(seat).length === 0;
}

/** No task is at work or about to be, though some are not done. */
function standstillOf(team: Team): string[] {
  const tasks = team.active().filter((seat) => team.writesCode(seat));
  if (tasks.length === 0 || tasks.some((seat) => isMoving(team, seat))) return [];
  const parked = team.questions({ state: "parked" }).map(({ name }) => name);
  return [`no task is at work${parked.length > 0 ? `; the user has ${parked.join(", ")}` : ""}`];
}

function digest(team: Team): string {
  const { plan, spentUsd, budgetUsd, levels } = team.run;
  const tasks = team.seats().filter((seat) => team.ownsTask(seat));
  const unspawned = levels === 3 ? [] : plan.tasks.filter(({ name }) => !team.find(name)).map(({ name }) => name);
  const troubles = [
    ...standstillOf(team),
    ...tasks.filter(hasGivenUp).map(({ address }) => `${address} has given up`),
    ...team.seats().flatMap((seat) => (isClosed(seat) ? [] : troubleOf(team, seat))),
    ...(unspawned.length > 0 ? [`not yet spawned: ${oneLine(unspawned.join(", "), 300)}`] : []),
    ...team.questions({ state: "open" }).map(({ name, holder }) => `${name} waits for ${holder}`),
  ];
  const finished = tasks.filter(({ state }) => state === "finished").length;
  const total = tasks.length + unspawned.length;
  const parked = team.questions({ state: "parked" }).length;
  return [
    `${finished} of ${total} tasks finished, ${parked} questions parked, ${dollars(spentUsd)} of ${dollars(budgetUsd)} spent.`,
    ...troubles.slice(0, MAX_LINES).map((trouble) => `- ${trouble}`),
    ...(troubles.length > MAX_LINES ? [`- and ${troubles.length - MAX_LINES} more: orch team status`] : []),
    troubles.length > 0 ? "Act on what is yours, then end your turn." : "Nothing is stuck or off plan. End your turn.",
  ].join("\n");
}

function troubleOf(team: Team, seat: Seat): string[] {
  const { address, state, role, nudges } = seat;
  const walk = team.walkOf(seat);
  const lost = seat.needs.filter((other) => ["failed", "cancelled"].includes(team.find(other)?.state ?? ""));
  const isOffPlan = role === "orchestrator" && !team.run.plan.tasks.some(({ name }) => name === address);
  return [
    state === "failed" && `${address} has failed`,
    walk?.state === "stuck" && `${address} is stuck at ${walk.step}`,
    state === "open" && nudges > 1 && isAdrift(team, seat) && `${address} is idle, and has not finished`,
    lost.length > 0 && `${address} waits for ${lost.join(" and ")}, which will not finish`,
    isOffPlan && `${address} is not in the plan`,
  ].filter((trouble) => trouble !== false);
}
