// Whether hooks that look installed do run. Nothing of the user's is run to find out: it could be a whole test suite.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { justCommitted, notedOwnCommit } from "../../../core/config/approvals.ts";
import { lstat } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { isInitialised, type Location } from "../../../core/location.ts";
import { packageVersion } from "../../../core/package.ts";
import { programPath } from "../../../core/programs.ts";
import { shellPath, shellQuote } from "../../../core/text.ts";
import { isChainedFirst } from "./chain.ts";
import { readText } from "./disk.ts";
import { activeHusky, isFirstInHusky } from "./husky.ts";
import { LAUNCHER } from "./local.ts";
import { PROBE } from "./shell.ts";

export interface Proof {
  isProven: boolean;
  /** What shows that they do not run, and what to do. */
  fault?: string;
}

export function prove(location: Location, repo: Repo, folder: string, hooks: string[]): Proof {
  const probed = hooks.filter((hook) => answersProbe(repo, folder, hook));
  for (const hook of probed) {
    const fault = probe(repo, path.join(folder, hook), hook);
    if (fault) return { isProven: false, fault };
  }
  return probed.length === hooks.length ? { isProven: true } : fromLastCommit(location, repo, hooks);
}

function answersProbe(repo: Repo, folder: string, hook: string): boolean {
  const husky = activeHusky(repo, folder);
  if (!husky) return isChainedFirst(folder, hook);
  // Another installer may have put its own script in place of husky's wrapper.
  const isWrapper = /^#!.*\n\. "(?:\$\(dirname "\$0"\)|\$\{0%\/\*\})\/h"\s*$/.test(readText(path.join(folder, hook)));
  return (husky.legacy || isWrapper) && isFirstInHusky(repo, husky, hook);
}

/** Runs the hook as git would, up to the point where it would start orch. */
function probe(repo: Repo, file: string, hook: string): string | undefined {
  // Through an alias, git lends the hook its own shell, which Git for Windows leaves off PATH.
  const alias = `alias.orch-probe=!${shellQuote(shellPath(file), { always: true })}`;
  const env = { ...process.env, [PROBE]: "1" };
  const { stdout, stderr, error } = spawnSync(programPath("git"), ["-c", alias, "orch-probe"], {
    cwd: repo.root,
    env,
    encoding: "utf8",
    timeout: 20_000,
  });
  const version = new RegExp(`${PROBE} (\\S*)`).exec(stdout ?? "")?.[1];
  if (version === undefined || (hook === "post-commit" && !version)) {
    const why = process.env.HUSKY === "0" ? "HUSKY=0 is set" : (error?.message ?? stderr.trim().split("\n")[0]);
    return `${hook} does not reach orch when it is run${why ? ` (${why})` : ""}. Put that right, or run \`orch init\`.`;
  }
  const isOther = version && version !== packageVersion();
  return isOther ? `they run version ${version}, and this is ${packageVersion()}. Run \`orch init\`.` : undefined;
}

/** Behind another manager, a probe would run the user's commands too. There, the last commit is the evidence. */
function fromLastCommit(location: Location, repo: Repo, hooks: string[]): Proof {
  if (!hooks.includes("post-commit") || !isInitialised(location)) return { isProven: false };
  const last = justCommitted(repo);
  const seen = notedOwnCommit(location);
  if (!last || last.commit === seen) return { isProven: seen !== undefined };
  const installedAt = lstat(path.join(repo.commonDir, LAUNCHER))?.mtimeMs ?? Infinity;
  if (last.at < installedAt) return { isProven: false };
  return {
    isProven: false,
    fault: "your last commit did not run them. Check that they are not skipped or switched off.",
  };
}
