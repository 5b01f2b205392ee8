// Carries out home's orders. DBOS repeats the one during which a worker was killed, so each may be repeated.
import fs from "node:fs";
import path from "node:path";
import { writeAtomic } from "orchestration-kit";
import { succeeds } from "../../../common/changes.ts";
import type { Run, Seat, Settings } from "../../../store/team-records.ts";
import type { Host } from "../../host/host.ts";
import { branchOff } from "../../host/worktrees.ts";
import { launchOf } from "../../loop/begin.ts";
import { Team } from "../../team.ts";
import { unpack } from "../packs.ts";
import type { Answer, Commits, Identity, News, Order, SeatCall, SetUp, Start } from "../protocol.ts";
import { copyRecords } from "../records.ts";
import { settingsHere, walkHere } from "./consent.ts";
import type { Task } from "./task.ts";

export interface Clone {
  host: Host;
  identity: Identity;
  /** From this clone's own config. */
  settings: Settings;
}

export async function obey(clone: Clone, task: Task, order: Order): Promise<void> {
  if (order.commits) await takeCommits(task, order.commits);
  switch (order.kind) {
    case "set-up":
      return setUp(clone, task, order);
    case "start":
      return start(clone, task, order);
    case "news":
      return takeNews(task, order);
    case "answer":
      return takeAnswer(task, order);
  }
}

/** All tasks here share the run's branch, so they move it in turn. */
let lastMove: Promise<unknown> = Promise.resolve();

async function takeCommits({ host, store }: Task, { branch, tip, pack }: Commits): Promise<void> {
  const { git, root } = host;
  await unpack(host, pack as string);
  const move = async () => {
    const isThere = await succeeds(git.runIn(root, "merge-base", "--is-ancestor", tip, `refs/heads/${branch}`));
    if (!isThere) await git.runIn(root, "branch", "--force", "--no-track", branch, tip);
  };
  lastMove = lastMove.then(move, move);
  await lastMove;
  const run = store.runs.last();
  if (run) store.runs.update(run, { branch, tip });
}

/** As a run of this machine, which is what hooks and commands take it for. */
function copyRun({ identity, settings: own }: Clone, { host, store }: Task, run: Run): Run {
  const settings = settingsHere(identity.name, run.settings, own);
  const plan = { ...run.plan, file: path.join(host.folder, "plan.md") };
  writeAtomic(plan.file, plan.text);
  return store.transaction(() =>
    store.runs.put({ ...run, root: host.root, plan, settings, origin: null, loop: null, merger: null }),
  );
}

async function setUp(clone: Clone, task: Task, order: SetUp): Promise<void> {
  const { host, store, runner } = task;
  const run = copyRun(clone, task, order.run);
  // A branch of that name may be left from an earlier stay, with work that never came home.
  const branch = task.seat()?.branch ?? (await branchOff(host.git, host.root, order.seat.address, order.start));
  const seat = store.transaction(() => store.seats.put({ ...order.seat, branch, folder: null }));
  store.seats.update(seat, { folder: await runner.prepare(seat, run) });
}

async function start(clone: Clone, task: Task, order: Start): Promise<void> {
  const { store, runner } = task;
  if (store.turns.last({ id: order.turn.id })) return;
  const orchestrator = task.seat() as Seat;
  const { folder, branch } = orchestrator;
  if (!folder || !fs.existsSync(folder)) throw new Error(`its worktree ${folder} is gone.`);
  const worktree = order.seat.isResumable ? undefined : await runner.describe(orchestrator);
  if (task.ending.signal.aborted) return;
  const team = new Team(store, copyRun(clone, task, order.run));
  const launch = team.change(() => {
    const seat = store.seats.put({ ...order.seat, folder, branch: order.seat.branch && branch });
    // Home has heard the end of the seat's last turn, even if the worker was killed before it noted that.
    for (const turn of team.openTurns({ seat: seat.address })) store.turns.update(turn, { outcome: "done" });
    for (const mail of team.mail({ to: seat.address })) store.mail.remove(mail);
    for (const mail of order.mail) store.mail.put(mail);
    const walks = order.records.walks.map((walk) => walkHere(walk, team.run.settings));
    copyRecords(store, { ...order.records, walks });
    return launchOf(team, seat, store.turns.put(order.turn), [order.prompt, worktree].filter(Boolean).join("\n\n"));
  });
  runner.start(launch, (process) => store.turns.update(launch.turn, { process }));
}

async function takeNews(task: Task, news: News): Promise<void> {
  const { store } = task;
  const turn = store.turns.last({ id: news.turn, outcome: null });
  if (!turn) return;
  store.transaction(() => {
    store.seats.update(store.seats.last({ address: turn.seat }) as Seat, { state: news.state });
    for (const mail of news.mail.filter(({ id }) => !store.mail.last({ id }))) store.mail.put(mail);
  });
  if (news.stopReason) await task.stopTurn(turn, news.stopReason);
}

function takeAnswer({ store }: Task, { call: id, answer }: Answer): void {
  store.transaction(() => {
    const call = store.calls.reload({ id });
    const { kind, name, caller } = call.body as SeatCall;
    if (call.state === "abandoned" && kind === "act" && "problem" in answer) {
      const text = `Your \`orch team ${name}\` has reached home, and was refused: ${answer.problem}\n${answer.remedy}`;
      const body: SeatCall = { kind, name: "mailSelf", args: { text }, caller };
      store.calls.add({ state: "waiting", body, answer: null });
    }
    store.calls.update(call, { state: "answered", answer });
  });
}
