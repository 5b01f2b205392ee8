// lefthook rewrites its scripts whenever its config changes, and stops running any that it finds in their place. So
// the hooks that it manages are joined through its config, in the file that it reserves for one machine.
import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { editBytes, ensureFile, isExecutable, isFile, listFolder, readText } from "./disk.ts";
import { LOCAL_CONFIG, stopSupplying, supplyNewWorktrees, worktreeRoots } from "./lefthook-worktrees.ts";
import { callsHook, launcherLine } from "./local.ts";

const HEADER = "# Written by `orch init`, removed by `orch uninstall git`.\n";
const CONFIG_NAME = /^\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)$/;
const EXCLUSION = `# orchestration-kit\n/${LOCAL_CONFIG}\n`;

const entry = (hook: string): string => `${hook}:
  commands:
    orchestration-kit:
      run: ${launcherLine(hook, "{0}")}
`;

function configFiles(root: string): string[] {
  return [root, path.join(root, ".config")].flatMap((folder) =>
    listFolder(folder)
      .filter((name) => CONFIG_NAME.test(name))
      .map((name) => path.join(folder, name)),
  );
}

export function isManagedByLefthook(folder: string, hook: string): boolean {
  const file = path.join(folder, hook);
  return isExecutable(file) && readText(file).includes("call_lefthook");
}

export function isInLefthookConfig(repo: Repo, hook: string): boolean {
  return configFiles(repo.root).some((file) => callsHook(readText(file), hook));
}

/** Whether the file holds our entries and nothing else. */
function isOurs(file: string): boolean {
  const text = readText(file);
  const hooks = text.match(/^[a-z-]+(?=:$)/gm) ?? [];
  return text === HEADER + hooks.map(entry).join("");
}

const isLocal = (config: string): boolean => path.basename(config).includes("-local.");

/** @param folder Where lefthook's scripts are. */
export function joinLefthook(repo: Repo, folder: string, hooks: string[]): string[] {
  const shared = configFiles(repo.root).filter((config) => !isLocal(config));
  const wanted = hooks.filter((hook) => !shared.some((config) => callsHook(readText(config), hook)));
  const lines = [`Joined lefthook for ${hooks.join(", ")}.`];
  if (wanted.length === 0) return lines;

  const config = HEADER + wanted.map(entry).join("");
  const usersOwn = (root: string) => configFiles(root).find((file) => isLocal(file) && !isOurs(file));
  for (const root of worktreeRoots(repo)) if (!usersOwn(root)) ensureFile(path.join(root, LOCAL_CONFIG), config);
  const excludes = excludeFile(repo);
  if (!isFile(excludes)) ensureFile(excludes, "");
  editBytes(excludes, (text) => (text.includes(EXCLUSION) ? text : EXCLUSION + text));
  if (!supplyNewWorktrees(repo, folder, config)) lines.push("Run `orch init` again in each new worktree.");

  const missing = wanted.filter((hook) => !isInLefthookConfig(repo, hook));
  if (missing.length === 0) return lines;
  const name = path.basename(usersOwn(repo.root) ?? LOCAL_CONFIG);
  return [
    `lefthook runs ${missing.join(", ")}. Add this to ${name}:`,
    ...missing.map(entry).join("").trimEnd().split("\n"),
  ];
}

export function leaveLefthook(repo: Repo, folders: string[]): string[] {
  for (const folder of folders) stopSupplying(folder);
  if (isFile(excludeFile(repo))) editBytes(excludeFile(repo), (text) => text.replace(EXCLUSION, ""));
  const files = worktreeRoots(repo)
    .map((root) => path.join(root, LOCAL_CONFIG))
    .filter(isOurs);
  for (const file of files) fs.unlinkSync(file);
  return files.length > 0 ? [`Removed ${LOCAL_CONFIG}.`] : [];
}

const excludeFile = (repo: Repo): string => path.join(repo.commonDir, "info", "exclude");
