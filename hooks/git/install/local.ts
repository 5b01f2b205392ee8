// What one clone knows and must not commit: where Node and the CLI are, and how to undo `orch init --husky`.

import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { recordsIn } from "../../../core/location.ts";
import { shellPath, shellQuote } from "../../../core/text.ts";
import { ensureFile, readText, removeIfEmpty } from "./disk.ts";
import { HOOK_FUNCTIONS, machinePaths } from "./shell.ts";

/** Relative to git's common folder. Users' hooks name the files in it, so it must not move. */
export const LOCAL_FOLDER = "orchestration/hooks";
export const LAUNCHER = `${LOCAL_FOLDER}/run.sh`;
export const PATHS = `${LOCAL_FOLDER}/paths.sh`;

const takeoverFile = (repo: Repo): string => path.join(recordsIn(repo.commonDir).path, "hooks", "before-husky.json");

/** How things stood before `orch init --husky` pointed git at husky. */
export interface Takeover {
  /** The folder that git ran hooks from, unless it was the default one. */
  hooksPath?: string;
  localHooksPath?: string;
  /** False where that folder was `.husky` itself, whose files husky runs anyway. */
  forwards: boolean;
  huskyHooks: string[];
  hadHuskyRuntime: boolean;
  manifest?: { before: string; after: string };
}

export function readTakeover(repo: Repo): Takeover | undefined {
  const text = readText(takeoverFile(repo));
  return text ? (JSON.parse(text) as Takeover) : undefined;
}

export function saveTakeover(repo: Repo, takeover: Takeover): void {
  ensureFile(takeoverFile(repo), `${JSON.stringify(takeover, null, 2)}\n`);
}

export function writeLocalFiles(repo: Repo): void {
  const header = "# Written by `orch init` for this machine.\n";
  const launcher = `${header}${machinePaths()}\n${HOOK_FUNCTIONS}\norch_hook "$@"\n`;
  ensureFile(path.join(repo.commonDir, LAUNCHER), launcher);
  ensureFile(path.join(repo.commonDir, PATHS), header + machinePaths() + earlierHooks(readTakeover(repo)));
}

function earlierHooks(takeover: Takeover | undefined): string {
  if (!takeover?.forwards) return "";
  const folder =
    takeover.hooksPath === undefined
      ? '"$orch_common_dir/hooks"'
      : shellQuote(shellPath(takeover.hooksPath), { always: true });
  return `orch_earlier_hooks=${folder}\n`;
}

export function removeLocalFiles(repo: Repo): void {
  for (const folder of [path.dirname(takeoverFile(repo)), path.join(repo.commonDir, LOCAL_FOLDER)]) {
    fs.rmSync(folder, { recursive: true, force: true });
    removeIfEmpty(path.dirname(folder));
  }
}

/** The Node and CLI paths that the hooks were given, read back from the shell assignments. */
export function recordedPaths(repo: Repo): string[] {
  const assignments = readText(path.join(repo.commonDir, PATHS)).matchAll(/^orch_(?:node|script)='(.*)'$/gm);
  return [...assignments].map(([, quoted = ""]) => quoted.replaceAll(`'\\''`, "'"));
}

/** A line for any shell script. It does nothing in a clone where `orch init` has not run. */
export function launcherLine(hook: string, args = '"$@"'): string {
  const launcher = `orch="$(git rev-parse --git-common-dir)/${LAUNCHER}"`;
  return `${launcher}; [ ! -f "$orch" ] || sh "$orch" ${hook} ${args} || exit`;
}

/** Whether a script or a hook manager's config runs our hook, by the launcher or by the command itself. */
export function callsHook(text: string, hook: string): boolean {
  return text
    .split("\n")
    .filter((line) => !line.trimStart().startsWith("#"))
    .some((line) => line.includes(`hook git ${hook}`) || (line.includes(LAUNCHER) && line.includes(` ${hook}`)));
}
