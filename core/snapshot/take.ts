import type { Source } from "../api/project.ts";
import { UserError } from "../errors.ts";
import { listCommit, ON_DISK, resolveCommit, stagedChanges, worktreeChanges } from "../git/listings.ts";
import type { Location } from "../location.ts";
import { Snapshot } from "./snapshot.ts";

export async function takeSnapshot({ root, repo }: Location, source: Source): Promise<Snapshot> {
  if (!repo) {
    if (source !== "worktree") throw new UserError(`${root} is not in a git repo.`, "Run this inside one.");
    const { listFolder } = await import("./folder.ts");
    return new Snapshot(root, null, new Map(), new Map((await listFolder(root)).map((file) => [file, ON_DISK])));
  }
  if (source === "worktree") {
    const { commit, changes } = worktreeChanges(root);
    return new Snapshot(root, commit, listCommit(root, commit), changes);
  }
  const commit = resolveCommit(root, source === "staged" ? "HEAD" : source.commit);
  const changes = source === "staged" ? stagedChanges(root, commit) : new Map();
  return new Snapshot(root, commit, listCommit(root, commit), changes);
}
