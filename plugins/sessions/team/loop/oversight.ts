// Notices what no seat would report: idleness, and work that is stuck or off plan. It costs a turn only when due.
import { oneLine } from "../../common/text.ts";
import type { Seat } from "../../store/team-records.ts";
import { post, remind } from "../mail.ts";
import { passUpAll } from "../questions.ts";
import { dollars, isClosed, isLeader, MINUTE, ORCH, type Team } from "../team.ts";

const PATIENCE_MS = 5 * MINUTE;
const MAX_LINES = 12;
export const CHECK_IN = "Check-in.";

export function checkIn(team: Team, seat: Seat): void {
  if (!isLeader(seat) || team.now() - seat.checkedAt < team.run.settings.checkEveryMinutes * MINUTE) return;
  team.change(() => {
    team.store.seats.update(seat, { checkedAt: team.now() });
    remind(team, seat.address, CHECK_IN, digest(team));
    team.log(ORCH, "check-in", seat.address);
  });
}

/** Reminds an idle seat once of what it has left undone, and then goes over its head once. */
export function nudge(team: Team, seat: Seat): void {
  if (seat.nudges > 1 || !seat.isResumable || team.now() - seat.activeAt < PATIENCE_MS) return;
  const held = team.questions({ state: "open", holder: seat.address }).map(({ name }) => name);
  if (held.length === 0 && !isAdrift(team, seat)) return;
  team.change(() => {
    const { address, parent, nudges, lastWords } = seat;
    team.store.seats.update(seat, { nudges: nudges + 1 });
    if (held.length > 0 && nudges > 0) passUpAll(team, address);
    else if (held.length > 0)
      post(team, ORCH, address, `Still waiting for you to answer or escalate: ${held.join(", ")}`);
    else if (nudges === 0)
      post(team, ORCH, address, "You are idle, with nothing to wait for. Carry on, ask, or finish.");
    else
      post(team, ORCH, parent, `${address} has stopped without finishing. It said: ${oneLine(lastWords ?? "", 300)}`);
  });
}

/** Nothing is on its way that would wake it. */
function isAdrift(team: Team, { run, address, role }: Seat): boolean {
  if (role === "coordinator" || team.store.seats.last({ run, parent: address, state: "open" })) return false;
  return !team.unanswered().some(({ from }) => from === address);
}

function digest(team: Team): string {
  const { plan, spentUsd, budgetUsd, levels } = team.run;
  const tasks = team.seats().filter((seat) => team.ownsTask(seat));
  const unspawned = levels === 3 ? [] : plan.tasks.filter(({ name }) => !team.find(name)).map(({ name }) => name);
  const troubles = [
    ...team.seats().flatMap((seat) => (isClosed(seat) ? [] : troubleOf(team, seat))),
    ...(unspawned.length > 0 ? [`not yet spawned: ${oneLine(unspawned.join(", "), 300)}`] : []),
    ...team.questions({ state: "open" }).map(({ name, holder }) => `${name} waits for ${holder}`),
  ];
  const [finished, total] = [tasks.filter(({ state }) => state === "finished").length, tasks.length + unspawned.length];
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
