// The first prompt of a fresh session: its task, its predecessor's note, and what the records say.
import { seatScope } from "../common/caller.ts";
import { clip, oneLine } from "../common/text.ts";
import type { Seat } from "../store/team-records.ts";
import { describeStep, describeWalk } from "../walks/view.ts";
import { seatLine } from "./briefs.ts";
import { describeQuestion } from "./questions.ts";
import { askersOf, isLeader, type Team } from "./team.ts";

const MAX_PLAN = 40_000;

/** @param worktree The branch and the changed files. */
export function openingFor(team: Team, seat: Seat, worktree: string | undefined): string {
  const note = team.store.handoffs.last({ scope: seatScope(seat) });
  const walk = team.walkOf(seat);
  const { decisionNotes } = team.run.settings;
  return [
    seatLine(seat),
    ...assignmentOf(team, seat),
    decisionNotes &&
      `The user's notes on how they decide. Ask about whatever they keep for themselves:\n${decisionNotes}`,
    team.run.branch && `The run's branch, which holds all finished tasks: ${team.run.branch}`,
    note && `You take over from an earlier session. Do not redo what it finished. Its note:\n\n${note.text}`,
    ...recordsOf(team, seat),
    worktree,
    walk && (walk.state === "done" ? describeStep(walk) : describeWalk(team.store, walk)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function assignmentOf(team: Team, seat: Seat): string[] {
  const { plan } = team.run;
  if (!isLeader(seat)) {
    const reports = seat.needs.map((address) => `${address} has finished before you: ${team.seat(address).report}`);
    const hasPreamble = /^[^#\s]/m.test(plan.preamble);
    const preamble = hasPreamble ? [`From the plan, for all tasks:\n${plan.preamble}`] : [];
    return [`Your task:\n${seat.brief}`, ...preamble, ...reports];
  }
  const tasks = plan.tasks.map(({ name, needs }) =>
    needs.length > 0 ? `${name} (after ${needs.join(" and ")})` : name,
  );
  return [
    `The plan:\n${clip(plan.text, MAX_PLAN, plan.file)}`,
    team.run.levels === 3
      ? "The supervisor delivers all of it as one task."
      : `Its tasks, by name: ${tasks.join(", ")}`,
  ];
}

/** These are facts, where the note is what one session remembered. */
function recordsOf(team: Team, { address }: Seat): string[] {
  const list = (title: string, lines: string[]) => (lines.length > 0 ? `${title}:\n- ${lines.join("\n- ")}` : []);
  const describeChild = ({ address, state, branch, report }: Seat) =>
    `${address}: ${state}${branch ? `, on ${branch}` : ""}${report ? `. ${oneLine(report, 200)}` : ""}`;
  const asked = team
    .questions()
    .filter((each) => askersOf(each).includes(address))
    .map(({ name, text, answer, holder }) => {
      return `${name}: ${oneLine(text, 300)} ${answer ? `Answer: ${oneLine(answer, 1000)}` : `(waiting, with ${holder})`}`;
    });
  return [
    list("Seats that are already spawned under you", team.seats({ parent: address }).map(describeChild)),
    list("Questions that wait for you", team.questions({ state: "open", holder: address }).map(describeQuestion)),
    list("Questions that your seat has asked", asked),
  ].flat();
}
