import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { chain, unchain } from "./chain.ts";
import { display, isFolder, isInside, isPresent, readText } from "./disk.ts";
import { hooksFolder } from "./hooks-path.ts";
import { activeHusky, dormantHusky, type Husky, joinHusky, leaveHusky } from "./husky.ts";
import { runHusky, setUpHusky, tearDownHusky } from "./husky-setup.ts";
import { isManagedByLefthook, joinLefthook, leaveLefthook } from "./lefthook.ts";
import { callsHook, launcherLine, removeLocalFiles, writeLocalFiles } from "./local.ts";
import { HOOKS } from "./shell.ts";
import { simpleGitHooksAdvice } from "./simple-git-hooks.ts";
import { routeOf } from "./status.ts";

export { checkGitHooks } from "./status.ts";

/** Makes git run `orch hook git`, beside whatever it runs already. Returns lines for the user. */
export async function installGitHooks(repo: Repo, options: { husky: boolean }): Promise<string[]> {
  const lines: string[] = [];
  if (options.husky && !activeHusky(repo, await hooksFolder(repo))) {
    lines.push(...(await setUpHusky(repo, { folder: path.join(repo.root, ".husky"), legacy: false })));
  }
  writeLocalFiles(repo);

  const folder = await hooksFolder(repo);
  const husky = activeHusky(repo, folder);
  if (husky) return [...lines, ...installInHusky(repo, husky, folder), ...linesToAdd(repo, folder, husky.folder)];
  // Any other folder is committed or serves other repos, so it is not ours to edit.
  if (!isInside(repo.commonDir, folder)) return linesToAdd(repo, folder, folder);

  const dormant = dormantHusky(repo);
  if (dormant) {
    joinHusky(repo, dormant, HOOKS);
    lines.push("Joined .husky too, for when husky is switched on in this clone.");
  }
  return [...installInGitFolder(repo, folder), ...lines];
}

function installInHusky(repo: Repo, husky: Husky, folder: string): string[] {
  // husky's `_` is git-ignored, so a new worktree or `git clean -x` leaves git with no hooks at all.
  if (!husky.legacy && !isFolder(path.join(husky.folder, "_"))) runHusky(repo, husky);
  // After a move from husky, lefthook installs into the folder that husky left, over some of husky's scripts.
  const managed = HOOKS.filter((hook) => isManagedByLefthook(folder, hook));
  joinHusky(
    repo,
    husky,
    HOOKS.filter((hook) => !managed.includes(hook)),
  );
  return [
    `Joined husky. Commit ${display(repo.root, husky.folder)} to share the hooks with your team.`,
    ...(managed.length > 0 ? joinLefthook(repo, folder, managed) : []),
  ];
}

function installInGitFolder(repo: Repo, folder: string): string[] {
  const managed = HOOKS.filter((hook) => isManagedByLefthook(folder, hook));
  const free = HOOKS.filter((hook) => !managed.includes(hook) && !callsHook(readText(path.join(folder, hook)), hook));
  const kept = chain(folder, free);
  return [
    `Installed git hooks in ${display(repo.root, folder)}.`,
    ...(kept.length > 0 ? [`Your own ${kept.join(", ")} will run first, as before.`] : []),
    ...(managed.length > 0 ? joinLefthook(repo, folder, managed) : []),
    ...simpleGitHooksAdvice(repo),
  ];
}

/** Instructions for the hooks that still do not reach us, whose scripts the user keeps in `scripts`. */
function linesToAdd(repo: Repo, folder: string, scripts: string): string[] {
  const name = display(repo.root, scripts);
  if (isPresent(folder) && !isFolder(folder)) {
    return [`core.hooksPath is ${name}, which switches git hooks off. Unset it, and run \`orch init\` again.`];
  }
  const missing = HOOKS.filter(
    (hook) => !routeOf(repo, folder, hook) && !(folder !== scripts && isManagedByLefthook(folder, hook)),
  );
  if (missing.length === 0) return folder === scripts ? [`The git hooks in ${name} already run orch.`] : [];
  return [
    `One step is left: orch does not edit these hooks in ${name}, which others may share.`,
    "Add each line to its script, ahead of any `exit` or `exec`. A new script needs `#!/bin/sh` and `chmod +x`.",
    ...missing.flatMap((hook) => [`${name}/${hook}:`, `  ${launcherLine(hook)}`]),
  ];
}

/** Takes out what `installGitHooks` put in, and puts back what it moved. Returns lines for the user. */
export async function uninstallGitHooks(repo: Repo): Promise<string[]> {
  const lines: string[] = [];
  const active = activeHusky(repo, await hooksFolder(repo));
  const husky = active ?? dormantHusky(repo);
  if (husky && leaveHusky(husky)) lines.push(`Removed orch from ${display(repo.root, husky.folder)}.`);
  if (active) lines.push(...(await tearDownHusky(repo, active)));

  // The default folder may hold our scripts from before something else set core.hooksPath.
  const current = await hooksFolder(repo);
  for (const folder of new Set([current, path.join(repo.commonDir, "hooks")])) {
    if (!isInside(repo.commonDir, folder)) continue;
    const { removed, leftovers } = unchain(folder);
    if (removed) lines.push(`Removed the git hooks from ${display(repo.root, folder)}.`);
    lines.push(...leftovers.map((file) => `Kept ${display(repo.root, file)}, which is yours. Git does not run it.`));
  }
  lines.push(...leaveLefthook(repo, [current, path.join(repo.commonDir, "hooks")]));
  removeLocalFiles(repo);

  const byHand = HOOKS.filter((hook) => routeOf(repo, current, hook));
  if (byHand.length > 0) lines.push(`Remove the lines that you added for orch to ${byHand.join(", ")}.`);
  return lines.length > 0 ? lines : ["No git hooks of orch were installed."];
}
