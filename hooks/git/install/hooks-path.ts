import { spawnSync } from "node:child_process";
import path from "node:path";
import { UserError } from "../../../core/errors.ts";
import type { Repo } from "../../../core/git/locate.ts";

const KEY = "core.hooksPath";

// Not simple-git: it hides GIT_CONFIG_GLOBAL from git, and treats this key as unsafe to set.
function gitConfig(repo: Repo, ...args: string[]): string | undefined {
  const { status, stdout, stderr, error } = spawnSync("git", ["config", ...args], { cwd: repo.root, encoding: "utf8" });
  if (status === 0) return stdout.replace(/\n$/, "");
  const isUnset = status === 1 || status === 5;
  if (isUnset) return undefined;
  throw new UserError(
    `git could not access ${KEY}: ${error?.message ?? stderr.trim()}`,
    "Check that `git config --list` works here, then try again.",
  );
}

/** The setting in force, from any scope, with `~` expanded. */
export const readHooksPath = (repo: Repo): string | undefined => gitConfig(repo, "--type=path", "--get", KEY);

/** The setting in this clone's own config, as written. */
export const readLocalHooksPath = (repo: Repo): string | undefined => gitConfig(repo, "--local", "--get", KEY);

export function writeLocalHooksPath(repo: Repo, value: string | undefined): void {
  gitConfig(repo, "--local", ...(value === undefined ? ["--unset", KEY] : [KEY, value]));
}

/** The folder from which git runs hooks. */
export function hooksFolder(repo: Repo): string {
  const configured = readHooksPath(repo);
  return configured === undefined ? path.join(repo.commonDir, "hooks") : path.resolve(repo.root, configured);
}
