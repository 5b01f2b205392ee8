// Which task brought what, read from the merges on the run's branch.
import fs from "node:fs";
import type { Git } from "orchestration-kit";
import { listedBy } from "../../common/changes.ts";
import type { Run, Seat } from "../../store/team-records.ts";

export interface Merge {
  commit: string;
  /** The task's address, or the user's branch that `replan` took in. */
  source: string;
}

const DIFF = [
  "-c",
  "core.quotePath=false",
  "diff",
  "--no-ext-diff",
  "--no-color",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

/** Newest first. */
export async function mergesOf(git: Git, { root, base, tip, branch }: Run): Promise<Merge[]> {
  const range = `${base}..${tip ?? branch ?? base}`;
  const entries = await listedBy(git, root, "log", "-z", "--first-parent", "--merges", "--format=%H %s", range, "--");
  return entries.flatMap((entry) => {
    const [, commit, source] = /^(\w+) Merge (\S+)$/.exec(entry) ?? [];
    return commit && source ? { commit, source } : [];
  });
}

export const filesOf = (git: Git, { root }: Run, { commit }: Merge): Promise<string[]> =>
  listedBy(git, root, "diff", "-z", "--name-only", "--no-renames", `${commit}^`, commit);

/** The commit of the run's own line of history that last changed a line. `undefined` if git has no such line. */
export async function blameOf(git: Git, { root }: Run, commit: string, file: string, line: number) {
  const args = ["blame", "--first-parent", "--porcelain", "-L", `${line},${line}`, commit, "--", file];
  const blamed = /^[\da-f]+$/.test(commit) ? await git.runIn(root, ...args).catch(() => "") : "";
  return /^\w+/.exec(blamed)?.[0];
}

/** What each of a task's merges brought, and then what it has done since, but for untracked files. */
export async function diffOfTask(git: Git, run: Run, { address, branch, folder, state }: Seat): Promise<string> {
  const merges = (await mergesOf(git, run)).filter(({ source }) => source === address).reverse();
  const parts: string[] = [];
  for (const { commit } of merges) parts.push(await git.runIn(run.root, ...DIFF, `${commit}^`, commit, "--"));
  if (branch && state !== "finished") {
    const against = [...DIFF, "--merge-base", run.tip ?? run.base];
    const hasWorktree = folder !== null && fs.existsSync(folder);
    // Without the flag, a diff may take the index's lock from a seat that is committing.
    const pending = hasWorktree
      ? git.runIn(folder, "--no-optional-locks", ...against)
      : git.runIn(run.root, ...against, branch, "--");
    parts.push(await pending);
  }
  return parts.join("");
}
