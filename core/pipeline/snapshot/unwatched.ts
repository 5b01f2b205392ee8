import path from "node:path";
import { fingerprint, lstat } from "../../files.ts";
import type { Repo } from "../../git/locate.ts";
import { startGit } from "../../git/pipe.ts";
import type { Location } from "../../location.ts";

const NAME = "unwatched";

/**
 * The files marked assume-unchanged or skip-worktree, whose edits `git status` does not report. The marks are in the
 * index, so git is asked only when that has changed.
 */
export async function unwatchedFiles({ root, state }: Location, repo: Repo): Promise<string[]> {
  const index = fingerprint(lstat(path.join(repo.gitDir, "index")));
  const saved = state.readJson<{ index: string; files: string[] }>(NAME);
  if (saved?.index === index && Array.isArray(saved.files)) return saved.files;

  const listing = (await startGit(root, ["ls-files", "-vz"])).toString();
  const marked = [...listing.matchAll(/(?:^|\0)([hsS]) ([^\0]+)/g)];
  // A sparse checkout marks the files that it leaves out, and those are mapped from the commit.
  const files = marked.flatMap(([, tag, file = ""]) => (tag === "h" || lstat(path.join(root, file)) ? file : []));
  state.write(NAME, JSON.stringify({ index, files }));
  return files;
}
