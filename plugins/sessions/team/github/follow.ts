// Turns a pull request's feedback into work for the task that owns the code.
import path from "node:path";
import { escapeRegExp } from "orchestration-kit";
import { blameOf, filesOf, mergesOf } from "../host/history.ts";
import { isSpent } from "../loop/allowance.ts";
import { post } from "../mail.ts";
import { reopen } from "../steering.ts";
import { isClosed, ORCH, SUPERVISOR, type Team } from "../team.ts";
import { type Feedback, failedChecks, reviewComments } from "./feedback.ts";
import type { Publisher, Pull } from "./pull-request.ts";
import { NO_GRANT } from "./trust.ts";

/** Returns a line for the user on each piece of feedback, and whether any seat got work. */
export async function takeFeedback(publisher: Publisher, pull: Pull, pushed: string) {
  const { team, github } = publisher;
  const handled = team.refresh().pullRequest?.handled ?? [];
  // Right after a push, GitHub may still give the commit before it, whose failures are out of date.
  const checks = pull.head.sha === pushed ? await failedChecks(github, pull, handled) : [];
  const byOwner = new Map<string, Feedback[]>();
  const lines: string[] = [];
  for (const item of [...checks, ...(await reviewComments(github, pull, handled))]) {
    if (item.leftOutBecause) {
      if (!item.isUndecided) team.change(() => markHandled(team, [item]));
      lines.push(`Left out ${item.subject}: ${item.leftOutBecause}.`);
      continue;
    }
    const owner = await ownerOf(publisher, item);
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), item]);
  }
  if (byOwner.size > 0 && isSpent(team.run.budgetUsd - team.run.spentUsd)) {
    const waiting = "Feedback waits, since the budget is spent. To raise it: orch team pr --follow --budget USD";
    return { lines: [...lines, waiting], hasWork: false };
  }
  const given = [...byOwner].flatMap(([owner, items]) => team.change(() => assign(team, owner, items)));
  return { lines: [...lines, ...given], hasWork: given.length > 0 };
}

/** Inside a transaction, so that feedback is given exactly once, however many follow the request. */
function assign(team: Team, owner: string, found: Feedback[]): string[] {
  // The run may have been replaced while GitHub was being asked.
  if (team.isReplaced()) return [];
  // Someone chose to cancel that task, and a reviewer's remark does not overrule them.
  const isCancelled = team.seat(owner).state === "cancelled";
  const seat = team.seat(isCancelled ? SUPERVISOR : owner);
  const items = found.filter(({ key }) => !team.run.pullRequest?.handled.includes(key));
  // A seat whose work is being merged reads no mail. It is reopened in a later round.
  if (items.length === 0 || seat.state === "merging") return [];
  const unowned = isCancelled
    ? `It is about the work of ${owner}, which was cancelled. If it asks for a change, spawn a task for that. Then finish again.`
    : "No one task is known to own this. Reopen the one that should mend it, or spawn another, and then finish again.";
  const advice = team.ownsTask(seat) ? "Mend what is right in it. If you disagree, say why in your report." : unowned;
  const quoted = items.map(({ subject, detail }) => `This is ${subject}:\n${detail}`);
  const text = [`The pull request has feedback. ${advice}`, NO_GRANT, ...quoted].join("\n\n");
  if (isClosed(seat) || seat.state === "failed") reopen(team, ORCH, seat.address, text);
  else post(team, ORCH, seat.address, text);
  markHandled(team, items);
  return items.map(({ subject }) => `Gave ${seat.address} ${subject}.`);
}

function markHandled({ store, run }: Team, items: Feedback[]): void {
  if (!run.pullRequest) return;
  const handled = [...run.pullRequest.handled, ...items.map(({ key }) => key)];
  store.runs.update(run, { pullRequest: { ...run.pullRequest, handled } });
}

/** The task that wrote the line, or last changed the file, or is alone in having its files named. Else the supervisor. */
async function ownerOf({ team, git }: Publisher, { place, detail }: Feedback): Promise<string> {
  const { run } = team;
  const merges = (await mergesOf(git, run)).filter(({ source }) => team.find(source));
  const blamed = place?.line && (await blameOf(git, run, place.commit, place.path, place.line));
  const author = merges.find(({ commit }) => commit === blamed);
  if (author) return author.source;

  const lastChangedBy = new Map<string, string>();
  for (const merge of merges.toReversed()) {
    for (const file of await filesOf(git, run, merge)) lastChangedBy.set(file, merge.source);
  }
  const files = place ? [place.path] : [...lastChangedBy.keys()].filter((file) => mentions(detail, file));
  const named = new Set(files.flatMap((file) => lastChangedBy.get(file) ?? []));
  const [only, ...others] = named.size > 0 ? named : new Set(merges.map(({ source }) => source));
  return only && others.length === 0 ? only : SUPERVISOR;
}

/** By its name alone, since a runner prints paths from its own folder. */
const mentions = (text: string, file: string): boolean =>
  new RegExp(`(?<![\\w.-])${escapeRegExp(path.posix.basename(file))}(?![\\w-])`).test(text);
