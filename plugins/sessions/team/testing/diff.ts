// What differs between two commits, and the text of their files.
import type { Git } from "orchestration-kit";
import { listedBy } from "../../common/changes.ts";

export interface Diff {
  /** A file that has moved is here under both of its names. */
  files: string[];
  /** `undefined` if that side has no such file. */
  before(file: string): Promise<string | undefined>;
  after(file: string): Promise<string | undefined>;
  /** Every path of the first commit. */
  oldPaths: string[];
  hadFolder(folder: string): boolean;
}

export async function diffOf(git: Git, root: string, from: string, to: string): Promise<Diff> {
  const files = await listedBy(git, root, "diff", "-z", "--name-only", "--no-renames", "--ignore-submodules", from, to);
  const before = await sideOf(git, root, from);
  const after = await sideOf(git, root, to);
  const hadFolder = (folder: string) => folder === "." || before.paths.some((file) => file.startsWith(`${folder}/`));
  return { files, before: before.read, after: after.read, oldPaths: before.paths, hadFolder };
}

async function sideOf(git: Git, root: string, commit: string) {
  const entries = await listedBy(git, root, "ls-tree", "-rz", commit);
  const blobs = new Map<string, string>();
  for (const entry of entries) {
    const [, id, file] = /^\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    if (id && file) blobs.set(file, id);
  }
  const read = async (file: string) => {
    const id = blobs.get(file);
    return id && git.runIn(root, "cat-file", "blob", id);
  };
  return { paths: [...blobs.keys()], read };
}
