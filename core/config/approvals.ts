// The commits whose code the user has agreed to run.

import fs from "node:fs";
import path from "node:path";
import { attempt } from "../files.ts";
import type { Repo } from "../git/locate.ts";
import type { Location } from "../location.ts";

const GENERATED_AT = "approved-commit";
export const OWN_COMMIT = "own-commit";
/** Enough of the log's end to hold its last line. */
const LOG_TAIL = 8192;
const REFLOG_LINE = /^\w+ (\w+) [^\t\n]* (\d+) [+-]\d+\t(.*)\n$/m;

/** For `orch generate` and `orch init`. */
export function approveCommit({ records }: Location, commit: string | null): void {
  if (commit) records.write(GENERATED_AT, commit);
}

export const noteOwnCommit = ({ records }: Location, commit: string): void => void records.write(OWN_COMMIT, commit);

/** The last commit of the user's that our post-commit hook saw in this worktree. */
export const notedOwnCommit = ({ records }: Location): string | undefined => records.read(OWN_COMMIT)?.toString();

/** The latest of each kind, from this worktree and from the main one. */
export function approvedCommits({ records, sharedRecords }: Location): string[] {
  const noted = [records, sharedRecords].flatMap((folder) =>
    [OWN_COMMIT, GENERATED_AT].map((name) => folder.read(name)),
  );
  return [...new Set(noted.map((bytes) => bytes?.toString() ?? ""))].filter((commit) => /^[\da-f]{40,}$/.test(commit));
}

/**
 * The commit that HEAD last moved to, if the user made it with `git commit`. A cherry-pick or a revert fires the same
 * hook, and only git's log of HEAD tells them apart. It is read as a file, since every commit would wait for a process.
 */
export function justCommitted({ gitDir }: Repo): { commit: string; at: number } | undefined {
  const tail = attempt(() => tailOf(path.join(gitDir, "logs", "HEAD"))) ?? "";
  const lastLine = tail.slice(tail.lastIndexOf("\n", tail.length - 2) + 1);
  const [, commit = "", seconds, action = ""] = REFLOG_LINE.exec(lastLine) ?? [];
  return /^commit(?: \((?:amend|initial|merge)\))?:/.test(action) ? { commit, at: Number(seconds) * 1000 } : undefined;
}

function tailOf(file: string): string {
  const descriptor = fs.openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(LOG_TAIL);
    const start = Math.max(0, fs.fstatSync(descriptor).size - LOG_TAIL);
    return bytes.toString("utf8", 0, fs.readSync(descriptor, bytes, 0, LOG_TAIL, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Whether git is in the middle of making commits out of other commits, which need not be the user's. */
export function isReplaying({ gitDir }: Repo): boolean {
  const marks = ["CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];
  return marks.some((name) => fs.existsSync(path.join(gitDir, name)));
}
