import type { Source } from "../../api/project.ts";
import { UserError } from "../../errors.ts";
import { ON_DISK, parseDiff, resolveCommit, stagedDiff, worktreeChanges } from "../../git/listings.ts";
import { plainHead } from "../../git/locate.ts";
import type { Location } from "../../location.ts";
import { CommitListings } from "./commit-listings.ts";
import { Overlay } from "./overlay.ts";
import { Snapshot } from "./snapshot.ts";
import { unwatchedFiles } from "./unwatched.ts";

export async function takeSnapshot(location: Location, source: Source): Promise<Snapshot> {
  const { root, repo } = location;
  if (!repo) {
    if (source !== "worktree") throw new UserError(`${root} is not in a git repo.`, "Run this inside one.");
    const { listFolder } = await import("./folder.ts");
    const files = new Map((await listFolder(root)).map((file) => [file, ON_DISK]));
    return new Snapshot(location, null, new Overlay(), files, { folder: root });
  }
  if (source === "worktree") {
    const status = Promise.all([worktreeChanges(root), unwatchedFiles(location, repo)]);
    // Read the saved listing while git is still comparing the working tree, so that the two overlap.
    const listings = new CommitListings(location);
    const [{ commit, changes }, unwatched] = await status;
    for (const file of unwatched) changes.set(file, ON_DISK);
    return new Snapshot(location, commit, listings.of(commit), changes, { folder: root });
  }
  const revision = source === "staged" ? "HEAD" : source.commit;
  const commit = (revision === "HEAD" && plainHead(repo)) || resolveCommit(root, revision);
  const staged = source === "staged" ? stagedDiff(root, commit) : undefined;
  const committed = new CommitListings(location).of(commit);
  const diff = await staged;
  return new Snapshot(location, commit, committed, diff ? parseDiff(diff) : new Map(), { stagedDiff: diff });
}
