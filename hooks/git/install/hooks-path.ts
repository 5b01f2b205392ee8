import path from "node:path";
import { runGit } from "../../../core/git/client.ts";
import type { Repo } from "../../../core/git/locate.ts";

const KEY = "core.hooksPath";
/** How `git config` exits when it is asked to get, or to unset, a key that is not set. */
const NOT_SET = [1, 5];

async function gitConfig(repo: Repo, ...args: string[]): Promise<string | undefined> {
  const output = await runGit(repo.root, ["config", ...args], { answers: NOT_SET });
  return output ? output.replace(/\n$/, "") : undefined;
}

/** The setting in force, from any scope, with `~` expanded. */
export const readHooksPath = (repo: Repo) => gitConfig(repo, "--type=path", "--get", KEY);

/** The setting in this clone's own config, as written. */
export const readLocalHooksPath = (repo: Repo) => gitConfig(repo, "--local", "--get", KEY);

export async function writeLocalHooksPath(repo: Repo, value: string | undefined): Promise<void> {
  await gitConfig(repo, "--local", ...(value === undefined ? ["--unset", KEY] : [KEY, value]));
}

/** The folder from which git runs hooks. */
export async function hooksFolder(repo: Repo): Promise<string> {
  const configured = await readHooksPath(repo);
  return configured === undefined ? path.join(repo.commonDir, "hooks") : path.resolve(repo.root, configured);
}
