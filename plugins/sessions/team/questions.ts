// A question climbs from its asker's parent until someone answers it. Past the coordinator, it is parked for the user.
import { UserError } from "orchestration-kit";
import { clip, required } from "../common/text.ts";
import type { Question } from "../store/team-records.ts";
import { post } from "./mail.ts";
import { askersOf, COORDINATOR, ORCH, type Team, USER } from "./team.ts";

export function ask(team: Team, from: string, text: string): Question {
  if (from === USER) throw new UserError("only a seat can ask.", "Use `orch team chat`, or send mail to coordinator.");
  return passUp(team, open(team, from, required(text, "the question")), from);
}

/** Straight to the user, past every seat. */
export function askUser(team: Team, from: string, text: string, denial: Question["denial"] = null): Question {
  return park(team, open(team, from, text, denial), ORCH);
}

export function escalate(team: Team, by: string, name: string, note?: string): Question {
  const question = unanswered(team, name);
  if (question.state === "parked") throw new UserError(`${question.name} is already parked.`, "It waits for the user.");
  expectSay(team, by, question);
  team.log(by, "escalate", `${question.name}${note ? `: ${note}` : ""}`);
  if (note) team.store.questions.update(question, { text: `${question.text}\n${by} adds: ${note}` });
  return passUp(team, question, by === USER || by === ORCH ? question.holder : by);
}

/** For any question but a permission that the user rules on, which goes through `permissions.ts`. */
export function answer(team: Team, by: string, name: string, reply: string): Question {
  const question = unanswered(team, name);
  const text = required(reply, "the answer");
  // In a chat the coordinator takes the user's word, though never for a permission.
  const isRelayed = by === COORDINATOR && !question.denial && team.openTurns({ seat: by })[0]?.isAttended;
  if (!isRelayed) expectSay(team, by, question);
  const answeredBy = isRelayed && question.state === "parked" ? `${by}, in chat with the user` : by;
  const relays = relaysOf(team, question, by);
  recordAnswer(team, question, answeredBy, text);
  const subject = question.denial ? `permission for ${question.denial.call}` : question.text;
  for (const asker of askersOf(question))
    post(team, by, asker, `Answer to ${question.name} (${clip(subject, 300)}): ${text}`);
  const news = `${question.from} has this answer to ${question.name} (${clip(subject, 300)}): ${text}`;
  for (const relay of relays) post(team, by, relay, `${news}\nPass it on only if it bears on other work.`);
  return question;
}

/** The open seats through which a question came to whoever answers it. They would otherwise go by their own guess. */
function relaysOf(team: Team, question: Question, by: string): string[] {
  const escalations = team.store.log.all({ run: team.run.id, kind: "escalate" });
  const relays = escalations.filter(({ text }) => text.split(":")[0] === question.name).map((entry) => entry.by);
  const isTold = (address: string) => address === by || askersOf(question).includes(address);
  return [...new Set(relays)].filter((address) => !isTold(address) && team.find(address)?.state === "open");
}

export function recordAnswer(team: Team, question: Question, answeredBy: string, text: string): void {
  team.store.questions.update(question, { state: "answered", answer: text, answeredBy });
  team.log(answeredBy, "answer", `${question.name} from ${question.from}: ${question.text}\nAnswer: ${text}`);
}

/** A closed seat reads no answer, so nobody should spend time on one. The coordinator's are the user's to settle. */
export function withdrawAll(team: Team, address: string): void {
  for (const question of team.awaitedBy(address)) {
    const isUsers = address === COORDINATOR && !question.denial && question.others.length === 0;
    if (!isUsers) leave(team, question, address, `Closed with ${address}.`);
  }
}

/**
 * Takes back a question, or the request for a denied call, and returns the names of the questions that this leaves.
 * @param subject A question's name, or words of the call. A call becomes a question only when its turn ends.
 */
