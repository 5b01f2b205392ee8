// Chooses what a change is compared with: at commit time, and for `orch check`.

import path from "node:path";
import { type Git, type PreCommitEvent, type Project, type RepoMap, readPlainFile, UserError } from "orchestration-kit";
import { wholeOf } from "../../core/pipeline/withheld.ts";
import { commitOf, forkPoint, gitOf } from "../../engine/index.ts";
import { withoutGenerated } from "./generated.ts";
import { staleCopies } from "./publish.ts";
import { describeFindings, type Finding, type Report, type Rules, type Wanted } from "./report.ts";
import { type Baseline, newCycles, newUnresolved } from "./rules.ts";
import { withoutVirtual } from "./virtual.ts";

const ALL: Rules = { newCycles: true, unresolvedImports: true };
const NONE: Rules = { newCycles: false, unresolvedImports: false };

export async function reasonToRefuse({ project, withheld }: PreCommitEvent, rules: Rules): Promise<string | undefined> {
  const map = await project.map("staged");
  const merging = readPlainFile(path.join(gitOf(project).dir, "MERGE_HEAD"))?.match(/\S+/g) ?? [];
  const findings = await compare(project, map, "staged", [...(map.commit ? [map.commit] : []), ...merging], rules);
  if (findings.length === 0) return undefined;
  const hidden = new Set(await withheld(findings.flatMap(pathsOf)));
  const shown = findings.map((finding) => withoutDetail(finding, (path) => hidden.has(path)));
  const lines = describeFindings(shown).map((line) => `  ${line}`);
  return ["the commit was refused.", ...lines, "Mend that, or commit with --no-verify to accept it."].join("\n");
}

export async function runCheck(
  project: Project,
  { rules: given, dir }: Wanted,
  since: string | undefined,
): Promise<Report> {
  // With no check configured all of them run, since a command that passed without checking would mislead.
  const rules = given ?? (dir === undefined ? ALL : NONE);
  const ran = (["newCycles", "unresolvedImports"] as const).filter((name) => rules[name]);
  const shown = await project.map();
  const map = wholeOf(shown);
  const base = ran.length > 0 ? await chooseBase(gitOf(project), map, since) : null;
  const found = await compare(project, map, "worktree", base ? [base.commit] : [], rules);
  const findings = found.map((finding) => withoutDetail(finding, (path) => !shown.repo.has(path)));
  if (dir === undefined) return { ran, base, findings };
  const stale = (await staleCopies(project, map, dir)).map((path): Finding => ({ kind: "stale", path }));
  return { ran: [...ran, "publish"], base, findings: [...findings, ...stale] };
}

const pathsOf = (finding: Finding): string[] => (finding.kind === "cycle" ? finding.loop : [finding.path]);

/** What a file imports is part of its text, so an agent that may not read the file learns only that it is at fault. */
function withoutDetail(finding: Finding, isWithheld: (path: string) => boolean): Finding {
  const path = pathsOf(finding).find(isWithheld);
  return path === undefined ? finding : { kind: "withheld", path };
}

/** A branch is compared with where it began. The main branch is compared with its last commit that is not this state. */
async function chooseBase(git: Git, map: RepoMap, since: string | undefined): Promise<Report["base"]> {
  if (since !== undefined) return { name: since, commit: await forkPoint(git, since) };
  if (!map.commit) return null;
  for (const name of ["origin/HEAD", "origin/main", "origin/master"]) {
    if (!(await commitOf(git, name))) continue;
    const commit = await forkPoint(git, name);
    if (commit !== map.commit) return { name, commit };
    break;
  }
  if (map.uncommitted > 0) return { name: "HEAD", commit: map.commit };
  const parent = await commitOf(git, "HEAD^");
  if (parent) return { name: "HEAD^", commit: parent };
  if (!/^parent /m.test((await git.run("cat-file", "commit", "HEAD")).split("\n\n")[0] ?? "")) return null;
  throw new UserError(
    "this clone is shallow, and holds no earlier commit to compare with.",
    "Fetch the history (`git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions), or name a commit with --since.",
  );
}

async function compare(project: Project, map: RepoMap, source: "staged" | "worktree", commits: string[], rules: Rules) {
  const against = (baselines: Baseline[]): Finding[] => [
    ...(rules.newCycles ? newCycles(map, baselines) : []),
    ...(rules.unresolvedImports ? newUnresolved(map, baselines, rules.ignore) : []),
  ];
  // Each step costs more than the one before, and most commits are cleared early.
  if (against([]).length === 0) return [];
  const baselines: Baseline[] = [];
  for (const commit of commits)
    baselines.push({ map: wholeOf(await project.map({ commit })), formerPath: (path) => path });
  if (against(baselines).length === 0) return [];
  for (const [at, baseline] of baselines.entries()) {
    const renames = await renamesSince(gitOf(project), commits[at] ?? "", source);
    baseline.formerPath = (path) => renames.get(path) ?? path;
  }
  return withoutGenerated(project, map, await withoutVirtual(map, baselines, against(baselines)));
}

/** Old paths by new ones. Git's default of 50% alike misses a small file whose imports changed as it moved. */
async function renamesSince(git: Git, commit: string, source: "staged" | "worktree"): Promise<Map<string, string>> {
  const flags = ["--name-status", "-z", "-M20%", "--diff-filter=R", ...(source === "staged" ? ["--cached"] : [])];
  const listed = await git.run("diff", ...flags, commit, "--");
  return new Map([...listed.matchAll(/R\d*\0([^\0]+)\0([^\0]+)\0/g)].map(([, from = "", to = ""]) => [to, from]));
}
