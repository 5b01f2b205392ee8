// What of a run may leave the machine, and under which name. Nothing else in the product pushes.
import { type Git, isUserError, messageOf, UserError } from "orchestration-kit";
import { commitOf, listedBy } from "../../common/changes.ts";
import { isAlive } from "../../common/process.ts";
import type { Run } from "../../store/team-records.ts";
import { mergesOf } from "../host/history.ts";
import type { Team } from "../team.ts";

export const REMOTE = "origin";
const MAX_LISTED = 20;

/** The last commit that the run tested and took in. A run of format 2 did not record it. */
export const testedCommit = async (git: Git, run: Run): Promise<string> =>
  run.tip ?? (await mergesOf(git, run))[0]?.commit ?? run.base;

/** The tested commit, unless someone has moved the run's branch away from it. */
export async function commitToPush(git: Git, team: Team): Promise<string> {
  const { root, branch, base, tip: before } = team.refresh();
  const actual = await commitOf(git, root, branch ?? base).catch(() => undefined);
  const run = team.refresh();
  const tested = await testedCommit(git, run);
  // A merge moves the branch first, and records that next.
  const isMoving = isAlive(run.merger) || run.tip !== before;
  if (actual && actual !== tested && !isMoving)
    throw new UserError(
      `${branch} was changed by hand since ${tested.slice(0, 7)}, the last commit that was tested, so nothing was pushed.`,
      `To test it as it is now: orch team replan --merge ${branch}`,
    );
  if (tested === base)
    throw new UserError("no task has been merged yet, so there is nothing to review.", "See `orch team status`.");
  return tested;
}

/**
 * The commits that a push would publish and that no task made: those under the run's base, and those that came in
 * later by `replan` or by hand. Each is its short id and its subject.
 * @param pushed What the request holds already, of which a clone of a single branch keeps no ref.
 */
export async function unpushedCommits(git: Git, team: Team, commit: string, pushed?: string): Promise<string[]> {
  const log = (...range: string[]) =>
    listedBy(git, team.run.root, "log", "-z", "--no-show-signature", "--format=%h %s", ...range, "--");
  const ours = new Set<string>();
  for (const { commit: merge, source } of await mergesOf(git, team.run)) {
    for (const each of await log(team.find(source) ? `${merge}^..${merge}` : `${merge}^!`)) ours.add(each);
  }
  const all = await log("--ignore-missing", commit, "--not", "--remotes", ...(pushed ? [pushed] : []));
  return all.filter((each) => !ours.has(each));
}

export function describeUnpushed(commits: string[]): string {
  const rest = commits.length > MAX_LISTED ? [`and ${commits.length - MAX_LISTED} more`] : [];
  const lines = [...commits.slice(0, MAX_LISTED), ...rest].map((line) => `  ${line}`);
  return ["these commits are on no remote, and no task made them:", ...lines].join("\n");
}

/** Every clone has a run 1. Where another's has the name, this run's first merge tells them apart. */
export async function freeName(git: Git, run: Run): Promise<string> {
  const name = run.branch as string;
  const merges = (await mergesOf(git, run)).map(({ commit }) => commit);
  const tested = await testedCommit(git, run);
  const unique = `${name}-${(merges.at(-1) ?? tested).slice(0, 7)}`;
  const listed = await git.runIn(run.root, "ls-remote", REMOTE, `refs/heads/${name}`, `refs/heads/${unique}`);
  const commitAt = (branch: string) =>
    listed
      .split("\n")
      .find((line) => line.endsWith(`\trefs/heads/${branch}`))
      ?.split("\t")[0];
  const holder = commitAt(name);
  // An earlier attempt may have pushed, and then failed to open the request.
  const isOurs = !holder || [tested, ...merges].includes(holder);
  return isOurs && !commitAt(unique) ? name : unique;
}

/** One commit to one ref by its full name, whatever the user's config would send along. */
export async function push(git: Git, { root }: Run, commit: string, head: string): Promise<void> {
  const flags = ["--no-follow-tags", "--recurse-submodules=no"];
  try {
    await git.runIn(root, "push", ...flags, REMOTE, `${commit}:refs/heads/${head}`);
  } catch (cause) {
    const problem = isUserError(cause) ? cause.problem : messageOf(cause);
    const theirs = `${REMOTE}/${head}`;
    const remedy = /fetch first|non-fast-forward/.test(problem)
      ? `${head} on ${REMOTE} has other commits, and is never forced.
Read them: git fetch ${REMOTE} +${head}:refs/remotes/${theirs} && git log -p ${commit.slice(0, 12)}..${theirs}
If they belong in this run: orch team replan --merge ${theirs}`
      : "Put that right, and run `orch team pr` again.";
    throw new UserError(problem, remedy, { cause });
  }
}
