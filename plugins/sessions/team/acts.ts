// What seats and the user do to a run. Each is one transaction, and says what happens next. Arguments and results are
// plain data, since a seat on a worker has these carried out at home.
import { UserError } from "orchestration-kit";
import { isAlive } from "../common/process.ts";
import * as mail from "./mail.ts";
import { choicesFor, type Ruling, ruleOn } from "./permissions.ts";
import * as questions from "./questions.ts";
import { beginRecall, endRecall } from "./recall.ts";
import * as seats from "./seats.ts";
import * as steering from "./steering.ts";
import { ORCH, type Team, USER } from "./team.ts";
import { waitFor } from "./waiting.ts";

export const ACTS = {
  spawn,
  send,
  withdraw,
  answer,
  finish,
  cancel,
  beginRecall,
  endRecall,
  ask: (team: Team, by: string, { text }: { text: string }) => questions.questionView(questions.ask(team, by, text)),
  wait: (team: Team, by: string, { subject }: { subject?: string }) => ({ text: waitFor(team, by, subject) }),
  escalate: (team: Team, by: string, { id, note }: { id: string; note?: string }) =>
    questions.questionView(questions.escalate(team, by, id, note)),
  reopen: (team: Team, by: string, { address, text }: { address: string; text: string }) =>
    void steering.reopen(team, by, address, text),
  /** For the refusal of a command that had stopped waiting for it. */
  mailSelf: (team: Team, by: string, { text }: { text: string }) => void mail.post(team, ORCH, by, text),
};

function spawn(team: Team, by: string, given: Parameters<typeof seats.spawn>[2]) {
  const seat = seats.spawn(team, by, given);
  const { address, parent, role } = seat;
  const needs = team.unmetNeeds(seat);
  const planned = team.run.plan.tasks.map(({ name }) => name);
  const isOffPlan = role === "orchestrator" && !planned.includes(address);
  const text = sentences(
    `Spawned ${address}.`,
    needs.length > 0 ? `It starts when ${needs.join(" and ")} ${needs.length > 1 ? "have" : "has"} finished.` : "",
    isOffPlan ? `It is not in the plan, whose tasks are: ${planned.join(", ")}.` : "",
    delay(team),
  );
  return { address, parent, needs, text };
}

function send(team: Team, by: string, { address, text }: { address: string; text: string }) {
  const { id, to } = mail.send(team, by, address, text);
  const isFailed = team.find(to)?.state === "failed";
  return {
    id,
    to,
    text: sentences(`Sent to ${to}.`, isFailed ? "It has failed, and reads this once restarted." : delay(team)),
  };
}

function withdraw(team: Team, by: string, { subject }: { subject: string }) {
  const withdrawn = questions.withdraw(team, by, subject);
  const text =
    withdrawn.length > 0
      ? `Withdrew ${withdrawn.join(", ")}.`
      : "The user will not be asked about a call with those words that was denied in this turn.";
  return { withdrawn, text };
}

function answer(team: Team, by: string, { id, ...ruling }: Ruling & { id: string }) {
  const question = questions.findQuestion(team, id);
  if (question?.denial && by === USER) {
    const isClear = ruleOn(team, question, question.denial, ruling);
    const again = `That neither allows nor refuses it, so ${question.name} is as it was. ${choicesFor(question.denial)}`;
    return { ...questions.questionView(question), delay: delay(team), again: isClear ? undefined : again };
  }
  if (question && !question.denial && ruling.always)
    throw new UserError(`${question.name} is not about a permission.`, "Leave out --always.");
  if (ruling.rule && !ruling.always) throw new UserError("the answer was given as several words.", "Put it in quotes.");
  const answered = questions.answer(team, by, id, ruling.text ?? "");
  return { ...questions.questionView(answered), delay: delay(team), again: undefined };
}

function finish(team: Team, by: string, given: { text: string; facts: string[]; hasFailed: boolean }) {
  const { address, parent, report, state } = seats.finish(team, by, given.text, given.facts, given.hasFailed);
  // The seat knows what it wrote, and needs to see only what was added to that.
  const added = (report ?? "").slice(given.text.trim().length);
  const text =
    state === "merging"
      ? `Your work will now be merged into ${team.run.branch} and tested. If that fails, you get mail. If not, ${parent} gets your report.${added}\nEnd your turn.`
      : `Reported to ${parent}${state === "failed" ? " as given up" : ""}.${added}\nYour seat is closed. End your turn.`;
  return { address, report, state, text };
}

function cancel(team: Team, by: string, { address }: { address: string }) {
  const cancelled = seats.cancel(team, by, address).map((seat) => seat.address);
  return { cancelled, text: `Cancelled ${cancelled.join(", ")}. Any branch and worktree stay.` };
}

const sentences = (...parts: string[]) => parts.filter(Boolean).join(" ");

function delay({ run }: Team): string {
  if (run.state === "finished") return "The run has finished, so this is only on record.";
  return run.state === "running" && isAlive(run.loop) ? "" : "No seat wakes until `orch team resume`.";
}
