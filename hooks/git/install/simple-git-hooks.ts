// simple-git-hooks rewrites or deletes every script in the hooks folder on each install, so ours last only if its own
// config holds them. That config is committed and may be code, so the user is told what to add.
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { listFolder, readText } from "./disk.ts";
import { callsHook, launcherLine } from "./local.ts";
import { HOOKS } from "./shell.ts";

const CONFIG_NAME = /^\.?simple-git-hooks\.(?:[cm]?js|json)$/;

/** The file that configures it, if that does not call all our hooks yet. */
export function unjoinedConfig(repo: Repo): string | undefined {
  const textOf = (name: string) => readText(path.join(repo.root, name));
  const inManifest = /"simple-git-hooks"\s*:\s*(?:\{|"[^"]*\.(?:[cm]?js|json)")/.test(textOf("package.json"));
  const file =
    listFolder(repo.root).find((name) => CONFIG_NAME.test(name)) ?? (inManifest ? "package.json" : undefined);
  return file && !HOOKS.every((hook) => callsHook(textOf(file), hook)) ? file : undefined;
}

export function simpleGitHooksAdvice(repo: Repo): string[] {
  const file = unjoinedConfig(repo);
  if (!file) return [];
  return [
    `One step is left: simple-git-hooks deletes these hooks on every install, unless ${file} lists them.`,
    "Add these entries, and run `npx simple-git-hooks`. Where it has a command already, write `COMMAND || exit; ` first.",
    ...HOOKS.map((hook) => `  "${hook}": ${JSON.stringify(launcherLine(hook))},`),
  ];
}
