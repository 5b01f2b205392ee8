// Changes a run's course: sends a closed seat back to work, or takes up a changed plan.
import { UserError } from "orchestration-kit";
import { seatScope } from "../common/caller.ts";
import { clip, required } from "../common/text.ts";
import type { Plan, Seat, Task } from "../store/team-records.ts";
import { beginWalk, unstick } from "../walks/progress.ts";
import { post } from "./mail.ts";
import { isClosed, ORCH, SUPERVISOR, type Team, USER } from "./team.ts";

export function reopen(team: Team, by: string, address: string, text: string): Seat {
  const seat = team.seat(address);
  const reason = required(text, "what it should do");
  if (by !== ORCH && !team.above(address).includes(by))
    throw new UserError(`${address} is not yours to reopen.`, "Name a seat below you.");
  if (!isClosed(seat) && seat.state !== "failed")
    throw new UserError(`${address} is still at work.`, `Tell it with: orch team send ${address} TEXT`);
  const { branch } = team.run;
  const isBehind = seat.branch && branch;
  revive(team, address);
  team.log(by, "reopen", `${address}: ${reason}`);
  const catchUp = isBehind ? `\nFirst take in what others have finished: git merge ${branch}` : "";
  const steps = team.walkOf(seat) ? "\nThen follow your walk (orch step show), and finish again." : "";
  post(team, by, address, `Your seat is open again: ${reason}${catchUp}${steps}`);
  if (by !== seat.parent) post(team, by, seat.parent, `I have reopened ${address}: ${clip(reason, 500)}`);
  return team.seat(address);
}

/** With the closed seats above it, which have to hear its report. */
function revive(team: Team, address: string): void {
  for (const each of [address, ...team.above(address)]) {
    const seat = team.find(each);
    if (!seat || (!isClosed(seat) && seat.state !== "failed")) continue;
    team.store.seats.update(seat, {
      state: "open",
      report: null,
      failures: 0,
      failedMerges: 0,
      notBefore: 0,
      nudges: 0,
    });
    const walk = team.walkOf(seat);
    if (walk?.state === "stuck") unstick(team.store, walk);
    if (walk?.state === "done")
      beginWalk(
        team.store,
        seatScope(seat),
        { ...team.run.settings.walk, base: team.run.branch ?? team.run.base },
        walk.task,
        team.now(),
      );
  }
  if (team.run.state === "finished") team.store.runs.update(team.run, { state: "running" });
}

/** Tasks that are under way are told of a change, and none is cancelled: that is for the supervisor to judge. */
export function adoptPlan(team: Team, plan: Plan) {
  const old = team.run.plan;
  const taskIn = ({ tasks }: Plan, name: string) => tasks.find((task) => task.name === name);
  const namesOf = (tasks: Task[]) => tasks.map(({ name }) => name);
  const added = namesOf(plan.tasks.filter(({ name }) => !taskIn(old, name)));
  const removed = namesOf(old.tasks.filter(({ name }) => !taskIn(plan, name)));
  const changed = plan.tasks.filter(({ name, text }) => (taskIn(old, name)?.text ?? text) !== text);
  team.store.runs.update(team.run, { plan });
  for (const task of changed) reassign(team, task, taskIn(old, task.name) as Task);
  for (const seat of plan.preamble === old.preamble ? [] : team.active()) {
    if (team.writesCode(seat) && seat.session)
      post(team, USER, seat.address, `The plan's text for all tasks is now:\n${plan.preamble}`);
  }

  const changes = { added, changed: namesOf(changed), removed };
  const lines = Object.entries(changes).flatMap(([kind, names]) =>
    names.length > 0 ? `${kind}: ${names.join(", ")}` : [],
  );
  team.log(USER, "replan", lines.join("; "));
  if (lines.length === 0) return { ...changes, lines };
  revive(team, SUPERVISOR);
  const advice =
    team.run.levels === 3
      ? "Deliver it as it now stands."
      : "Spawn what was added, cancel what was removed, and reopen a closed task if its change calls for it.";
  post(team, USER, SUPERVISOR, `The plan in ${plan.file} has changed (${lines.join("; ")}). ${advice}`);
  return { ...changes, lines };
}

function reassign(team: Team, task: Task, before: Task): void {
  const seat = team.find(task.name);
  if (!seat) return;
  // What the supervisor added to the brief stays.
  const brief = seat.brief.replace(before.text, () => task.text);
  team.store.seats.update(seat, { brief, ...(!seat.folder && { needs: task.needs }) });
  if (seat.session && !isClosed(seat))
    post(team, USER, seat.address, `Your task has changed, and is now:\n${task.text}`);
}
