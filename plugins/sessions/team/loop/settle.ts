// Records how a turn ended, and what follows from that.
import type { TurnReport } from "orchestration-kit";
import { clip, oneLine } from "../../common/text.ts";
import type { Account, Seat, Turn } from "../../store/team-records.ts";
import type { Worker } from "../../store/worker-records.ts";
import { forwardUnread, post, remind, settleOffers } from "../mail.ts";
import { askPermission } from "../permissions.ts";
import { askUser, passUpAll } from "../questions.ts";
import { isClosed, isLeader, MINUTE, ORCH, type Team, USER } from "../team.ts";
import { handOver } from "./succession.ts";
import type { World } from "./world.ts";

export const MAX_RESTARTS = 5;
/** A session is worth resuming after an error or two. After more, the fault may be in the session. */
const MAX_RESUMES = 2;
const FIRST_RESTART_MS = 2000;
const FIRST_PAUSE_MS = 15_000;
const LONGEST_PAUSE_MS = 30 * MINUTE;
/** A request that fails costs nothing, and an outage gives no time for its end. */
const LONGEST_OUTAGE_PAUSE_MS = 5 * MINUTE;

/** Ends a turn if it still runs. */
export async function endTurn(team: Team, world: World, turn: Turn, stopReason?: Turn["stopReason"]): Promise<void> {
  if (stopReason) team.store.turns.update(turn, { stopReason });
  const runner = world.runnerOf(team.seat(turn.seat));
  const report = await runner.end(turn);
  if (!report) return;
  if (team.change(() => settle(team, team.store.turns.reload(turn), report)) === "done") runner.discard(turn);
}

/** Inside a transaction. */
export function settle(team: Team, turn: Turn, report: TurnReport): Turn["outcome"] {
  if (turn.outcome) return turn.outcome;
  const outcome = outcomeOf(turn, report);
  team.store.turns.update(turn, { outcome });
  const seat = team.seat(turn.seat);
  charge(team, seat, turn, report);
  team.store.seats.update(seat, {
    isResumable: seat.isResumable || report.replied,
    contextTokens: report.contextTokens ?? seat.contextTokens,
    lastWords: report.text ? clip(report.text, 2000) : seat.lastWords,
    activeAt: team.now(),
  });
  // A chat can end at any point, so only its hooks can say that mail was taken in.
  settleOffers(team, seat.address, outcome === "done" && !turn.isAttended ? "read" : "unread");
  for (const denial of seat.state === "open" ? stillWanted(team, turn, report) : [])
    askPermission(team, seat.address, denial);
  if (outcome === "rate-limited") pause(team, seat, report);
  else if (report.replied && team.accountOf(seat).pausedUntil <= turn.startedAt)
    updateAccount(team, seat, { pauses: 0 });

  if (isClosed(seat)) forwardUnread(team, seat.address);
  else if (team.isHandingOver(seat)) handOver(team, team.store.seats.update(seat, { failures: 0 }));
  else if (seat.state === "open") carryOn(team, seat, turn, report);
  return outcome;
}

/** The denied calls that the seat has not withdrawn during this turn. */
function stillWanted({ store }: Team, { run, seat, startedAt }: Turn, { denials }: TurnReport) {
  const withdrawn = store.log.all({ run, by: seat, kind: "withdraw" }).filter(({ at }) => at >= startedAt);
  return denials.filter(({ call }) => !withdrawn.some(({ text }) => call.includes(text)));
}

const wasLaunched = ({ process, worker }: Turn): boolean => process !== null || worker !== null;

function outcomeOf(turn: Turn, { ending, text }: TurnReport): NonNullable<Turn["outcome"]> {
  if (turn.isAttended || ending === "done") return "done";
  // With no launch and no error, the loop died before it launched the client, which is no fault of the session.
  return turn.stopReason ?? ending ?? (wasLaunched(turn) || text ? "died" : "stopped");
}

function charge(team: Team, seat: Seat, turn: Turn, report: TurnReport) {
  const { sessionCostUsd = seat.sessionCostUsd, ending, usage } = report;
  // The client's total runs on across resumes, unless it was killed before it could save it.
  const reported = sessionCostUsd >= seat.sessionCostUsd ? sessionCostUsd - seat.sessionCostUsd : sessionCostUsd;
  const cost = ending === "out-of-budget" ? Math.max(reported, turn.allowanceUsd) : reported;
  team.store.turns.update(turn, { costUsd: cost, ...usage });
  team.store.seats.update(seat, { costUsd: seat.costUsd + cost, sessionCostUsd });
  team.store.runs.update(team.run, { spentUsd: team.run.spentUsd + cost });
}

