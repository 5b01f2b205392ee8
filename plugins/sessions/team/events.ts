// Mail for a busy seat arrives through its hooks.
import type { AgentEvent, PromptEvent, StartEvent, StatusLineEvent, StopEvent } from "orchestration-kit";
import { callerOf } from "../common/caller.ts";
import { clip, oneLine } from "../common/text.ts";
import type { Seat, Turn } from "../store/team-records.ts";
import { findTeam } from "./commands/open.ts";
import { describeMail, offer, settleOffers } from "./mail.ts";
import { CHAT_OPENING, isLeader, type Team } from "./team.ts";

/** Leaves room for what other plugins say. */
const ROOM = 6000;

interface Sitting {
  team: Team;
  seat: Seat;
  turn: Turn;
}

/** The caller's seat and turn, if they are still its own. */
function sittingOf({ project, subagent }: AgentEvent): Sitting | undefined {
  const caller = callerOf(project);
  const team = subagent ? undefined : findTeam(project);
  const seat = caller && team?.run.id === caller.run ? team.find(caller.address) : undefined;
  const turn = seat && seat.generation === caller?.generation && team?.openTurns({ seat: seat.address })[0];
  return team && seat && turn ? { team, seat, turn } : undefined;
}

/** A session that the seat's own session has started inherits its environment, but must not take its mail. */
function ownSitting(event: AgentEvent): Sitting | undefined {
  const sitting = sittingOf(event);
  return sitting?.seat.session === event.session ? sitting : undefined;
}

/** The loop writes every prompt of a seat, but for what the user types in a chat. */
export function markPrompt(event: PromptEvent): void {
  const sitting = ownSitting(event);
  if (!sitting) return;
  const { team, seat, turn } = sitting;
  if (turn.isAttended && !event.text.startsWith(CHAT_OPENING)) return;
  // A session that cannot be resumed yet is a fresh one, as after a handoff, and holds no code.
  const isNewToTask = !seat.isResumable && team.writesCode(seat);
  const task = isLeader(seat) ? team.run.plan.text : seat.brief;
  event.automated = isNewToTask ? { task } : {};
}

/** After a tool call or a prompt. */
export function onActivity(event: AgentEvent): void {
  const sitting = ownSitting(event);
  if (!sitting) return;
  if (sitting.turn.idleSince) sitting.team.store.turns.update(sitting.turn, { idleSince: null });
  const text = takeMail(sitting);
  if (text) event.say(text);
}

export function onStop(event: StopEvent): void {
  const sitting = ownSitting(event);
  if (!sitting) return;
  const { team, seat, turn } = sitting;
  team.change(() => {
    // The model has replied, so the mail that it was given before counts as read.
    settleOffers(team, seat.address, "read");
    team.store.seats.update(seat, { isResumable: true, contextTokens: event.contextSize()?.tokens ?? null });
    // Only a chat is held for new mail. Any other session is about to exit, and the loop will wake it with that mail.
    const text = turn.isAttended && takeMail(sitting);
    if (text) event.hold(text);
    else if (turn.isAttended) team.store.turns.update(turn, { idleSince: team.now() });
  });
}

/** The user has cleared a chat, which leaves a new session in the seat. */
export async function onClear(event: StartEvent): Promise<void> {
  const sitting = sittingOf(event);
  if (!sitting?.turn.isAttended) return;
  const { team, seat } = sitting;
  team.store.seats.update(seat, { session: event.session, isResumable: false, contextTokens: null, sessionCostUsd: 0 });
  const { openingFor } = await import("./opening.ts");
  event.say(clip(openingFor(team, seat, undefined), ROOM * 1.5, `${team.run.plan.file}, and orch team status`));
}

function takeMail({ team, seat }: Sitting): string | undefined {
  const hasUnread = () => team.mail({ state: "unread", to: seat.address }).length > 0;
  // What comes after the note is for the successor.
  if (seat.state !== "open" || !hasUnread() || team.isHandingOver(seat)) return undefined;
  return team.change(() => {
    const text = describeMail(offer(team, seat.address, ROOM));
    return hasUnread() ? `${text}\n\nMore mail waits than fits here. Read it with: orch team inbox`.trim() : text;
  });
}

export function onStatusLine({ project, show }: StatusLineEvent): void {
  const team = findTeam(project);
  const parked = team && team.run.state !== "finished" ? team.questions({ state: "parked" }) : [];
  const newest = parked.at(-1);
  if (newest) show(`${parked.length} parked (${newest.name}: ${oneLine(newest.text, 40)})`);
}
