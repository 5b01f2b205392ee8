// One pass of the loop, which has no model in it and remembers nothing, so it can be killed between any two lines.
import { messageOf } from "orchestration-kit";
import type { Seat, Turn } from "../../store/team-records.ts";
import { outcomeOf } from "../summary.ts";
import { COORDINATOR, dollars, isClosed, isLeader, MINUTE, ORCH, SUPERVISOR, type Team, taskOf } from "../team.ts";
import { allowanceFor, isSpent } from "./allowance.ts";
import { beginTurn, settleIn } from "./begin.ts";
import { adoptOldRun, keepRunBranch, mergeNext } from "./merge.ts";
import { checkIn, nudge } from "./oversight.ts";
import { countFailure, endTurn } from "./settle.ts";
import { handOver } from "./succession.ts";
import type { Runner, World } from "./world.ts";

/** Longer than a step's command may take. */
const SILENCE_MS = 45 * MINUTE;
/** For a session to end its turn by itself, once it has written its note. */
const GRACE_MS = 2 * MINUTE;

/** Returns whether the run goes on. */
export async function tick(team: Team, world: World): Promise<boolean> {
  if (team.refresh().state !== "running") return false;
  await adoptOldRun(team, world);
  for (const turn of team.openTurns()) await inspect(team, world, turn);
  if (team.seats({ state: "merging" }).length > 0) await world.chore("merge", () => mergeNext(team, world));
  if (unsent(team).length > 0) await world.chore("notify", () => sendNotices(team, world));
  const seats = team.seats({ state: "open" }).sort(byUrgency);
  for (const seat of seats) checkIn(team, seat);

  const turns = team.openTurns();
  const addressed = new Set(team.mail({ state: "unread" }).map(({ to }) => to));
  const unfinished = new Set(seats.map(({ address }) => address));
  for (const seat of seats) {
    const isBusy = turns.some((turn) => turn.seat === seat.address) || world.isAlive(seat.heldBy);
    if (isBusy || seat.needs.some((address) => unfinished.has(address))) continue;
    const isDue = !seat.isResumable || addressed.has(seat.address) || team.isHandingOver(seat);
    if (!isDue) nudge(team, seat);
    else if (allowanceFor(team, seat, turns) !== undefined) turns.push(...(await wake(team, world, seat)));
  }
  return turns.length > 0 || !concludes(team, world);
}

const unsent = ({ store, run }: Team) => store.notices.all({ run: run.id, sentAt: null });

export async function sendNotices(team: Team, world: World): Promise<void> {
  for (const notice of unsent(team)) {
    await world.notify(notice, team.run);
    team.store.notices.update(notice, { sentAt: team.now() });
  }
}

/** Work that is under way comes before new work, and then whichever has waited longest. */
const byUrgency = (a: Seat, b: Seat) => rankOf(a) - rankOf(b) || a.activeAt - b.activeAt;
const rankOf = (seat: Seat) => (isLeader(seat) ? 0 : seat.folder || seat.role === "implementer" ? 1 : 2);

async function inspect(team: Team, world: World, turn: Turn): Promise<void> {
  const seat = team.seat(turn.seat);
  const runner = world.runnerOf(seat);
  if (turn.isAttended && (world.isAlive(seat.heldBy) || runner.isRunning(turn))) return;
  if (!runner.isRunning(turn) || turn.stopReason) return endTurn(team, world, turn);

  const seen = runner.peek(turn);
  const { contextTokens = seat.contextTokens, isRateLimited } = seen;
  if (contextTokens !== seat.contextTokens) team.store.seats.update(seat, { contextTokens });
  if (isRateLimited !== turn.isRateLimited) team.store.turns.update(turn, { isRateLimited });
  const overSince = team.waitingNote(seat)?.writtenAt ?? (seat.state !== "open" ? seat.activeAt : Infinity);
  // Another turn may have overrun its allowance, and spent what was set aside for this one.
  const isUnwanted = seat.state === "cancelled" || isSpent(team.run.budgetUsd - team.run.spentUsd);
  const reason = isUnwanted || team.now() - overSince > GRACE_MS ? "stopped" : verdictOnSilence(turn, seen, team.now());
  if (reason) await endTurn(team, world, turn, reason);
}

/** Why to end a turn that has printed nothing for too long. */
export function verdictOnSilence(turn: Turn, seen: ReturnType<Runner["peek"]>, now: number): Turn["stopReason"] {
  if (now - (seen.heardAt ?? turn.startedAt) <= SILENCE_MS) return null;
  // A client that falls silent while it retries the API has a sound session, which is resumed.
  return seen.isRateLimited ? "stopped" : "hung";
}