export function withdraw(team: Team, by: string, subject: string): string[] {
  if (by === USER) throw new UserError("only a seat can withdraw.", "Answer the question instead.");
  const words = required(subject, "what to withdraw");
  const named = findQuestion(team, words);
  if (named && !askersOf(unanswered(team, words)).includes(by))
    throw new UserError(`${named.name} is not yours.`, `Send mail to ${named.from}.`);
  const questions = named ? [named] : team.awaitedBy(by).filter(({ denial }) => denial?.call.includes(words));
  for (const question of questions) leave(team, question, by, `Withdrawn by ${by}.`);
  team.log(by, "withdraw", words);
  return questions.map(({ name }) => name);
}

/** The question stays for any other seat that waits on it. */
function leave(team: Team, question: Question, address: string, reason: string): void {
  const [from, ...others] = askersOf(question).filter((asker) => asker !== address);
  if (from) team.store.questions.update(question, { from, others });
  else recordAnswer(team, question, ORCH, reason);
}

export const findQuestion = (team: Team, name: string): Question | undefined =>
  team.questions({ name: name.trim().replace(/^q?/i, "Q") })[0];

/** For a seat that can no longer answer. */
export function passUpAll(team: Team, holder: string): void {
  for (const question of team.questions({ state: "open", holder })) escalate(team, ORCH, question.name);
}

function open(team: Team, from: string, text: string, denial: Question["denial"] = null): Question {
  const name = `Q${team.questions().length + 1}`;
  team.log(from, "ask", `${name}: ${text}`);
  const blank = { answer: null, answeredBy: null, askedAt: team.now() };
  return team.store.questions.add({
    run: team.run.id,
    name,
    text,
    from,
    holder: from,
    state: "open",
    denial,
    others: [],
    ...blank,
  });
}

function passUp(team: Team, question: Question, below: string): Question {
  const holder = team.above(below).find((address) => team.find(address)?.state === "open");
  if (!holder) return park(team, question, below);
  const { name, from, text } = question;
  const choices = `orch team answer ${name} TEXT, or orch team escalate ${name}`;
  post(team, below, holder, `Question ${name} from ${from}: ${text}\nReply with: ${choices}`);
  return team.store.questions.update(question, { holder });
}

function park(team: Team, question: Question, by: string): Question {
  if (by !== COORDINATOR && team.seat(COORDINATOR).heldBy) {
    post(team, ORCH, COORDINATOR, `Show the user this parked question.\n${describeQuestion(question)}`);
  }
  team.notify("question", describeQuestion(question));
  return team.store.questions.update(question, { holder: USER, state: "parked" });
}

function unanswered(team: Team, name: string): Question {
  const question = findQuestion(team, name);
  if (question && question.state !== "answered") return question;
  if (question) {
    const problem = `${question.name} was answered by ${question.answeredBy}: ${question.answer}`;
    throw new UserError(problem, `To correct that, send mail to ${question.from}.`);
  }
  const names = team.unanswered().map((each) => each.name);
  throw new UserError(`there is no question "${name}".`, `Waiting for an answer: ${names.join(", ") || "none"}.`);
}

/** The holder has a say, and so has anyone above it. */
function expectSay(team: Team, by: string, { name, holder }: Question): void {
  if ([ORCH, holder, ...team.above(holder)].includes(by)) return;
  if (holder === USER) throw new UserError(`${name} is parked, and only the user can answer it.`, "Leave it to them.");
  throw new UserError(`${name} is with ${holder}, not with you.`, `If you know the answer, send mail to ${holder}.`);
}

export const describeQuestion = ({ name, from, text }: Question): string => `${name} from ${from}: ${text}`;

export const questionView = ({ name, text, from, others, holder, state, answer, answeredBy }: Question) => ({
  id: name,
  text,
  from,
  holder,
  state,
  ...(others.length > 0 && { others }),
  ...(answer !== null && { answer, answeredBy }),
});
