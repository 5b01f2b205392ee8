// A seat asks to be woken by another's answer or merge, so that it need not poll or ask again.
import { UserError } from "orchestration-kit";
import type { Question, Seat } from "../store/team-records.ts";
import { post } from "./mail.ts";
import { findQuestion } from "./questions.ts";
import { askersOf, isClosed, ORCH, type Team, USER } from "./team.ts";

/** In a seat's `awaits`, the next merge of any task. No address has a space. */
export const ANY_MERGE = "any merge";
const WAKES = "Mail will wake you: do other work, or end your turn.";

/**
 * Returns what to tell the seat.
 * @param subject A question or a seat. Without one, it is the next merge into the run's branch.
 */
export function waitFor(team: Team, by: string, subject: string | undefined): string {
  if (by === USER) throw new UserError("only a seat can wait.", "Use `orch team status --watch`.");
  const question = subject && !team.find(subject) && findQuestion(team, subject);
  if (question) return waitForAnswer(team, by, question);
  const other = subject && subject !== team.run.branch ? team.seat(subject) : undefined;
  if (other && isClosed(other)) return newsOf(team, other);
  if (other && dependsOn(team, other, by))
    throw new UserError(`${other.address} cannot finish before you do.`, "Carry on, or ask your parent.");
  const seat = team.seat(by);
  team.store.seats.update(seat, { awaits: [...new Set([...seat.awaits, other?.address ?? ANY_MERGE])] });
  return WAKES;
}

function waitForAnswer(team: Team, by: string, question: Question): string {
  if (question.state === "answered") return `${question.name} was answered: ${question.answer}`;
  if (askersOf(question).includes(by)) return WAKES;
  // Whoever shares a request for permission also shares its grant.
  if (question.denial)
    throw new UserError(`${question.name} asks for another seat's permission.`, `Wait for ${question.from} instead.`);
  team.store.questions.update(question, { others: [...question.others, by] });
  return WAKES;
}

function dependsOn(team: Team, seat: Seat, address: string): boolean {
  const blockers = new Set([seat.address]);
  for (const blocker of blockers) {
    const { needs = [], awaits = [] } = team.find(blocker) ?? {};
    const children = team.active({ parent: blocker }).map((child) => child.address);
    for (const each of [...needs, ...awaits, ...children]) blockers.add(each);
  }
  return blockers.has(address);
}

/** For a seat that has just closed. */
export function tellWaiters(team: Team, closed: Seat): void {
  const events = isMerged(closed) ? [closed.address, ANY_MERGE] : [closed.address];
  for (const seat of team.active().filter(({ awaits }) => awaits.some((each) => events.includes(each)))) {
    team.store.seats.update(seat, { awaits: seat.awaits.filter((each) => !events.includes(each)) });
    post(team, ORCH, seat.address, newsOf(team, closed));
  }
}

/** Whether something that it waits for can still happen. */
export function isWaiting(team: Team, { address, awaits }: Seat): boolean {
  const others = () => team.active().filter((seat) => team.ownsTask(seat) && seat.address !== address);
  const canMerge = (seat: Seat) => seat.awaits.length === 0 && team.unmetNeeds(seat).length === 0;
  return awaits.some((each) => each !== ANY_MERGE || others().some(canMerge));
}

const isMerged = ({ state, branch }: Seat) => state === "finished" && branch !== null;

const newsOf = ({ run }: Team, seat: Seat) =>
  isMerged(seat)
    ? `${seat.address} is merged. To take it in, commit and run: git merge ${run.branch}`
    : `${seat.address} is ${seat.state}.`;
