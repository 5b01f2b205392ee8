// Opens or updates the run's pull request.
import { type Git, printable, UserError } from "orchestration-kit";
import { currentBranch, succeeds } from "../../common/changes.ts";
import { clip } from "../../common/text.ts";
import type { PullRequest } from "../../store/team-records.ts";
import { maskProse } from "../masking.ts";
import { descriptionOf, titleOf } from "../summary.ts";
import { SUPERVISOR, type Team, USER } from "../team.ts";
import { type GitHub, REPO } from "./api.ts";
import { closingNothing } from "./closing.ts";
import { issueOf } from "./issues.ts";
import { commitToPush, describeUnpushed, freeName, push, REMOTE, unpushedCommits } from "./push.ts";

export interface Pull {
  number: number;
  html_url: string;
  state: string;
  merged_at: string | null;
  body: string | null;
  head: { sha: string };
  base: { sha: string };
}

/** All that a pull request is made from. */
export interface Publisher {
  team: Team;
  git: Git;
  github: GitHub;
}

interface Choices {
  base?: string;
  withUnpushed?: boolean;
}

/** What lies between these is ours to rewrite. What the user adds round them stays. */
const OPENING = "<!-- orch team pr: start -->";
const CLOSING = "<!-- orch team pr: end -->";
/** GitHub takes 65,536 characters. */
const MAX_DESCRIPTION = 55_000;

export const stateOf = ({ state, merged_at }: Pull): string => (merged_at ? "merged" : state);

export const readPull = (github: GitHub, { number }: PullRequest) => github.get<Pull>(`${REPO}/pulls/${number}`);

/** It may be repeated at any point, and makes one request. One that is merged or closed is left as it is. */
export async function publish(publisher: Publisher, { base, withUnpushed }: Choices = {}): Promise<Pull> {
  const { team, git, github } = publisher;
  const { pullRequest } = team.refresh();
  const known = pullRequest && (await readPull(github, pullRequest));
  if (known && known.state !== "open") return known;
  const commit = await commitToPush(git, team);
  const unpushed = withUnpushed ? [] : await unpushedCommits(git, team, commit, known?.head.sha);
  if (unpushed.length > 0)
    throw new UserError(
      `nothing was pushed, since ${describeUnpushed(unpushed.map(printable))}`,
      "If they may be published, push them yourself, or run `orch team pr --with-unpushed`.",
    );
  if (!known) return open(publisher, commit, base);
  await push(git, team.run, commit, pullRequest.head);
  return describe(publisher, known);
}

/** What `publish` would send. It only reads. */
export async function draft(publisher: Publisher, givenBase: string | undefined) {
  const { team, git, github } = publisher;
  const { pullRequest } = team.refresh();
  const known = pullRequest && (await readPull(github, pullRequest));
  const commit = await commitToPush(git, team);
  const { head, base } = known
    ? { head: pullRequest.head, base: undefined }
    : await destinationOf(publisher, givenBase);
  const unpushed = await unpushedCommits(git, team, commit, known?.head.sha);
  return { known, commit, head, base, unpushed, title: requestTitle(team), body: bodyOf(team) };
}

async function destinationOf(publisher: Publisher, givenBase: string | undefined) {
  const { team, git, github } = publisher;
  const repo = await github.get<{ default_branch: string; owner: { login: string } }>(REPO);
  const url = (await git.runIn(team.run.root, "config", "--get", `remote.${REMOTE}.url`).catch(() => "")).trim();
  if (!url) throw new UserError(`there is no remote named ${REMOTE}.`, `Add it: git remote add ${REMOTE} URL`);
  // The remote may be the user's fork of the repo that gets the request.
  const owner = /^[^/.].*[:/]([\w-]+)\/[^/]+\/?$/.exec(url)?.[1] ?? repo.owner.login;
  const head = await freeName(git, team.run);
  return { head, label: `${owner}:${head}`, base: givenBase ?? (await pushedBranch(publisher)) ?? repo.default_branch };
}

async function open(publisher: Publisher, commit: string, givenBase: string | undefined): Promise<Pull> {
  const { team, git, github } = publisher;
  // Asked before the push, so that nothing leaves the machine if GitHub cannot be reached.
  const { head, label, base } = await destinationOf(publisher, givenBase);
  await push(git, team.run, commit, head);

  const [existing] = await github.list<Pull>(`${REPO}/pulls?state=open&head=${encodeURIComponent(label)}`);
  const request = { title: requestTitle(team), head: label, base, body: bodyOf(team) };
  const pull = existing
    ? await describe(publisher, existing)
    : await github.send<Pull>("POST", `${REPO}/pulls`, request);
  team.change(() => {
    team.store.runs.update(team.run, { pullRequest: { number: pull.number, url: pull.html_url, head, handled: [] } });
    team.log(USER, "pr", pull.html_url);
  });
  return pull;
}

/** The user's own branch, if the run began on it and the remote has it. */
async function pushedBranch({ team, git }: Publisher): Promise<string | undefined> {
  const { root, base, branch } = team.run;
  const current = await currentBranch(git, root);
  const holdsBase = await succeeds(
    git.runIn(root, "merge-base", "--is-ancestor", base, `refs/remotes/${REMOTE}/${current}`),
  );
  return current !== branch && holdsBase ? current : undefined;
}

async function describe({ team, github }: Publisher, pull: Pull): Promise<Pull> {
  // A description that was edited in the browser comes back with CRLF.
  const old = (pull.body ?? "").replaceAll("\r\n", "\n");
  const start = old.indexOf(OPENING);
  const end = old.indexOf(CLOSING, start);
  const hasOurs = start >= 0 && end >= 0;
  const body = hasOurs
    ? old.slice(0, start) + bodyOf(team) + old.slice(end + CLOSING.length)
    : `${old}\n\n${bodyOf(team)}`.trim();
  return body === old ? pull : github.send<Pull>("PATCH", `${REPO}/pulls/${pull.number}`, { body });
}

/** A squash merge makes it a commit's subject. */
const requestTitle = (team: Team): string => clip(closingNothing(maskProse(team, titleOf(team.run))), 250);

function bodyOf(team: Team): string {
  const { plan, levels } = team.run;
  const isFinished = (task: string) => team.find(levels === 3 ? SUPERVISOR : task)?.state === "finished";
  const closed = plan.tasks.filter(({ name }) => isFinished(name)).flatMap(({ name }) => issueOf(plan, name) ?? []);
  // A seat's "fixes #7" would close an issue that is not done, and its `<!--` would hide what follows.
  const description = closingNothing(descriptionOf(team)).replaceAll("<!--", "&lt;!--");
  const closing = closed.map((number) => `Closes #${number}`).join("\n");
  // The closing lines come first, where no fence that a seat left open can swallow them.
  return [OPENING, closing, clip(description, MAX_DESCRIPTION, "orch team summary"), CLOSING]
    .filter(Boolean)
    .join("\n\n");
}
