// Takes in a worker's report. The loop may die anywhere in this and read the report again, so each part may be repeated.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "orchestration-kit";
import { commitOf, succeeds } from "../../../common/changes.ts";
import { seatOf } from "../../../common/writer.ts";
import type { Turn } from "../../../store/team-records.ts";
import type { Placement } from "../../../store/worker-records.ts";
import { ACTS } from "../../acts.ts";
import type { Host } from "../../host/host.ts";
import { turnFile } from "../../host/output.ts";
import { branchOff } from "../../host/worktrees.ts";
import { settle } from "../../loop/settle.ts";
import type { World } from "../../loop/world.ts";
import { READINGS } from "../../readings.ts";
import { isLive, ORCH, type Team, taskOf } from "../../team.ts";
import { refusalFrom } from "../calls.ts";
import { unpack } from "../packs.ts";
import type { Answer, Report, SeatCall, TurnNews } from "../protocol.ts";
import { copyRecords } from "../records.ts";
import { give, runForWorker } from "./placements.ts";

export interface Home {
  host: Host;
  team: Team;
  world: World;
}

/** @param count How many reports of this placement have been read, with this one. */
export async function takeReport(home: Home, { id }: Placement, report: Report, count: number): Promise<void> {
  const { host, team, world } = home;
  const { placements } = team.store;
  const current = () => [placements.reload({ id })].find(isLive);
  const change = (work: (placement: Placement) => void) =>
    team.change(() => {
      const placement = current();
      if (placement) work(placement);
    });
  const placement = current();
  if (!placement) return;
  const { hello, folder, commits, calls = [], turns = [] } = report;

  // Commits and records come before calls, since `finish` is judged by them.
  if (commits) await unpack(host, commits.pack);
  if (commits && current()) await moveBranch(home, placement, commits.tip);
  if (hello) {
    const start = await commitOf(host.git, host.root, team.seat(placement.task).branch as string);
    change((stored) => welcome(team, stored, hello, start));
  }
  if (folder) change((stored) => markReady(team, stored, folder));

  const openTurn = (news: TurnNews) => current() && team.openTurns({ id: news.id, worker: placement.worker })[0];
  for (const news of turns) {
    const turn = openTurn(news);
    if (turn && news.output) writeOutput(host, turn, news.output);
    if (turn && (news.records || news.mail)) change(() => takeRecords(team, turn, news));
  }
  for (const call of calls) {
    const reply = (stored: Placement, answer: Answer["answer"]) => {
      placements.update(stored, { lastCall: call.id });
      give(team, stored, { kind: "answer", call: call.id, answer });
    };
    try {
      change((stored) => {
        if (call.id > stored.lastCall) reply(stored, { result: carryOut(home, stored, call) ?? null });
      });
    } catch (error) {
      // In a new transaction, since what the act wrote before it was refused must be undone.
      change((stored) => reply(stored, refusalFrom(error)));
    }
  }
  for (const news of turns) {
    const turn = news.end && openTurn(news);
    if (!turn) continue;
    const ended = host.launcher.report(turnFile(host, turn));
    const stopReason = turn.stopReason ?? news.end?.stopReason ?? null;
    const outcome = team.change(() =>
      settle(team, team.store.turns.update(team.store.turns.reload(turn), { stopReason }), ended),
    );
    if (outcome === "done") world.runnerOf(team.seat(turn.seat)).discard(turn);
  }
  // Most reports are only output. Those are read again after a restart, which costs less than a write for each.
  if (hello || folder || commits || calls.length > 0 || turns.some(({ records, mail, end }) => records || mail || end))
    change((stored) => placements.update(stored, { reports: count }));
}

/** A seat may amend its commits, so the move is forced. Git's reflog keeps what was there. */
async function moveBranch({ host: { git, root }, team }: Home, { task }: Placement, tip: string): Promise<void> {
  const seat = team.seat(task);
  if (await succeeds(git.runIn(root, "branch", "--force", "--no-track", seat.branch as string, tip))) return;
  // Git refuses to move a branch that the user has checked out.
  team.store.seats.update(seat, { branch: await branchOff(git, root, task, tip) });
}

function welcome(team: Team, placement: Placement, hello: NonNullable<Report["hello"]>, start: string): void {
  const { workers, placements } = team.store;
  const { key, name, slots, has } = hello;
  const known = workers.last({ key });
  const worker = known
    ? workers.update(known, { name, slots })
    : workers.add({ key, name, slots, pausedUntil: 0, pauses: 0, outage: null });
  if (placement.state !== "queued") return;
  placements.update(placement, { state: "claimed", worker: worker.id });
  team.log(ORCH, "claim", `${placement.task} is on ${name}`);
  give(team, placement, { kind: "set-up", run: runForWorker(team.run), seat: team.seat(placement.task), start }, has);
}

function markReady(team: Team, placement: Placement, folder: string): void {
  team.store.placements.update(placement, { state: "ready" });
  team.store.seats.update(team.seat(placement.task), { folder });
}

function writeOutput(host: Host, turn: Turn, { offset, data }: NonNullable<TurnNews["output"]>): void {
  const file = turnFile(host, turn);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = fs.openSync(file, fs.constants.O_WRONLY | fs.constants.O_CREAT);
  try {
    fs.writeSync(descriptor, Buffer.from(data, "base64"), 0, undefined, offset);
  } finally {
    fs.closeSync(descriptor);
  }
}

function takeRecords({ store }: Team, turn: Turn, { records, mail = [] }: TurnNews): void {
  if (records) copyRecords(store, records);
  for (const { id, state, offers } of mail) {
    const stored = store.mail.last({ id, to: turn.seat });
    if (stored && stored.state !== "read") store.mail.update(stored, { state, offers });
  }
}

function carryOut({ team, world }: Home, { task }: Placement, { kind, name, args, caller }: SeatCall): unknown {
  if (kind === "reading") return READINGS[name as keyof typeof READINGS](team, world, args as never);
  const seat = seatOf(team.store, caller);
  if (taskOf(seat) !== task) throw new UserError(`${seat.address} is no seat of ${task}.`, "Use your own seat.");
  return ACTS[name as keyof typeof ACTS](team, seat.address, args as never);
}
