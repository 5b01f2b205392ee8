// Where a task changes what the test command runs, the merged code has to pass what it ran before, too.
import fs from "node:fs";
import path from "node:path";
import type { Git } from "orchestration-kit";
import { partsOf } from "../../../../engine/ecosystems/index.ts";
import type { Run, TestDefinition } from "../../store/team-records.ts";
import { type Undoing, undoingOf } from "../testing/definition.ts";
import { diffOf } from "../testing/diff.ts";
import { setUpWorktree } from "./set-up-worktree.ts";
import { checkOutAfresh, mergeFolder, runTests } from "./trial.ts";

interface Merged {
  commit: string;
  /** The test command that has passed on it. */
  command: string | undefined;
}

interface Comparison {
  /** The oldest definition from which the merged one differs. */
  earlier: TestDefinition | null;
  failure?: string;
}

/**
 * Compares with the run's branch, and with the definition from before the first change that the user has not accepted.
 * Otherwise one task could blunt the tests while they still pass, and the next could break the code.
 */
export async function runEarlierTests(git: Git, run: Run, tip: string, merged: Merged): Promise<Comparison> {
  const { root, settings, earlierTests } = run;
  const current = settings.walk.testCommand && { commit: tip, command: settings.walk.testCommand };
  const tried = new Set<string>();
  let earlier: TestDefinition | null = null;
  for (const definition of [earlierTests, current]) {
    if (!definition) continue;
    const { command, commit } = definition;
    const undoing = await undoingOf(command, await diffOf(git, root, commit, merged.commit));
    const hasRun = partsOf(command).every((part) => partsOf(merged.command ?? "").includes(part));
    const key = JSON.stringify([command, ...undoing]);
    if ((undoing.size === 0 && hasRun) || tried.has(key)) continue;
    tried.add(key);
    earlier ??= definition;
    const failure = await runUndone(git, run, merged.commit, command, undoing);
    const changes = [...undoing.keys(), ...(hasRun ? [] : [`the command, which is now \`${merged.command}\``])];
    if (failure) return { earlier, failure: `What changed: ${changes.join(", ")}. With that undone, ${failure}` };
  }
  return { earlier };
}

async function runUndone(git: Git, { root, settings }: Run, commit: string, command: string, undoing: Undoing) {
  const folder = mergeFolder(root);
  await checkOutAfresh(git, root, folder, commit);
  // The set-up comes first, since a locked install would refuse a manifest that is partly undone.
  const unfit = await setUpWorktree(git, root, folder, settings.setup);
  if (unfit) return unfit;
  for (const [name, text] of undoing) {
    const file = path.join(folder, name);
    // Removed first, or a symlink in its place would be written through.
    fs.rmSync(file, { recursive: true, force: true });
    if (text === undefined) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: 0o755 });
  }
  return runTests(folder, command);
}
