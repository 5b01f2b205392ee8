// A run's records, as the page shows them.
import { clip } from "../../common/text.ts";
import type { LogEntry, Seat } from "../../store/team-records.ts";
import { overviewOf, withinFolder } from "../commands/overview.ts";
import { noticeOf } from "../commands/screen.ts";
import type { World } from "../loop/world.ts";
import { rulesOf } from "../permissions.ts";
import { stagesOf } from "../plan/plan.ts";
import { titleOf } from "../summary.ts";
import { COORDINATOR, hasGivenUp, isClosed, isLeader, SUPERVISOR, type Team, USER } from "../team.ts";
import type { RunView, SeatDetail, SeatView, TaskView } from "./protocol.ts";

const MAX_ENTRIES = 200;
const MAX_ACTIVITIES = 100;
const MAX_TEXT = 5000;

export function runView(team: Team, world: World): RunView {
  const overview = overviewOf(team, world);
  const { id, state, branch, pullRequest, budgetUsd, spentUsd, startedAt } = team.run;
  const runs = team.store.runs.all().map((run) => ({ id: run.id, title: titleOf(run) }));
  const log = team.store.log.all({ run: id });
  const newest = (entries: LogEntry[]) =>
    entries
      .slice(-MAX_ENTRIES)
      .reverse()
      .map((entry) => ({ ...entry, text: clip(entry.text, MAX_TEXT) }));
  const live = new Map(overview.seats.map((seat) => [seat.address, seat]));
  const isLatest = runs.at(-1)?.id === id;
  const isGoing = state === "running" && overview.run.isLoopAlive;
  return {
    id,
    title: titleOf(team.run),
    state,
    isLatest,
    notice: (isLatest && noticeOf(overview.run, team.now())[0]) || null,
    canResume: state !== "finished" && (!isGoing || overview.run.isLoopOutdated),
    branch,
    pullRequest: pullRequest && { number: pullRequest.number, url: pullRequest.url },
    budgetUsd,
    spentUsd: overview.seats.reduce((sum, { turnCostUsd }) => sum + (turnCostUsd ?? 0), spentUsd),
    costs: costsOf(team),
    startedAt,
    endedAt: isGoing ? team.now() : (log.at(-1)?.at ?? startedAt),
    runs,
    questions: team.questions({ state: "parked" }).map(({ name, from, others, text, denial }) => ({
      id: name,
      from: [from, ...others].join(", "),
      // The rest of a request's text says how to answer it in a terminal.
      text: denial ? denial.call : text,
      grants: denial && rulesOf(denial),
    })),
    mail: team.mail({ state: "unread", to: USER }).map(({ id, from, text }) => ({ id, from, text })),
    tasks: tasksOf(team),
    seats: treeOf(team, team.seat(COORDINATOR)).map((seat): SeatView => {
      const now = live.get(seat.address);
      return {
        address: seat.address,
        depth: team.above(seat.address).length - 1,
        state: now?.state ?? seat.state,
        step: isClosed(seat) ? null : (now?.step ?? null),
        detail: now?.detail ?? now?.activity ?? null,
        worker: now?.worker ?? null,
        generation: seat.generation,
        contextTokens: seat.contextTokens,
        threshold: team.run.settings.thresholds[seat.role],
        costUsd: seat.costUsd + (now?.turnCostUsd ?? 0),
        hasBranch: seat.branch !== null,
        isClosed: isClosed(seat),
        canCancel: !isLeader(seat) && (!isClosed(seat) || hasGivenUp(seat)),
      };
    }),
    merges: newest(log.filter(({ kind }) => kind === "merge" || kind === "merge-failed")),
    log: newest(log),
  };
}

export function seatDetail(team: Team, world: World, seat: Seat): SeatDetail {
  const [turn] = team.openTurns({ seat: seat.address });
  const lastWords = seat.lastWords ? [{ kind: "says", text: seat.lastWords }] : [];
  const activities = (turn ? world.runnerOf(seat).activities(turn) : lastWords)
    .slice(-MAX_ACTIVITIES)
    .map(({ kind, text }) => ({ kind, text: clip(withinFolder(seat, text), MAX_TEXT) }));
  return { brief: seat.brief || team.run.plan.text, report: seat.report, activities };
}

const treeOf = (team: Team, seat: Seat): Seat[] => [
  seat,
  ...team.seats({ parent: seat.address }).flatMap((child) => treeOf(team, child)),
];

/** The plan's tasks, and those that the supervisor has added. */
function tasksOf(team: Team): TaskView[] {
  const { plan, levels } = team.run;
  if (levels === 3) return [{ name: SUPERVISOR, needs: [], stage: 1 }];
  const added = team
    .seats({ role: "orchestrator" })
    .filter(({ address }) => !plan.tasks.some(({ name }) => name === address))
    .map(({ address, brief, needs }) => ({ name: address, text: brief, needs }));
  const tasks = [...plan.tasks, ...added];
  const stages = stagesOf({ tasks });
  return tasks.map(({ name, needs }) => ({ name, needs, stage: stages.get(name) ?? 1 }));
}

function costsOf({ store, run }: Team): RunView["costs"] {
  let usd = 0;
  return store.turns.all({ run: run.id }).map(({ startedAt, costUsd }) => {
    usd += costUsd;
    return { at: startedAt, usd };
  });
}
