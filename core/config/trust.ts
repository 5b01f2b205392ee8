// Decides whether config code may run. Code that arrived through git may be a stranger's, and waits for the user.
import fs from "node:fs";
import path from "node:path";
import { attempt, lstat } from "../files.ts";
import { locateRepo, type Repo } from "../git/locate.ts";
import { tryGit } from "../git/pipe.ts";
import { digest } from "../hash.ts";
import { isInitialised, type Location } from "../location.ts";
import { approvedCommits, isReplaying } from "./approvals.ts";
import type { Closure } from "./closure.ts";

/** One hash to a line: of each closure that has run on this clone, and of each file in one. */
export const TRUSTED = "trusted-configs";
const LOADABLE = /\.(?:[cm]?[jt]sx?|json|node|wasm)$/;
/** A merge, a squash or a cherry-pick that has not been committed yet leaves one of these. */
const UNFINISHED = ["MERGE_HEAD", "MERGE_MSG", "SQUASH_MSG"];

/** Thrown in place of running code that the user has not agreed to. */
export class HeldBack extends Error {
  readonly closure: Closure;

  constructor(message: string, closure: Closure) {
    super(message);
    this.closure = closure;
  }
}

/** Line ends do not count, since git changes them on checkout. */
const hashOf = (bytes: Buffer): string => digest(bytes.toString("latin1").replaceAll("\r\n", "\n"));
const hashOfFile = (file: string): string | undefined => attempt(() => hashOf(linkText(file) ?? fs.readFileSync(file)));
const trustedHashes = ({ sharedRecords }: Location) => new Set(sharedRecords.read(TRUSTED)?.toString().split("\n"));

/** What git stores for a symlink. */
const linkText = (file: string): Buffer | undefined =>
  lstat(file)?.isSymbolicLink() ? fs.readlinkSync(file, "buffer") : undefined;

/** The file that holds the code, and any symlink that chose it. Git can bring either. */
function partsOf(given: string): string[] {
  const real = (file: string) => fs.realpathSync.native(file);
  return attempt(() => [...new Set([real(given), path.join(real(path.dirname(given)), path.basename(given))])]) ?? [];
}

export function trust(location: Location, { hash, files }: Closure): void {
  const known = trustedHashes(location);
  const hashes = files.flatMap(partsOf).flatMap((file) => hashOfFile(file) ?? []);
  const added = [hash, ...hashes].filter((one) => !known.has(one));
  if (added.length > 0) location.sharedRecords.append(TRUSTED, added.join("\n"));
}

export const hasRun = (location: Location, { hash, isWhole }: Closure): boolean =>
  isWhole && trustedHashes(location).has(hash);

/** Why the code must not run yet. `undefined` if it has run here before, or differs only by the user's own edits. */
export function objectionTo(location: Location, closure: Closure, config: string): string | undefined {
  if (hasRun(location, closure)) return undefined;
  if (!location.repo || !isInitialised(location)) return `${config} has not run on this clone yet`;
  const origins = new Origins(location);
  const foreign = closure.files.find((file) => origins.isForeign(file));
  if (foreign) return `${path.relative(location.root, foreign)} has changed through git, and has not run on this clone`;
  if (closure.isWhole) return undefined;

  // The config computes what it imports, so any file of code that has changed may be one that it loads.
  const isSafe = origins.changedCode()?.every((file) => !origins.isForeign(file));
  return isSafe ? undefined : `${config} computes what it imports, and code has changed through git since it last ran`;
}

/** Tells what the user wrote from what git put in the working tree. */
class Origins {
  readonly #root: string;
  readonly #trusted: Set<string>;
  readonly #approved: string[];

  constructor(location: Location) {
    this.#root = location.root;
    this.#trusted = trustedHashes(location);
    this.#approved = approvedCommits(location);
  }

  /** The files of code that differ from the approved commit that is most like the working tree, if there is one. */
  changedCode(): string[] | undefined {
    const lists = this.#approved.flatMap((commit) => {
      const names = git(this.#root, "diff", "--name-only", "--no-renames", "-z", commit, "--")?.toString().split("\0");
      return names ? [names.filter((name) => LOADABLE.test(name)).map((name) => path.join(this.#root, name))] : [];
    });
    return lists.sort((a, b) => a.length - b.length)[0];
  }

  isForeign(given: string): boolean {
    return partsOf(given).some((file) => this.#cameThroughGit(file));
  }

  #cameThroughGit(file: string): boolean {
    const hash = hashOfFile(file);
    if (!hash || this.#trusted.has(hash)) return false;
    // A submodule is a repo of its own. What lies outside the worktree did not come with a checkout.
    const repo = file.startsWith(this.#root + path.sep) ? locateRepo(path.dirname(file)) : undefined;
    if (!repo) return false;

    const name = path.relative(repo.root, file).split(path.sep).join("/");
    const hashAt = (commit: string) => {
      const bytes = git(repo.root, "cat-file", "--filters", `${commit}:${name}`);
      return bytes && hashOf(bytes);
    };
    const approved = this.#approved.map(hashAt);
    if (approved.includes(hash)) return false;
    // An edit of a stranger's file is still mostly the stranger's.
    const committed = hashAt("HEAD");
    if (committed && !this.#trusted.has(committed) && !approved.includes(committed)) return true;
    // Where git fails altogether, nothing shows that the user wrote it.
    const id = idInGit(repo, name, linkText(file));
    if (!id || isMerging(repo) || isInHistory(repo, id)) return true;
    // `git checkout BRANCH -- FILE` and a soft reset leave the stranger's file in the index, under any later edit.
    const staged = hashAt("");
    if (!staged || staged === hash || this.#trusted.has(staged) || approved.includes(staged)) return false;
    return isInHistory(repo, git(repo.root, "rev-parse", `:${name}`)?.toString().trim() ?? "");
  }
}

function git(root: string, ...args: string[]): Buffer | undefined {
  const { status, stdout } = tryGit(root, args);
  return status === 0 ? stdout : undefined;
}

/** Given a symlink by name, git would hash the file that it leads to. */
function idInGit({ root }: Repo, name: string, link: Buffer | undefined): string | undefined {
  const { status, stdout } = tryGit(root, ["hash-object", ...(link ? ["--stdin"] : ["--", name])], {
    input: link?.toString(),
  });
  return status === 0 ? stdout.toString().trim() : undefined;
}

const isMerging = (repo: Repo): boolean =>
  isReplaying(repo) || UNFINISHED.some((name) => fs.existsSync(path.join(repo.gitDir, name)));

/** Whether some commit holds this blob, as after `git restore --source` or a soft reset. A stash is the user's own. */
function isInHistory({ root }: Repo, id: string): boolean {
  if (!git(root, "cat-file", "-e", id)) return false;
  const commits = ["--ignore-missing", "--exclude=refs/stash", "--all", "FETCH_HEAD", "ORIG_HEAD"];
  // Without `-m`, git passes over merges, and so over a text that one made out of both sides.
  return git(root, "log", "-1", "-m", "--format=%H", `--find-object=${id}`, ...commits, "--")?.length !== 0;
}
