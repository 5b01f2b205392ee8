import { type CodeMap, type CommandContext, type Project, UserError } from "orchestration-kit";
import {
  FileUses,
  filesUnder,
  forkPoint,
  gitOf,
  isWithin,
  qualifiedName,
  quoted,
  repoPath,
} from "orchestration-kit/kits";
import { type SignatureChange, signatureChanges } from "./signatures.ts";
import { type Dependent, nearestFirst, spread, stepsFrom } from "./spread.ts";
import { type Declaration, declarationsOf, stepsFromSymbol } from "./symbol.ts";

export interface Impact {
  /** The files or declarations that were asked about, or the files that the change touched. */
  targets: { path: string; name?: string; line?: number }[];
  /** Only for a change. */
  signatures?: SignatureChange[];
  dependents: Dependent[];
  /** The tests among the targets and the dependents, nearest first. */
  tests: string[];
  /** Files that could not be mapped, and so might be dependents too. */
  skipped: string[];
  /** Changed files that are not source, whose dependents no map knows. */
  unmapped: string[];
}

export async function impactOf(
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
  const uses = await FileUses.of(map);
  const found = words.flatMap((word): (string | Declaration)[] => lookUp(word, map, uses, context));
  const steps = found.flatMap((one) =>
    typeof one === "string" ? stepsFrom(uses, one) : stepsFromSymbol(map, uses, one),
  );
  const targets = found.map((one) =>
    typeof one === "string"
      ? { path: one }
      : { path: one.file.path, name: qualifiedName(one.symbol), line: one.symbol.line },
  );
  // A symbol's own file is left in: it may be reached again, and then all that it exports is affected.
  const dependents = spread(uses, steps, new Set(found.filter((one) => typeof one === "string")));
  return answer(
    map,
    targets,
    dependents.filter(({ path }) => !targets.some((target) => target.path === path)),
  );
}

/** A file, a folder, `NAME`, `Parent.name` or `PATH:NAME`. */
function lookUp(word: string, map: CodeMap, uses: FileUses, context: CommandContext): string[] | Declaration[] {
  const place = repoPath(word, map, context);
  if (word && (map.repo.has(place) || uses.of(place).length > 0)) {
    return uses.of(place).length > 0 ? [place] : filesUnder(place, map).map(({ path }) => path);
  }
  const [, within, name = word] = /^(.+):([^:/\\]+)$/.exec(word) ?? [];
  const files = within === undefined ? map.files : filesUnder(repoPath(within, map, context), map);
  const declarations = declarationsOf(name, files);
  if (declarations.length > 0) return declarations;

  const isPath = /[/\\]/.test(word) || map.files.some(({ path }) => isWithin(place, path) || path.endsWith(`/${word}`));
  if (word && isPath && within === undefined) return filesUnder(place, map).map(({ path }) => path);
  throw new UserError(
    within === undefined
      ? `there is no file or symbol ${quoted(word)}.`
      : `${quoted(within)} declares no ${quoted(name)}.`,
    `Check its spelling and case, or search with \`orch find ${quoted(name)}\`.`,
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

  const uses = await FileUses.of(after);
  const isSource = (path: string) => before.file(path) ?? after.file(path) ?? uses.of(path).length > 0;
  const changed = new Set(touched.filter(isSource));
  const signatures = [...changed].flatMap((path) => signatureChanges(path, before.file(path), after.file(path)));
  const reach = (graph: FileUses, paths: Iterable<string>) =>
    spread(
      graph,
      [...paths].flatMap((path) => stepsFrom(graph, path)),
      changed,
    );
  const dependents = new Map(reach(uses, changed).map((one) => [one.path, one]));

  // Those who took what is gone no longer lead to it, and are the likeliest to break.
  const hasLost = (path: string) =>
    before.file(path) && (!after.file(path) || signatures.some((one) => one.path === path && one.change === "removed"));
  const shrunk = [...changed].filter(hasLost);
  for (const one of shrunk.length > 0 ? reach(await FileUses.of(before), shrunk) : []) {
    const known = dependents.get(one.path);
    const isStronger = !known || (one.how === "uses" && (known.how !== "uses" || one.distance < known.distance));
    if (isStronger) dependents.set(one.path, one);
  }
  const targets = [...changed].map((path) => ({ path }));
  const unmapped = touched.filter((path) => !changed.has(path));
  return { ...answer(after, targets, [...dependents.values()].sort(nearestFirst)), signatures, unmapped };
}

function answer(map: CodeMap, targets: Impact["targets"], dependents: Dependent[]): Impact {
  const candidates = new Set([...targets, ...dependents].map(({ path }) => path));
  const tests = [...candidates].filter((path) => map.file(path)?.test);
  return { targets, dependents, tests, skipped: map.skipped.map(({ path }) => path), unmapped: [] };
}
