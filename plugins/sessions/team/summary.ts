// What a run has to show for itself, from the records.
import path from "node:path";
import { oneLine } from "../common/text.ts";
import type { Seat } from "../store/team-records.ts";
import { parseMarkdown } from "./plan/markdown.ts";
import { dollars, hasGivenUp, ORCH, SUPERVISOR, type Team } from "./team.ts";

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

/** Markdown for a pull request. */
export function summaryOf(team: Team): string {
  const { plan, settings, branch, levels, earlierTests } = team.run;
  const { merged, left } = tasksOf(team);
  const list = (title: string, items: string[]) =>
    items.length > 0 && `## ${title}\n\n${items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n")}`;
  const [heading] = parseMarkdown(plan.text).sections;
  const decisions = team
    .questions({ state: "answered" })
    .filter(({ denial, answeredBy }) => !denial && answeredBy !== ORCH);
  const { testCommand } = settings.walk;
  const change = earlierTests
    ? ` Tasks changed what the tests run, so \`${earlierTests.command}\` also passed as commit ${earlierTests.commit.slice(0, 7)} defined it.`
    : "";
  const testing = testCommand
    ? `\`${testCommand}\` passed on \`${branch}\`, which was tested after each task was merged.${change}`
    : "The project had no test command, so nothing shows that these changes work together.";
  return [
    `# ${heading?.level === 1 ? heading.title : path.basename(plan.file)}`,
    levels === 4 && team.seat(SUPERVISOR).report,
    list(
      "Changes",
      merged.map((seat) => `**${seat.address}**: ${mergedReport(team, seat)}`),
    ),
    list("Not included", left),
    list(
      "Decisions",
      decisions.map(
        ({ text, answer, answeredBy }) => `${oneLine(text, 200)} **${oneLine(answer ?? "", 300)}** (${answeredBy})`,
      ),
    ),
    list(
      "Tests deleted or skipped",
      merged.flatMap(({ address, droppedTests }) => droppedTests.map((test) => `**${address}** ${test}`)),
    ),
    // The tasks of a run that ended under the first release were never merged.
    branch && merged.length > 0 && `## Testing\n\n${testing}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
