// What seats and the user do to a run. Each is one transaction, and says what happens next.

import { type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { isAlive } from "../../common/process.ts";
import { gitOf } from "../../store/place.ts";
import { factsOf } from "../host/worktrees.ts";
import * as mail from "../mail.ts";
import { choicesFor, type Ruling, ruleOn } from "../permissions.ts";
import * as questions from "../questions.ts";
import * as seats from "../seats.ts";
import { type Team, USER } from "../team.ts";
import { waitFor } from "../waiting.ts";
import { act, openTeam } from "./open.ts";
import { questionView } from "./overview.ts";

export const spawn = (project: Project, given: Parameters<typeof seats.spawn>[2]) =>
  act(project, (team, by) => {
    const seat = seats.spawn(team, by, given);
    const { address, parent, role } = seat;
    const needs = team.unmetNeeds(seat);
    const isOffPlan = role === "orchestrator" && !team.run.plan.tasks.some(({ name }) => name === address);
    const text = [
      `Spawned ${address}.`,
      needs.length > 0 ? `It starts when ${needs.join(" and ")} ${needs.length > 1 ? "have" : "has"} finished.` : "",
      isOffPlan
        ? `It is not in the plan, whose tasks are: ${team.run.plan.tasks.map(({ name }) => name).join(", ")}.`
        : "",
      delay(team),
    ];
    return { address, parent, needs, text: sentences(...text) };
  });

export const send = (project: Project, address: string, text: string) =>
  act(project, (team, by) => {
    const { id, to } = mail.send(team, by, address, text);
    const isFailed = team.find(to)?.state === "failed";
    return {
      id,
      to,
      text: sentences(`Sent to ${to}.`, isFailed ? "It has failed, and reads this once restarted." : delay(team)),
    };
  });

export const ask = (project: Project, text: string) =>
  act(project, (team, by) => questionView(questions.ask(team, by, text)));

export const wait = (project: Project, subject: string | undefined) =>
  act(project, (team, by) => ({ text: waitFor(team, by, subject) }));

export const withdraw = (project: Project, subject: string) =>
  act(project, (team, by) => {
    const withdrawn = questions.withdraw(team, by, subject);
    const text =
      withdrawn.length > 0
        ? `Withdrew ${withdrawn.join(", ")}.`
        : "The user will not be asked about a call with those words that was denied in this turn.";
    return { withdrawn, text };
  });

export const escalate = (project: Project, id: string, note: string | undefined) =>
  act(project, (team, by) => questionView(questions.escalate(team, by, id, note)));

export const answer = (project: Project, id: string, ruling: Ruling) =>
  act(project, (team, by) => {
    const question = questions.findQuestion(team, id);
    if (question?.denial && by === USER) {
      const isClear = ruleOn(team, question, question.denial, ruling);
      const again = `That neither allows nor refuses it, so ${question.name} is as it was. ${choicesFor(question.denial)}`;
      return { ...questionView(question), delay: delay(team), again: isClear ? undefined : again };
    }
    if (question && !question.denial && ruling.always)
      throw new UserError(`${question.name} is not about a permission.`, "Leave out --always.");
    if (ruling.rule && !ruling.always)
      throw new UserError("the answer was given as several words.", "Put it in quotes.");
    return { ...questionView(questions.answer(team, by, id, ruling.text ?? "")), delay: delay(team), again: undefined };
  });

export async function finish(project: Project, text: string, hasFailed: boolean) {
  const caller = callerOf(project);
  const facts = caller ? await factsOf(gitOf(project), openTeam(project).seat(caller.address)) : [];
  return act(project, (team, by) => {
    const { address, parent, report, state } = seats.finish(team, by, text, facts, hasFailed);
    // The seat knows what it wrote, and needs to see only what was added to that.
    const added = (report ?? "").slice(text.trim().length);
    const news =
      state === "merging"
        ? `Your work will now be merged into ${team.run.branch} and tested. If that fails, you get mail. If not, ${parent} gets your report.${added}\nEnd your turn.`
        : `Reported to ${parent}${state === "failed" ? " as given up" : ""}.${added}\nYour seat is closed. End your turn.`;
    return { address, report, state, text: news };
  });
}

export const cancel = (project: Project, address: string) =>
  act(project, (team, by) => {
    const cancelled = seats.cancel(team, by, address).map((seat) => seat.address);
    return { cancelled, text: `Cancelled ${cancelled.join(", ")}. Any branch and worktree stay.` };
  });

/** The user has no turn to end, so their mail is read once it is printed. */
export const inbox = (project: Project) =>
  act(project, (team, by) => {
    const offered = mail.offer(team, by);
    if (by === USER) mail.settleOffers(team, by, "read");
    return {
      mail: offered.map(({ from, text }) => ({ from, text })),
      text: mail.describeMail(offered) || "No new mail.",
    };
  });

const sentences = (...parts: string[]) => parts.filter(Boolean).join(" ");

function delay({ run }: Team): string {
  if (run.state === "finished") return "The run has finished, so this is only on record.";
  return run.state === "running" && isAlive(run.loop) ? "" : "No seat wakes until `orch team resume`.";
}