function pause(team: Team, seat: Seat, { retryAt = 0, isOutage, isAccountRefused, text }: TurnReport): void {
  const { pauses, pausedUntil } = team.accountOf(seat);
  // Sessions that meet one limit together make one pause.
  const isNew = pausedUntil <= team.now();
  const wait = isNew
    ? Math.min(FIRST_PAUSE_MS * 2 ** pauses, isOutage ? LONGEST_OUTAGE_PAUSE_MS : LONGEST_PAUSE_MS)
    : 0;
  const until = Math.round(Math.max(pausedUntil, retryAt, team.now() + wait));
  const outage = isOutage ? oneLine(text ?? "the API did not answer", 200) : null;
  updateAccount(team, seat, { outage, pausedUntil: until, pauses: pauses + (isNew ? 1 : 0) });
  const worker = team.workerOf(seat);
  const news = `${pausedSeats(worker)} wait until ${new Date(until).toISOString()}`;
  team.log(seat.address, isOutage ? "outage" : "rate-limit", news);
  if (isAccountRefused) reportAccount(team, worker, outage);
}

const pausedSeats = (worker: Worker | undefined) => (worker ? `the seats on ${worker.name}` : "all seats");

function updateAccount(team: Team, seat: Seat, changes: Partial<Account>): void {
  const worker = team.workerOf(seat);
  if (worker) team.store.workers.update(worker, changes);
  else team.store.runs.update(team.run, changes);
}

/** Once, until a turn has ended well again. Another session would be refused too, so none is replaced. */
function reportAccount(team: Team, worker: Worker | undefined, error: string | null): void {
  const { log, turns } = team.store;
  const subject = `The API refuses your account, so ${pausedSeats(worker)} are paused:`;
  const told = log.all({ run: team.run.id, kind: "account" }).findLast(({ text }) => text.startsWith(subject));
  const lastGood = turns.last({ run: team.run.id, outcome: "done", worker: worker?.id ?? null });
  if (told && told.at >= (lastGood?.startedAt ?? 0)) return;
  const restart = worker ? "start that worker again" : "orch team stop && orch team resume";
  const advice = `${error}
They go on by themselves once you have logged in or added credit. After setting a new key: ${restart}`;
  team.log(ORCH, "account", `${subject} ${error}`);
  remind(team, USER, subject, advice);
  team.notify("failed", `${subject} ${advice}`);
}

function carryOn(team: Team, seat: Seat, turn: Turn, { text }: TurnReport): void {
  const { outcome } = turn;
  const isFault = outcome === "died" || outcome === "hung" || outcome === "failed";
  const isLost = isFault && (outcome !== "failed" || seat.failures >= MAX_RESUMES);
  const isFull = (seat.contextTokens ?? 0) >= team.run.settings.thresholds[seat.role];
  const fault = `${outcome}${text ? `: ${oneLine(text, 300)}` : ""}`;

  if (outcome === "done" && !isFull) team.store.seats.update(seat, { failures: 0 });
  // A session that died before any reply may still have acted, so its successor also needs a note of what was done.
  const hasRun = seat.isResumable || (wasLaunched(turn) && outcome !== "failed");
  if (hasRun && (isLost || isFull)) handOver(team, seat, isLost ? fault : "filled its context");
  else if (seat.isResumable && outcome !== "done" && wasLaunched(turn))
    remind(team, seat.address, "Your last turn was cut off.", "Carry on, and redo nothing that is done.");
  if (isFault) countFailure(team, seat, `its session ${fault}`);
  // A threshold below what a fresh session starts with would otherwise replace sessions until the budget is gone.
  else if (isFull) countFailure(team, seat, "its session passed its threshold, and wrote no note");
}

/** Backs off, and after too many failures in a row leaves the decision to someone above. */
export function countFailure(team: Team, seat: Seat, reason: string): void {
  const { address, failures } = seat;
  team.log(address, "fault", reason);
  team.store.seats.update(seat, { failures: failures + 1, notBefore: team.now() + FIRST_RESTART_MS * 4 ** failures });
  if (failures < MAX_RESTARTS) return;

  team.store.seats.update(seat, { state: "failed", lastWords: reason });
  passUpAll(team, address);
  const news = `${address} has failed ${failures + 1} times in a row, and is no longer restarted. Last, ${reason}`;
  team.notify("failed", news);
  if (isLeader(seat)) askUser(team, address, `${news}\nAny answer starts it again.`);
  else post(team, ORCH, seat.parent, `${news}\nSend it mail to start it again, or cancel it.`);
}
