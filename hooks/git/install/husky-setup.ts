// `orch init --husky`: switching husky on, and off again.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { UserError } from "../../../core/errors.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { unchain } from "./chain.ts";
import { display, isExecutable, isFolder, isInside, readText, removeIfEmpty } from "./disk.ts";
import { hooksFolder, readHooksPath, readLocalHooksPath, writeLocalHooksPath } from "./hooks-path.ts";
import { type Husky, joinHusky } from "./husky.ts";
import { readTakeover, saveTakeover, type Takeover } from "./local.ts";
import { withHusky } from "./manifest.ts";
import { HOOKS } from "./shell.ts";

const HUSKY_HOOKS = [
  ...HOOKS,
  ...["applypatch-msg", "commit-msg", "pre-applypatch", "pre-auto-gc", "pre-merge-commit", "pre-push", "pre-rebase"],
  "prepare-commit-msg",
];
const HOOKS_BEYOND_HUSKY = [
  ...["reference-transaction", "post-index-change", "sendemail-validate", "push-to-checkout", "pre-receive", "update"],
  ...["proc-receive", "post-receive", "post-update", "p4-changelist", "p4-prepare-changelist", "p4-post-changelist"],
  "p4-pre-submit",
];

const hookFiles = (husky: Husky): string[] =>
  HUSKY_HOOKS.filter((hook) => fs.existsSync(path.join(husky.folder, hook)));

/** Writes husky's git-ignored `_` folder, and points `core.hooksPath` at it. */
export function runHusky(repo: Repo, husky: Husky): void {
  // Not `import()`: bundled as CommonJS, that would take this ES module's namespace for its default export.
  const { default: install }: typeof import("husky") = createRequire(import.meta.url)("husky");
  const cwd = process.cwd();
  process.chdir(repo.root);
  try {
    const problem = install(display(repo.root, husky.folder));
    if (problem) throw new UserError(`husky did not install: ${problem}`, "Put that right, and run `orch init` again.");
  } finally {
    process.chdir(cwd);
  }
}

export async function setUpHusky(repo: Repo, husky: Husky): Promise<string[]> {
  const earlier = await hooksFolder(repo);
  const running = (hooks: string[]) => hooks.filter((hook) => isExecutable(path.join(earlier, hook)));
  const stranded = running(HOOKS_BEYOND_HUSKY);
  if (stranded.length > 0) {
    throw new UserError(
      `husky cannot run ${stranded.join(", ")}, which git now runs from ${display(repo.root, earlier)}.`,
      "Run `orch init` without --husky, or remove those hooks first.",
    );
  }

  const manifestFile = path.join(repo.root, "package.json");
  const before = readText(manifestFile);
  const after = withHusky(before);
  const takeover: Takeover = {
    hooksPath: await readHooksPath(repo),
    localHooksPath: await readLocalHooksPath(repo),
    forwards: earlier !== husky.folder,
    huskyHooks: hookFiles(husky),
    hadHuskyRuntime: isFolder(path.join(husky.folder, "_")),
    manifest: after === before ? undefined : { before, after },
  };
  runHusky(repo, husky);
  saveTakeover(repo, takeover);
  if (isInside(repo.commonDir, earlier)) unchain(earlier);
  const forwarded = takeover.forwards ? running(HUSKY_HOOKS) : [];
  joinHusky(repo, husky, forwarded);

  const lines = ["Set up husky. Each linked worktree needs its own `orch init` before it runs any hook."];
  if (forwarded.length > 0) lines.push(`Still running from ${display(repo.root, earlier)}: ${forwarded.join(", ")}.`);
  if (takeover.manifest) {
    fs.writeFileSync(manifestFile, after);
    lines.push("Added husky to package.json. Run your package manager's install to update the lock file.");
  }
  if (!after.includes("husky")) lines.push("Teammates switch the hooks on with `orch init --husky`.");
  return lines;
}

/** Undoes `setUpHusky`, unless the team has since given husky hooks of its own. */
export async function tearDownHusky(repo: Repo, husky: Husky): Promise<string[]> {
  const takeover = readTakeover(repo);
  if (!takeover) return [];
  const added = hookFiles(husky).filter((hook) => !takeover.huskyHooks.includes(hook));
  if (added.length > 0) {
    return [
      `Left husky on, since it now runs your ${added.join(", ")}.`,
      `It does not run the hooks in ${takeover.hooksPath ?? ".git/hooks"}: move any that you need to .husky.`,
    ];
  }

  await writeLocalHooksPath(repo, takeover.localHooksPath);
  if (!takeover.hadHuskyRuntime) fs.rmSync(path.join(husky.folder, "_"), { recursive: true, force: true });
  removeIfEmpty(husky.folder);
  const lines = ["Switched husky off, and restored core.hooksPath."];
  if (!takeover.manifest) return lines;
  const manifestFile = path.join(repo.root, "package.json");
  if (readText(manifestFile) === takeover.manifest.after) fs.writeFileSync(manifestFile, takeover.manifest.before);
  else lines.push("package.json has changed since: remove husky from its `prepare` script and devDependencies.");
  return lines;
}