/** Returns the turn, if one has started. What the tick saw is checked again under the lock. */
async function wake(team: Team, world: World, due: Seat): Promise<Turn[]> {
  const { address } = due;
  const runner = world.runnerOf(due);
  const task = taskOf(due);
  // `clean` may have removed the worktree of a task that has since been reopened.
  const worktreeState = (seat = team.seat(task)) => (team.ownsTask(seat) ? runner.worktreeOf(seat) : "ready");
  const before = worktreeState();
  if (before === "missing") await world.chore("set-up", () => setUp(team, world, team.seat(task)));
  if (before === "coming" || worktreeState() !== "ready") return [];
  // Its mail may tell it to merge the run's branch.
  if (team.ownsTask(team.seat(address))) await keepRunBranch(team, world);
  const candidate = team.seat(address);
  // The worktree is described before the transaction, since git may be slow and the store is locked meanwhile.
  const isFresh = !candidate.isResumable || team.isHandingOver(candidate);
  const worktree = isFresh && team.writesCode(candidate) ? await runner.describe(team.seat(task)) : undefined;
  const launch = team.change(() => {
    const seat = team.seat(candidate.address);
    const isFree = !world.isAlive(seat.heldBy) && team.openTurns({ seat: seat.address }).length === 0;
    const allowanceUsd = isFree ? allowanceFor(team, seat, team.openTurns()) : undefined;
    if (allowanceUsd === undefined) return undefined;
    if (team.isHandingOver(seat)) handOver(team, seat);
    if (seat.isResumable && team.mail({ state: "unread", to: seat.address }).length === 0) return undefined;
    // The process that held the seat for a chat, if there was one, has died.
    team.store.seats.update(seat, { heldBy: null });
    return beginTurn(team, seat, { allowanceUsd, isAttended: false }, worktree);
  });
  if (launch) runner.start(launch, (process) => team.store.turns.update(launch.turn, { process }));
  return launch ? [launch.turn] : [];
}

async function setUp(team: Team, world: World, seat: Seat): Promise<void> {
  try {
    await keepRunBranch(team, world);
    await settleIn(team, seat, world);
  } catch (error) {
    team.change(() => {
      const current = team.seat(seat.address);
      if (current.state === "open") countFailure(team, current, `its worktree could not be made: ${messageOf(error)}`);
    });
  }
}

function concludes(team: Team, world: World): boolean {
  if (!endingOf(team, world)) return false;
  return team.change(() => {
    const state = team.run.state === "running" && endingOf(team, world);
    if (!state) return false;
    const coordinator = team.seat(COORDINATOR);
    if (state === "finished" && coordinator.state === "open")
      team.store.seats.update(coordinator, { state, report: team.seat(SUPERVISOR).report });
    team.store.runs.update(team.run, { state });
    team.log(ORCH, state, `${dollars(team.run.spentUsd)} spent`);
    if (state === "finished") team.notify("finished", `${outcomeOf(team)} For the pull request: orch team summary`);
    else team.notify("budget", `The budget is spent. ${outcomeOf(team)} To carry on: orch team resume --budget USD`);
    return true;
  });
}

/** The run is finished when only the coordinator is left, with nothing to read, answer or wait for. */
function endingOf(team: Team, world: World): "finished" | "out-of-budget" | undefined {
  if (team.openTurns().length > 0 || team.seats({ state: "merging" }).length > 0) return undefined;
  const isDone =
    isClosed(team.seat(SUPERVISOR)) &&
    team.seats({ state: "open" }).every(({ address, heldBy }) => address === COORDINATOR && !world.isAlive(heldBy)) &&
    team.mail({ state: "unread", to: COORDINATOR }).length === 0 &&
    !team.unanswered().some(({ from, holder }) => from === COORDINATOR || holder === COORDINATOR);
  return isDone ? "finished" : isSpent(team.run.budgetUsd - team.run.spentUsd) ? "out-of-budget" : undefined;
}

/** Ends every turn. The loop must be gone first, or have seen that the run is stopped. */
export async function haltTurns(team: Team, world: World): Promise<void> {
  const turns = team.openTurns();
  // A session that had already died counts as a crash, and not as stopped, so that it gets a successor.
  const reasonFor = (turn: Turn) => (world.runnerOf(team.seat(turn.seat)).isRunning(turn) ? "stopped" : null);
  await Promise.all(turns.map((turn) => endTurn(team, world, turn, reasonFor(turn))));
}
