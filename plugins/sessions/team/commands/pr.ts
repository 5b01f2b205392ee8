// pr: publishes the run, and follows its pull request.
import { setTimeout as sleep } from "node:timers/promises";
import { type CommandContext, isUserError, printable, UserError } from "orchestration-kit";
import { gitOf } from "../../store/place.ts";
import type { PullRequest } from "../../store/team-records.ts";
import { GitHub, GitHubError } from "../github/api.ts";
import { takeFeedback } from "../github/follow.ts";
import { draft, type Publisher, type Pull, publish, readPull, stateOf } from "../github/pull-request.ts";
import { describeUnpushed, REMOTE, testedCommit } from "../github/push.ts";
import { isSpent } from "../loop/allowance.ts";
import { descriptionOf } from "../summary.ts";
import { dollars, type Team } from "../team.ts";
import { startLoop } from "./loop.ts";
import { expectUser, openTeam } from "./open.ts";

interface PrArguments {
  follow: boolean;
  dryRun: boolean;
  withUnpushed: boolean;
  base?: string;
  budget?: number;
  every: number;
}

export async function pr(args: PrArguments, context: CommandContext) {
  const { follow, dryRun, budget, every } = args;
  const { project } = context;
  expectUser(project, "pr");
  if (!(every > 0)) throw new UserError(`--every cannot be ${every}.`, "Give a number of seconds.");
  const team = openTeam(project);
  const github = new GitHub(team.run.root, (message) => project.warn(message));
  const publisher = { team, github, git: gitOf(project) };
  if (dryRun) return preview(publisher, args);
  if (budget !== undefined) setBudget(team, budget);
  const opened = await publish(publisher, args);
  const pull = follow && opened.state === "open" ? await followPull(publisher, every * 1000, context) : opened;
  const { number, html_url: url } = pull;
  return { number, url, state: stateOf(pull), text: `Pull request #${number} is ${stateOf(pull)}: ${url}` };
}

async function preview(publisher: Publisher, { base: givenBase, withUnpushed }: PrArguments) {
  const { known, ...request } = await draft(publisher, givenBase);
  if (known && known.state !== "open")
    return { text: `Pull request #${known.number} is ${stateOf(known)}, so nothing would be sent.` };
  const { commit, head, base, unpushed, title, body } = request;
  const action = known ? `update pull request #${known.number}` : `open a pull request into ${base}: ${title}`;
  const verdict = withUnpushed ? "As --with-unpushed allows," : "It needs --with-unpushed, since";
  const parts = [
    `Nothing was sent. This would push ${commit.slice(0, 7)} to ${head} on ${REMOTE}, and ${action}`,
    ...(unpushed.length > 0 ? [`${verdict} ${describeUnpushed(unpushed.map(printable))}`] : []),
    body,
  ];
  return { ...request, text: parts.join("\n\n") };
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
    if (team.isReplaced())
      throw new UserError(
        `a later run has been started, so ${request.url} is no longer followed.`,
        "Its feedback is now yours to deal with. For the new run: orch team pr --follow",
      );
    // Said together, so that what lasts from round to round is said once.
    const lines: string[] = [];
    try {
      const pull = await readPull(github, request);
      if (pull.state !== "open") return pull;
      const commit = await testedCommit(git, team.refresh());
      const { lines: given, hasWork } = await takeFeedback(publisher, pull, commit);
      lines.push(...given);
      if (hasWork && team.run.state === "running") await startLoop(project, team);
      if (hasWork && team.run.state !== "running") lines.push("No seat wakes until `orch team resume`.");

      const current = `${commit}\n${descriptionOf(team)}`;
      // --with-unpushed was consent to the commits that were there then, and not to any that come later.
      if (current !== published) await publish(publisher);
      if (!published.startsWith(commit) && pull.head.sha !== commit) lines.push(`Pushed ${commit.slice(0, 7)}.`);
      published = current;
      say(lines);
    } catch (error) {
      // Over days, the network and GitHub will fail now and then. A login that is refused does not mend itself.
      if (!isUserError(error) || (error instanceof GitHubError && error.status === 401)) throw error;
      say([...lines, ...error.message.split("\n")]);
      if (error instanceof GitHubError && error.retryAt) await sleep(Math.max(0, error.retryAt - Date.now()));
    }
  }
}
