// lefthook rewrites its scripts whenever its config changes, and stops running any that it finds in their place. So
// the hooks that it manages are joined through its config, in the file that it reserves for one machine.
import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { editBytes, ensureFile, isExecutable, isFile, listFolder, readText } from "./disk.ts";
import { callsHook, launcherLine } from "./local.ts";

const HEADER = "# Written by `orch init`, removed by `orch uninstall git`.\n";
const CONFIG_NAME = /^\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)$/;
const LOCAL_CONFIG = "lefthook-local.yml";
const EXCLUSION = `# orchestration-kit\n/${LOCAL_CONFIG}\n`;

const entry = (hook: string): string => `${hook}:
  commands:
    orchestration-kit:
      run: ${launcherLine(hook, "{0}")}
`;

function configFiles(repo: Repo): string[] {
  return [repo.root, path.join(repo.root, ".config")].flatMap((folder) =>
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
  return configFiles(repo).some((file) => callsHook(readText(file), hook));
}

/** Whether the file holds our entries and nothing else. */
function isOurs(file: string): boolean {
  const text = readText(file);
  const hooks = text.match(/^[a-z-]+(?=:$)/gm) ?? [];
  return text === HEADER + hooks.map(entry).join("");
}

export function joinLefthook(repo: Repo, hooks: string[]): string[] {
  const file = path.join(repo.root, LOCAL_CONFIG);
  const missing = hooks.filter((hook) => !isInLefthookConfig(repo, hook));
  const usersOwn = configFiles(repo).find((config) => path.basename(config).includes("-local.") && !isOurs(config));
  if (missing.length > 0 && usersOwn) {
    const lines = missing.map(entry).join("").trimEnd().split("\n");
    return [`lefthook runs ${missing.join(", ")}. Add this to ${path.basename(usersOwn)}:`, ...lines];
  }
  if (missing.length > 0) {
    ensureFile(file, (readText(file) || HEADER) + missing.map(entry).join(""));
    const excludes = excludeFile(repo);
    if (!isFile(excludes)) ensureFile(excludes, "");
    editBytes(excludes, (text) => (text.includes(EXCLUSION) ? text : EXCLUSION + text));
  }
  return [`Joined lefthook for ${hooks.join(", ")}.`];
}

export function leaveLefthook(repo: Repo): string[] {
  const file = path.join(repo.root, LOCAL_CONFIG);
  if (!isOurs(file)) return [];
  fs.unlinkSync(file);
  if (isFile(excludeFile(repo))) editBytes(excludeFile(repo), (text) => text.replace(EXCLUSION, ""));
  return [`Removed ${LOCAL_CONFIG}.`];
}

const excludeFile = (repo: Repo): string => path.join(repo.commonDir, "info", "exclude");
