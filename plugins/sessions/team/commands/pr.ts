// pr: publishes the run, and follows its pull request.
import { setTimeout as sleep } from "node:timers/promises";
import { type CommandContext, isUserError, printable, UserError } from "orchestration-kit";
import { commitOf } from "../../common/changes.ts";
import { gitOf } from "../../store/place.ts";
import type { PullRequest } from "../../store/team-records.ts";
import { GitHub, GitHubError } from "../github/api.ts";
import { takeFeedback } from "../github/follow.ts";
import { type Publisher, type Pull, publish, readPull, stateOf } from "../github/pull-request.ts";
import { isSpent } from "../loop/allowance.ts";
import { descriptionOf } from "../summary.ts";
import { dollars, type Team } from "../team.ts";
import { startLoop } from "./loop.ts";
import { expectUser, openTeam } from "./open.ts";

interface PrArguments {
  follow: boolean;
  base?: string;
  budget?: number;
  every: number;
}

export async function pr({ follow, base, budget, every }: PrArguments, context: CommandContext) {
  const { project } = context;
  expectUser(project, "pr");
  if (!(every > 0)) throw new UserError(`--every cannot be ${every}.`, "Give a number of seconds.");
  const team = openTeam(project);
  if (budget !== undefined) setBudget(team, budget);
  const github = new GitHub(team.run.root, (message) => project.warn(message));
  const publisher = { team, github, git: gitOf(project) };
  const opened = await publish(publisher, base);
  const pull = follow && opened.state === "open" ? await followPull(publisher, every * 1000, context) : opened;
  const { number, html_url: url } = pull;
  return { number, url, state: stateOf(pull), text: `Pull request #${number} is ${stateOf(pull)}: ${url}` };
}

function setBudget(team: Team, budgetUsd: number): void {
  team.change(() => {
    if (isSpent(budgetUsd - team.run.spentUsd))
      throw new UserError(`${dollars(team.run.spentUsd)} is already spent.`, "Give --budget a larger total.");
    team.store.runs.update(team.run, { budgetUsd });
  });
}

/** Until it is merged or closed. What has been dealt with is in the store, so this can be ended and begun at any time. */
async function followPull(publisher: Publisher, everyMs: number, { project, terminal }: CommandContext): Promise<Pull> {
  const { team, git, github } = publisher;
  const request = team.run.pullRequest as PullRequest;
  let said: string[] = [];
  const say = (lines: string[]) => {
    const news = terminal?.wantsJson ? [] : lines.filter((line) => !said.includes(line));
    for (const line of news) terminal?.output.write(`${printable(line)}\n`);
    said = lines;
  };
  say([`Following ${request.url} until it is merged or closed. Ctrl-C ends this, and not the team.`]);
  for (let published = ""; ; await sleep(everyMs)) {
    try {
      const pull = await readPull(github, request);
      if (pull.state !== "open") return pull;
      const { root, branch, base } = team.refresh();
      const commit = await commitOf(git, root, branch ?? base);
      const { lines, hasWork } = await takeFeedback(publisher, pull, commit);
      if (hasWork && team.run.state === "running") await startLoop(project, team);
      const isHalted = hasWork && team.run.state !== "running";
      say([...lines, ...(isHalted ? ["No seat wakes until `orch team resume`."] : [])]);

      const current = `${commit}\n${descriptionOf(team)}`;
      if (current !== published) await publish(publisher);
      if (!published.startsWith(commit) && pull.head.sha !== commit) say([`Pushed ${commit.slice(0, 7)}.`]);
      published = current;
    } catch (error) {
      // Over days, the network and GitHub will fail now and then. A login that is refused does not mend itself.
      if (!isUserError(error) || (error instanceof GitHubError && error.status === 401)) throw error;
      say([error.message]);
      if (error instanceof GitHubError && error.retryAt) await sleep(Math.max(0, error.retryAt - Date.now()));
    }
  }
}
