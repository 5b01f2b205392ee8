// What a run has to show for itself, from the records.
import path from "node:path";
import type { Question, Run, Seat } from "../store/team-records.ts";
import { caveatsOf } from "../walks/view.ts";
import { maskProse } from "./masking.ts";
import { parseMarkdown } from "./plan/markdown.ts";
import { dollars, hasGivenUp, ORCH, SUPERVISOR, type Team, USER } from "./team.ts";

/** The lines that `finish` and the merge add to a report. */
const FACT = /^(?:Not committed: |Its worktree has left |Its walk was left )/;
const DROPPED = /^Tests: (?:deleted|skipped|moved) /;

function whyLeft(seat: Seat): string {
  if (hasGivenUp(seat)) return `gave up. ${seat.report}`;
  return seat.state === "cancelled" ? "cancelled" : "not finished";
}

/** The report of the work that the run's branch holds, which stays there if the task is reopened. */
function mergedReport({ store, run }: Team, { address, state, report }: Seat): string | undefined {
  if (state === "finished") return report ?? "";
  const last = (kind: string) => store.log.last({ run: run.id, by: address, kind });
  return last("merge") && last("finish")?.text;
}

function tasksOf(team: Team) {
  const seats = team.seats().filter((seat) => team.ownsTask(seat));
  const unspawned = team.run.levels === 3 ? [] : team.run.plan.tasks.filter(({ name }) => !team.find(name));
  const left = seats.filter(({ state }) => state !== "finished");
  const merged = seats.filter((seat) => mergedReport(team, seat) !== undefined);
  return {
    merged,
    finished: seats.length - left.length,
    left: [
      ...left.map((seat) => `**${seat.address}**${merged.includes(seat) ? ", once reopened" : ""}: ${whyLeft(seat)}`),
      ...unspawned.map(({ name }) => `**${name}**: not started`),
    ],
  };
}

export function outcomeOf(team: Team): string {
  const { finished, left } = tasksOf(team);
  return `${finished} of ${finished + left.length} tasks are on ${team.run.branch}, for ${dollars(team.run.spentUsd)}.`;
}

export function titleOf({ plan }: Run): string {
  const [heading] = parseMarkdown(plan.text).sections;
  return heading?.level === 1 ? heading.title : path.basename(plan.file);
}

/** Markdown for a pull request. */
export const summaryOf = (team: Team): string =>
  `# ${maskProse(team, titleOf(team.run))}\n\n${descriptionOf(team)}`.trimEnd();

/** What a reviewer wants, each thing once: what changed, what to check, and what was decided by whom. */
export function descriptionOf(team: Team): string {
  const { branch, levels } = team.run;
  const { merged, left } = tasksOf(team);
  const reports = merged.map((seat) => ({ seat, ...partsOf(team, seat) }));
  const decisions = team.questions({ state: "answered" }).filter(({ answeredBy }) => answeredBy !== ORCH);
  const parts = [
    levels === 4 && team.seat(SUPERVISOR).report,
    list(
      "Changes",
      reports.map(({ seat, change }) => `**${seat.address}**: ${change}`),
    ),
    list("Not included", left),
    list(
      "To check",
      reports.flatMap(({ seat, caveats }) => caveats.map((caveat) => `**${seat.address}**: ${caveat}`)),
    ),
    list(
      "Tests deleted or skipped",
      merged.flatMap(({ address, droppedTests }) => droppedTests.map((test) => `**${address}** ${test}`)),
    ),
    list("Decisions", decisions.filter(({ denial }) => !denial).map(describeDecision)),
    // The tasks of a run that ended under the first release were never merged.
    branch && merged.length > 0 && `## Testing\n\n${testingOf(team.run)}`,
  ];
  return maskProse(team, parts.filter(Boolean).join("\n\n"));
}

const list = (title: string, items: string[]) =>
  items.length > 0 && `## ${title}\n\n${items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n")}`;

/** A report opens with a paragraph on what changed, and ends in the lines that we added to it. */
function partsOf(team: Team, seat: Seat): { change: string; caveats: string[] } {
  const walk = team.walkOf(seat);
  const ofWalk = walk ? caveatsOf(walk) : [];
  const isCaveat = (line: string) => ofWalk.includes(line) || FACT.test(line);
  const isOnDropped = (line: string) => seat.droppedTests.length > 0 && DROPPED.test(line);
  const lines = (mergedReport(team, seat) ?? "").split("\n");
  const own = lines.filter((line) => !isCaveat(line) && !isOnDropped(line)).join("\n");
  const paragraphs = own.split(/\n\s*\n/).filter((paragraph) => !/^#+ .*$/.test(paragraph));
  // A paragraph that ends in a colon leads in to the next.
  const change = paragraphs.slice(0, paragraphs[0]?.endsWith(":") ? 2 : 1).join("\n\n");
  return { change, caveats: lines.filter(isCaveat) };
}

/** Without what the seats on its way recommended, which the answer has overtaken. */
function describeDecision({ text, from, answer, answeredBy }: Question): string {
  const [asked = ""] = text.split(/\n\S+ adds: /);
  return `${from} asked: ${asked}\n\n**Decided by ${answeredBy === USER ? "the user" : answeredBy}:** ${answer}`;
}

function testingOf({ settings, branch, tip, earlierTests }: Run): string {
  const { testCommand } = settings.walk;
  if (!testCommand) return "The project had no test command, so nothing shows that these changes work together.";
  const change = earlierTests
    ? ` Tasks changed what the tests run, so \`${earlierTests.command}\` also passed as commit ${earlierTests.commit.slice(0, 7)} defined it.`
    : "";
  // The commit is named, since anyone can add to the branch afterwards.
  const tested = tip ? ` at ${tip.slice(0, 7)}` : "";
  return `\`${testCommand}\` passed on \`${branch}\`${tested}, which was tested after each task was merged.${change}`;
}
