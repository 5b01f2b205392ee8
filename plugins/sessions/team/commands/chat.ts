// A seat's session in the user's terminal.
import { setTimeout as sleep } from "node:timers/promises";
import { type CommandContext, type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { identify, isAlive, isSame } from "../../common/process.ts";
import { clip } from "../../common/text.ts";
import type { Turn } from "../../store/team-records.ts";
import { ORCH_COMMAND } from "../host/host.ts";
import { beginTurn } from "../loop/begin.ts";
import { endTurn } from "../loop/settle.ts";
import { handOver } from "../loop/succession.ts";
import type { Launch, World } from "../loop/world.ts";
import { remind, settleOffers } from "../mail.ts";
import { describeQuestion } from "../questions.ts";
import { CHAT_OPENING, COORDINATOR, isClosed, type Team, USER } from "../team.ts";
import { openWorld } from "./loop.ts";
import { expectUser, openTeam } from "./open.ts";

const POLL_MS = 300;
/** The prompt is one argument, and Linux takes 128 KB in one. */
const MAX_PROMPT_BYTES = 120_000;

export async function chat(address: string, { project, terminal }: CommandContext) {
  expectUser(project, "chat");
  const team = openTeam(project);
  const world = await openWorld(project, team);
  const say = (text: string) => terminal?.output.write(`${text}\n`);
  if (!world.runnerOf(team.seat(address)).attend)
    throw new UserError(
      `the session of ${address} is on ${team.workerOf(team.seat(address))?.name ?? "a worker"}, and a chat opens only those at home.`,
      `Tell it something: orch team send ${address} TEXT
Ask it something: orch team recall ${address} QUESTION
See what it does: orch team watch ${address}`,
    );
  hold(team, address);
  try {
    if (team.openTurns({ seat: address }).length > 0)
      say(`${address} is in mid-turn. ${team.writesCode(team.seat(address)) ? "Interrupting" : "Waiting for"} it…`);
    await untilFree(team, world, address);
    while (await converse(team, world, address)) say(`${address} has handed over. Opening its successor…`);
  } finally {
    team.change(() => {
      const seat = team.store.seats.update(team.seat(address), { heldBy: null });
      // Otherwise a task that was interrupted would sit idle until it is reminded.
      if (seat.state === "open" && team.writesCode(seat))
        remind(team, address, "The user has left the chat.", "Carry on.");
    });
  }
  return { text: `You have left the chat. The run is ${team.refresh().state}.` };
}

function hold(team: Team, address: string): void {
  team.change(() => {
    const seat = team.seat(address);
    if (isClosed(seat))
      throw new UserError(
        `${address} is ${seat.state}.`,
        "Ask it with `orch team recall`, or put it to work with `orch team reopen`.",
      );
    if (seat.state === "merging")
      throw new UserError(`the work of ${address} is being merged.`, "Try again after that.");
    const task = seat.role === "implementer" ? team.seat(seat.parent) : seat;
    if (team.ownsTask(task) && !task.folder)
      throw new UserError(`${address} has no worktree yet.`, `Leave it word: orch team send ${address} TEXT`);
    if (isAlive(seat.heldBy))
      throw new UserError(`a chat is already open, as process ${seat.heldBy?.pid}.`, "Use that one, or close it.");
    team.store.seats.update(seat, { heldBy: identify(process.pid) ?? null, state: "open" });
    team.log(USER, "chat", address);
  });
}

async function untilFree(team: Team, world: World, address: string): Promise<void> {
  for (; ; await sleep(POLL_MS)) {
    const [turn] = team.openTurns({ seat: address });
    if (!turn) return;
    // A turn with no process may be one that the loop is starting this moment.
    const isOver =
      turn.process || turn.isAttended
        ? !world.runnerOf(team.seat(address)).isRunning(turn)
        : !isAlive(team.refresh().loop);
    if (isOver) await endTurn(team, world, turn);
    // A leader's turn is short, but one on a task may last for hours.
    else if (turn.process && team.writesCode(team.seat(address))) await endTurn(team, world, turn, "stopped");
  }
}

/** One session, until the user leaves it or it hands over. Returns whether we ended it for its successor. */
async function converse(team: Team, world: World, address: string): Promise<boolean> {
  const launch = team.change(() => begin(team, address));
  const { turn } = launch;
  const runner = world.runnerOf(team.seat(address));
  // A session that has written its handoff note is replaced only after that turn, so that the user gets its last reply.
  const isReplaced = () =>
    (team.store.turns.reload(turn).idleSince ?? 0) > (team.waitingNote(team.seat(address))?.writtenAt ?? Infinity);
  // Ctrl-C is the client's to deal with.
  const ignore = () => {};
  process.on("SIGINT", ignore);
  try {
    team.store.turns.update(turn, { process: await runner.attend?.(launch) });
    for (; runner.isRunning(turn); await sleep(POLL_MS)) if (isReplaced()) return true;
    return false;
  } finally {
    await endTurn(team, world, turn);
    process.off("SIGINT", ignore);
  }
}

function begin(team: Team, address: string): Launch {
  const seat = team.seat(address);
  if (team.isHandingOver(seat)) handOver(team, seat);
  const launch = beginTurn(team, seat, { allowanceUsd: 0, isAttended: true });
  const parked = (address === COORDINATOR ? team.questions({ state: "parked" }) : []).map(describeQuestion);
  const news = [launch.prompt, parked.length > 0 && `Parked for the user:\n${parked.join("\n")}`].filter(Boolean);
  let prompt = news.length > 0 ? [CHAT_OPENING, ...news].join("\n\n") : undefined;
  if (prompt && Buffer.byteLength(prompt) > MAX_PROMPT_BYTES) {
    settleOffers(team, address, "unread");
    prompt = clip(prompt, MAX_PROMPT_BYTES / 3, "orch handoff show; orch team inbox; orch team status");
  }
  team.store.turns.update(launch.turn, { idleSince: prompt ? null : team.now() });
  const wake = [...ORCH_COMMAND, "team", "inbox", "--wait"];
  return { ...launch, request: { ...launch.request, attended: { prompt, wake } } };
}

/** For a chat that is idle. It only says that mail has come: the hooks deliver it, as they do to any seat. */
export async function waitForMail(project: Project) {
  const team = openTeam(project);
  const address = callerOf(project)?.address;
  const turnOf = (): Turn | undefined => (address ? team.openTurns({ seat: address })[0] : undefined);
  const chatTurn = turnOf();
  if (!address || !chatTurn?.isAttended) throw new UserError("--wait is for the hooks of a chat.", "Leave it out.");
  // The client starts this command after every turn. The newest records its process, and the older ones then leave.
  const own = identify(process.pid);
  const name = "chat-waiter.json";
  project.state.write(name, JSON.stringify(own));
  for (; turnOf()?.id === chatTurn.id && isSame(own, project.state.readJson(name)); await sleep(POLL_MS)) {
    const hasMail = team.mail({ state: "unread", to: address }).length > 0;
    if (hasMail && turnOf()?.idleSince && !team.isHandingOver(team.seat(address))) {
      return { text: "Mail has come. Read it with: orch team inbox" };
    }
  }
  return { text: "", isOver: true };
}
