import type { Source } from "../api/project.ts";
import { UserError } from "../errors.ts";
import { listCommit, ON_DISK, parseListing, resolveCommit, stagedChanges, worktreeChanges } from "../git/listings.ts";
import { digest } from "../hash.ts";
import type { Location } from "../location.ts";
import { Snapshot } from "./snapshot.ts";

const LISTING = "listing";

export async function takeSnapshot(location: Location, source: Source): Promise<Snapshot> {
  const { root, repo } = location;
  if (!repo) {
    if (source !== "worktree") throw new UserError(`${root} is not in a git repo.`, "Run this inside one.");
    const { listFolder } = await import("./folder.ts");
    return new Snapshot(root, null, new Map(), new Map((await listFolder(root)).map((file) => [file, ON_DISK])));
  }
  if (source === "worktree") {
    const { commit, changes } = worktreeChanges(root);
    return new Snapshot(root, commit, filesOf(location, commit), changes);
  }
  const commit = resolveCommit(root, source === "staged" ? "HEAD" : source.commit);
  const changes = source === "staged" ? stagedChanges(root, commit) : new Map();
  return new Snapshot(root, commit, filesOf(location, commit), changes);
}

/** The last commit's listing is kept, since it never changes and every query would otherwise start git for it. */
function filesOf({ root, state }: Location, commit: string | null): Map<string, string> {
  if (commit === null) return new Map();
  const seal = (listing: Buffer) => `${commit} ${digest(listing)}\n`;
  const saved = state.read(LISTING);
  if (saved?.toString("latin1", 0, commit.length) === commit) {
    const start = saved.indexOf("\n") + 1;
    if (saved.toString("latin1", 0, start) === seal(saved.subarray(start))) return parseListing(saved.subarray(start));
  }
  const listing = listCommit(root, commit);
  state.write(LISTING, [Buffer.from(seal(listing)), listing]);
  return parseListing(listing);
}
