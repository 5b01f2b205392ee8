// Keeps a copy of the maps in the repo itself.

import fs from "node:fs";
import path from "node:path";
import {
  blobId,
  ensureFolder,
  type Git,
  type Project,
  type RepoMap,
  readPlainFile,
  UserError,
} from "orchestration-kit";
import { gitOf } from "../../engine/index.ts";

/** Takes the place of the sha, which would make every merge conflict. It also tells our files from the user's. */
const MARK = "Published by orch on every commit. After a merge, or on a conflict, run `orch publish`.";
/** The paths that the last pre-commit hook staged. */
const NOTE = "published.json";

const isMarked = (text = ""): boolean => text.split("\n", 1).join().includes(MARK);

/** The text that each path should hold, or `undefined` for a copy of an output that is no longer made. */
async function copyOf(project: Project, map: RepoMap, dir: string): Promise<Map<string, string | undefined>> {
  const copy = new Map<string, string | undefined>();
  for (const file of map.repo.paths) {
    if (path.posix.dirname(file) === dir && isMarked(map.repo.read(file))) copy.set(file, undefined);
  }
  for (const [name, text] of await project.render(map)) {
    copy.set(`${dir}/${name}`, project.commentLine(name, MARK) + text);
  }
  return copy;
}

export async function staleCopies(project: Project, map: RepoMap, dir: string): Promise<string[]> {
  const copy = [...(await copyOf(project, map, dir))];
  return copy.filter(([file, text]) => map.repo.read(file) !== (text && withLf(text))).map(([file]) => file);
}

/** Makes the index hold the maps of its own content, and returns the paths that this changed. */
export async function stageCopy(project: Project, dir: string): Promise<string[]> {
  const git = gitOf(project);
  const copy = await copyOf(project, await project.map("staged"), dir);
  const entries = (await git.run("ls-files", "--stage", "-z", "--", literal(dir))).split("\0");
  const isStaged = (file: string, text: string) =>
    (["sha1", "sha256"] as const).some((hash) =>
      entries.includes(`100644 ${blobId(Buffer.from(text), hash)} 0\t${file}`),
    );
  // An aborted `commit -a` leaves its copy on disk, and not in the index.
  const differsOnDisk = (file: string, text: string) =>
    withLf(readPlainFile(path.join(project.root, file)) ?? text) !== withLf(text);
  const changes = [...copy].filter(
    ([file, text]) => text === undefined || !isStaged(file, text) || differsOnDisk(file, text),
  );
  if (changes.length === 0) return [];

  ensureFolder(project.root, dir);
  for (const [file] of changes) expectOurs(project, file);
  const gone = changes.filter(([, text]) => text === undefined).map(([file]) => file);
  const written = new Map(changes.filter((change): change is [string, string] => change[1] !== undefined));
  if (written.size > 0) await stageTexts(project, git, written);
  if (gone.length > 0) await git.run("update-index", "--verbose", "--force-remove", "--", ...gone);
  for (const file of gone) fs.rmSync(path.join(project.root, file), { force: true });
  return changes.map(([file]) => file);
}

/** Through the index and then to disk, so that git applies its own line endings, and no ignore rule or filter objects. */
async function stageTexts({ state }: Project, git: Git, texts: ReadonlyMap<string, string>): Promise<void> {
  const drafts = [...texts.values()].map((text, at) => ({ name: `publish-${process.pid}-${at}`, text }));
  try {
    for (const { name, text } of drafts) state.write(name, text);
    const paths = drafts.map(({ name }) => path.join(state.path, name));
    const ids = (await git.run("hash-object", "-w", "--no-filters", "--", ...paths)).split("\n");
    const entries = [...texts.keys()].flatMap((file, at) => ["--cacheinfo", `100644,${ids[at]},${file}`]);
    await git.run("update-index", "--verbose", "--add", ...entries);
    await git.run("checkout-index", "--force", "--index", "--", ...texts.keys());
  } finally {
    for (const { name } of drafts) state.remove(name);
  }
}

export async function beforeCommit(project: Project, dir: string): Promise<void> {
  const staged = await stageCopy(project, dir);
  if (staged.length > 0) project.state.write(NOTE, JSON.stringify(staged));
}

/** `git commit PATH` commits from an index of its own. Left alone, the real one would undo the copy next time. */
export async function afterCommit(project: Project): Promise<void> {
  const staged = project.state.readJson<string[]>(NOTE);
  if (!staged) return;
  project.state.remove(NOTE);
  await gitOf(project).run("reset", "--quiet", "HEAD", "--", ...staged.map(literal));
}

function expectOurs(project: Project, file: string): void {
  const stats = fs.lstatSync(path.join(project.root, file), { throwIfNoEntry: false });
  if (!stats) return;
  // A format without comments cannot carry our mark, so any file of the output's name is taken for our copy.
  const canBeMarked = project.commentLine(path.posix.basename(file), MARK) !== "";
  if (stats.isFile() && (!canBeMarked || fs.readFileSync(path.join(project.root, file)).includes(MARK))) return;
  throw new UserError(`${file} is not a copy that orch published.`, "Move it, or give `publish` another `dir`.");
}

const withLf = (text: string): string => text.replace(/\r\n?/g, "\n");
const literal = (file: string): string => `:(literal)${file}`;
