import { type CodeMap, type CommandContext, type Project, UserError } from "orchestration-kit";
import { type Located, lookUpTarget, quoted } from "orchestration-kit/kits";
import {
  dependentsOf,
  expectNoMention,
  expectTarget,
  filesUnder,
  forkPoint,
  gitOf,
  type Impact,
  impactOfChange,
  isWithin,
  repoPath,
} from "../../../engine/index.ts";

export async function answer(
  { targets, staged, since }: { targets: string[]; staged: boolean; since: string | undefined },
  context: CommandContext,
): Promise<Impact> {
  const isChange = staged || since !== undefined;
  if (isChange === targets.length > 0) {
    const problem = isChange ? "impact takes either targets or a change, not both." : "impact needs a target.";
    throw new UserError(problem, "Name a file or a symbol, or use --staged or --since REV.");
  }
  return isChange ? ofChange(context.project, staged, since) : ofTargets(targets, context);
}

async function ofTargets(words: string[], context: CommandContext): Promise<Impact> {
  const map = await context.project.map();
  const found: (string | Located)[] = [];
  for (const word of words) found.push(...(await lookUp(word, map, context)));
  return dependentsOf(map, found);
}

/** A file, a folder, or any target of `orch refs`. */
async function lookUp(word: string, map: CodeMap, context: CommandContext): Promise<string[] | Located[]> {
  const path = repoPath(word, map, context);
  if (word && (map.importersOf(path).length > 0 || map.texts.paths.includes(path))) return [path];
  if (word && map.repo.has(path)) return filesUnder(path, map).map(({ path }) => path);
  const found = await lookUpTarget(word, map, context);
  if (found.length > 0) return found;
  if (/.:[^:/\\]+$/.test(word)) return expectTarget(word, map, context);
  const isPath =
    /[/\\]/.test(word) || map.files.some((file) => isWithin(path, file.path) || file.path.endsWith(`/${word}`));
  if (word && isPath) return filesUnder(path, map).map(({ path }) => path);
  expectNoMention(word, map);
  throw new UserError(
    `there is no file or symbol ${quoted(word)}.`,
    `Check its spelling and case, or search with \`orch find ${quoted(word)}\`.`,
  );
}

async function ofChange(project: Project, staged: boolean, since: string | undefined): Promise<Impact> {
  const git = gitOf(project);
  const before = await project.map({ commit: since === undefined ? "HEAD" : await forkPoint(git, since) });
  const after = await project.map(staged ? "staged" : "worktree");
  const diff = ["diff", "--name-only", "-z", "--no-renames", ...(staged ? ["--cached"] : [])];
  const listed = (await git.run(...diff, ...(before.commit ? [before.commit] : []), "--")).split("\0").filter(Boolean);
  // Git's list lacks untracked files, and the maps lack what is not source.
  const added = after.repo.paths.filter((path) => !before.repo.has(path));
  const touched = [...new Set([...listed, ...added])].sort();
  return impactOfChange(before, after, touched);
}
