// What git says is in a commit, the index and the working tree. Symlinks and submodules are left out.
import { UserError } from "../errors.ts";
import { pipeGit, startGit, tryGit } from "./pipe.ts";

/** A path's blob id, `null` where it is no longer a regular file, or `ON_DISK` where only the disk can tell. */
export type Changes = Map<string, string | null>;
export const ON_DISK = "disk";

const isRegular = (mode: string | undefined): boolean => mode?.startsWith("100") === true;
const splitAtNul = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);

/** `null` for a HEAD that has no commit yet. */
export function resolveCommit(root: string, revision: string): string | null {
  const args = ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`];
  const { status, stdout } = tryGit(root, args);
  if (status === 0) return stdout.toString().trim();
  if (status !== 1) pipeGit(root, ["rev-parse", "--git-dir"]);
  if (revision === "HEAD") return null;
  throw new UserError(`git knows no commit "${revision}".`, "Name a branch, a tag or a sha that this clone has.");
}

/** Blob ids by path. */
export function filesOfCommit(root: string, commit: string): Changes {
  const ids: Changes = new Map();
  const text = pipeGit(root, ["ls-tree", "-rz", commit]).toString();
  for (let start = 0, end = text.indexOf("\0"); end > 0; start = end + 1, end = text.indexOf("\0", start)) {
    const tab = text.indexOf("\t", start);
    if (text.startsWith("100", start))
      ids.set(text.slice(tab + 1, end), text.slice(start + "100644 blob ".length, tab));
  }
  return ids;
}

/** In the raw form that `parseDiff` reads. */
export async function stagedDiff(root: string, commit: string | null): Promise<Buffer> {
  const base = commit ?? pipeGit(root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }).toString().trim();
  const args = ["diff-index", "--cached", "-z", "--no-renames", "--ita-invisible-in-index", base, "--"];
  return startGit(root, args, { staged: true });
}

/** Git skips the folders that are the same in both. `undefined` if it no longer has the first. */
export function changesBetween(root: string, from: string, to: string): Changes | undefined {
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to, "--"];
  const { status, stdout } = tryGit(root, args);
  return status === 0 ? parseDiff(stdout) : undefined;
}

export function parseDiff(output: Buffer): Changes {
  const fields = splitAtNul(output);
  const changes: Changes = new Map();
  for (let at = 0; at < fields.length; at += 2) {
    const [, mode, , id = "", status] = (fields[at] ?? "").split(" ");
    changes.set(fields[at + 1] ?? "", status === "U" ? ON_DISK : isRegular(mode) ? id : null);
  }
  return changes;
}

export async function worktreeChanges(root: string): Promise<{ commit: string | null; changes: Changes }> {
  const flags = ["--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  const changes: Changes = new Map();
  let commit: string | null = null;
  for (const entry of splitAtNul(await startGit(root, ["status", "--porcelain=v2", "-z", ...flags]))) {
    const fields = entry.split(" ");
    const pathFrom = (field: number) => fields.slice(field).join(" ");
    if (fields[1] === "branch.oid" && fields[0] === "#") commit = fields[2] === "(initial)" ? null : pathFrom(2);
    else if (fields[0] === "?") changes.set(pathFrom(1), ON_DISK);
    else if (fields[0] === "u") changes.set(pathFrom(10), ON_DISK);
    else if (fields[0] === "1") {
      const [, state, , , indexMode, , , indexId = ""] = fields;
      changes.set(pathFrom(8), state?.[1] !== "." ? ON_DISK : isRegular(indexMode) ? indexId : null);
    }
  }
  return { commit, changes };
}
