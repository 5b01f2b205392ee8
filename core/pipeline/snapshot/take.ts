import type { Source } from "../../api/project.ts";
import { UserError } from "../../errors.ts";
import {
  listCommit,
  ON_DISK,
  parseListing,
  resolveCommit,
  stagedChanges,
  worktreeChanges,
} from "../../git/listings.ts";
import { digest } from "../../hash.ts";
import type { Location } from "../../location.ts";
import { Snapshot } from "./snapshot.ts";
import { unwatchedFiles } from "./unwatched.ts";

const LISTING = "listing";

export async function takeSnapshot(location: Location, source: Source): Promise<Snapshot> {
  const { root, repo } = location;
  if (!repo) {
    if (source !== "worktree") throw new UserError(`${root} is not in a git repo.`, "Run this inside one.");
    const { listFolder } = await import("./folder.ts");
    return new Snapshot(location, null, new Map(), new Map((await listFolder(root)).map((file) => [file, ON_DISK])));
  }
  if (source === "worktree") {
    const status = Promise.all([worktreeChanges(root), unwatchedFiles(location, repo)]);
    // Read the saved listing while git is still comparing the working tree, so that the two overlap.
    const recalled = recall(location);
    const [{ commit, changes }, unwatched] = await status;
    for (const file of unwatched) changes.set(file, ON_DISK);
    return new Snapshot(location, commit, filesOf(location, commit, recalled), changes);
  }
  const commit = resolveCommit(root, source === "staged" ? "HEAD" : source.commit);
  const changes = source === "staged" ? stagedChanges(root, commit) : new Map();
  return new Snapshot(location, commit, filesOf(location, commit, recall(location, commit)), changes);
}

interface Listing {
  commit: string;
  ids: Map<string, string>;
}

function filesOf({ root, state }: Location, commit: string | null, recalled: Listing | undefined): Map<string, string> {
  if (commit === null) return new Map();
  if (recalled?.commit === commit) return recalled.ids;
  const listing = listCommit(root, commit);
  state.write(LISTING, [Buffer.from(`${commit} ${digest(listing)}\n`), listing]);
  return parseListing(listing);
}

/** The last commit's listing is kept, since it never changes and every query would otherwise start git for it. */
function recall({ state }: Location, wanted?: string | null): Listing | undefined {
  const saved = state.read(LISTING) ?? Buffer.alloc(0);
  const end = saved.indexOf("\n");
  const [commit = "", checksum] = saved.toString("latin1", 0, Math.max(end, 0)).split(" ");
  const listing = saved.subarray(end + 1);
  const isWanted = checksum && (wanted === undefined || wanted === commit);
  return isWanted && checksum === digest(listing) ? { commit, ids: parseListing(listing) } : undefined;
}
