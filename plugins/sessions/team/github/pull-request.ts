// Pushes the run's branch, and opens or updates its pull request. Nothing else in the product pushes.
import { type Git, isUserError, messageOf, UserError } from "orchestration-kit";
import { commitOf, currentBranch, succeeds } from "../../common/changes.ts";
import { clip } from "../../common/text.ts";
import type { PullRequest } from "../../store/team-records.ts";
import { descriptionOf, titleOf } from "../summary.ts";
import { SUPERVISOR, type Team, USER } from "../team.ts";
import { type GitHub, REPO } from "./api.ts";
import { issueOf } from "./issues.ts";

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

const REMOTE = "origin";
/** What lies between these is ours to rewrite. What the user adds round them stays. */
const OPENING = "<!-- orch team pr: start -->";
const CLOSING = "<!-- orch team pr: end -->";
/** GitHub takes 65,536 characters. */
const MAX_DESCRIPTION = 55_000;
const CLOSING_WORDS =
  /\b((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+)(?=(?:[\w.-]+\/[\w.-]+)?#\d|GH-\d|https?:\S+\/issues\/)/gi;

export const stateOf = ({ state, merged_at }: Pull): string => (merged_at ? "merged" : state);

export const readPull = (github: GitHub, { number }: PullRequest) => github.get<Pull>(`${REPO}/pulls/${number}`);

/** It may be repeated at any point, and makes one request. One that is merged or closed is left as it is. */
export async function publish(publisher: Publisher, base?: string): Promise<Pull> {
  const { team, git, github } = publisher;
  const { pullRequest, branch, root, base: start } = team.refresh();
  const known = pullRequest && (await readPull(github, pullRequest));
  if (known && known.state !== "open") return known;
  if (!branch || (await commitOf(git, root, branch)) === start)
    throw new UserError("no task has been merged yet, so there is nothing to review.", "See `orch team status`.");
  if (!known) return open(publisher, branch, base);
  await push(publisher, pullRequest.head);
  return describe(publisher, known);
}

async function open(publisher: Publisher, head: string, givenBase: string | undefined): Promise<Pull> {
  const { team, git, github } = publisher;
  // Asked before the push, so that nothing leaves the machine if GitHub cannot be reached.
  const repo = await github.get<{ default_branch: string; owner: { login: string } }>(REPO);
  const url = (await git.runIn(team.run.root, "config", "--get", `remote.${REMOTE}.url`).catch(() => "")).trim();
  if (!url) throw new UserError(`there is no remote named ${REMOTE}.`, `Add it: git remote add ${REMOTE} URL`);
  // The remote may be the user's fork of the repo that gets the request.
  const owner = /^[^/.].*[:/]([\w-]+)\/[^/]+\/?$/.exec(url)?.[1] ?? repo.owner.login;
  const label = `${owner}:${head}`;
  await push(publisher, head);

  const [existing] = await github.list<Pull>(`${REPO}/pulls?state=open&head=${encodeURIComponent(label)}`);
  const base = givenBase ?? (await pushedBranch(publisher)) ?? repo.default_branch;
  const request = { title: clip(titleOf(team.run), 250), head: label, base, body: bodyOf(team) };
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

/** One ref by its full name, whatever the user's config would send along. */
async function push({ team, git }: Publisher, head: string): Promise<void> {
  const { root, branch } = team.run;
  const flags = ["--no-follow-tags", "--recurse-submodules=no"];
  try {
    await git.runIn(root, "push", ...flags, REMOTE, `refs/heads/${branch}:refs/heads/${head}`);
  } catch (cause) {
    const problem = isUserError(cause) ? cause.problem : messageOf(cause);
    const remedy = /fetch first|non-fast-forward/.test(problem)
      ? `${head} on ${REMOTE} has other commits, and is never forced. To take them in: git pull ${REMOTE} ${head} && orch team replan`
      : "Put that right, and run `orch team pr` again.";
    throw new UserError(problem, remedy, { cause });
  }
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

function bodyOf(team: Team): string {
  const { plan, levels } = team.run;
  const isFinished = (task: string) => team.find(levels === 3 ? SUPERVISOR : task)?.state === "finished";
  const closed = plan.tasks.filter(({ name }) => isFinished(name)).flatMap(({ name }) => issueOf(plan, name) ?? []);
  // A seat's "fixes #7" would close an issue that is not done, and its `<!--` would hide what follows.
  const description = descriptionOf(team).replace(CLOSING_WORDS, "$1issue ").replaceAll("<!--", "&lt;!--");
  const closing = closed.map((number) => `Closes #${number}`).join("\n");
  // The closing lines come first, where no fence that a seat left open can swallow them.
  return [OPENING, closing, clip(description, MAX_DESCRIPTION, "orch team summary"), CLOSING]
    .filter(Boolean)
    .join("\n\n");
}
