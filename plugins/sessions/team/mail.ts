// Mail is stored, then offered to a turn, and read only once that turn has taken it in.
import { UserError } from "orchestration-kit";
import { required } from "../common/text.ts";
import type { Mail } from "../store/team-records.ts";
import { isClosed, ORCH, type Team, USER } from "./team.ts";

export function send(team: Team, from: string, address: string, text: string): Mail {
  if (address === "parent" && from === USER) throw new UserError("you have no parent.", "Send it to coordinator.");
  const to = address === "parent" ? team.seat(from).parent : address;
  const seat = to === USER ? undefined : team.seat(to);
  if (seat && isClosed(seat)) {
    throw new UserError(
      `${to} is ${seat.state}, and reads no more mail.`,
      `To send it back to work: orch team reopen ${to} TEXT`,
    );
  }
  const mail = post(team, from, to, required(text, "the message"));
  team.log(from, "send", `to ${to}: ${mail.text}`);
  return mail;
}

/** What is meant for a closed seat goes to the nearest one above it. Mail from above gives a failed seat a new start. */
export function post(team: Team, from: string, to: string, text: string): Mail {
  const seat = team.find(to);
  if (seat && isClosed(seat)) return post(team, from, seat.parent, `(For ${to}, which is ${seat.state}.) ${text}`);
  if (seat && from !== ORCH) {
    const isRevived = seat.state === "failed" && team.above(to).includes(from);
    team.store.seats.update(seat, { nudges: 0, ...(isRevived && { state: "open", failures: 0, notBefore: 0 }) });
  }
  return team.store.mail.add({ run: team.run.id, from, to, text, state: "unread", offers: 0, sentAt: team.now() });
}

/** For the loop's reminders, which must not pile up behind a seat that cannot run. */
export function remind(team: Team, to: string, subject: string, text: string): void {
  const waiting = team.mail({ state: "unread", to, from: ORCH }).find((mail) => mail.text.startsWith(subject));
  if (waiting) team.store.mail.update(waiting, { text: `${subject} ${text}`, sentAt: team.now() });
  else post(team, ORCH, to, `${subject} ${text}`);
}

/** Hands unread mail to the seat's open turn, oldest first, as much as fits. */
export function offer(team: Team, to: string, room = Infinity): Mail[] {
  const offered: Mail[] = [];
  for (const mail of team.mail({ state: "unread", to })) {
    room -= describeMail([mail]).length;
    if (room < 0) break;
    offered.push(team.store.mail.update(mail, { state: "offered", offers: mail.offers + 1 }));
  }
  return offered;
}

export function settleOffers(team: Team, to: string, state: "read" | "unread"): void {
  for (const mail of team.mail({ state: "offered", to })) team.store.mail.update(mail, { state });
}

/** What a closed seat never saw goes to the seat above it. */
export function forwardUnread(team: Team, to: string): void {
  for (const mail of team.mail({ state: "unread", to })) {
    team.store.mail.update(mail, { state: "read" });
    if (mail.from !== ORCH) post(team, mail.from, to, mail.text);
  }
}

/** The text is indented, so that one message cannot pass for two. */
export function describeMail(mail: Mail[]): string {
  const describe = ({ from, text, offers }: Mail) =>
    `Mail from ${from}${offers > 1 ? " (sent again, so you may have dealt with it)" : ""}:\n${text.replace(/^/gm, "  ")}`;
  return mail.map(describe).join("\n\n");
}
