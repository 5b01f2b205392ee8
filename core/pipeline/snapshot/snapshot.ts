import path from "node:path";
import type { Skip } from "../../api/language.ts";
import type { RepoFiles } from "../../api/map.ts";
import { readBlobs } from "../../git/blobs.ts";
import type { Changes } from "../../git/listings.ts";
import { blobId, digest } from "../../hash.ts";
import { FOLDER } from "../../location.ts";
import { decode } from "./decode.ts";
import { MAX_FILE_BYTES, readDisk, TOO_LARGE, withChanges } from "./disk.ts";

const READ_AHEAD = 256;

/** Paths and their content at one moment: a commit's, with any changes laid over it. */
export class Snapshot implements RepoFiles {
  readonly commit: string | null;
  readonly paths: readonly string[];
  readonly #root: string;
  readonly #committed: ReadonlyMap<string, string>;
  readonly #changed: readonly string[];
  /** Blob ids. A file that git has not hashed has `disk:` and its fingerprint, so that it is read only if needed. */
  readonly #ids: ReadonlyMap<string, string>;
  #digest: string | undefined;
  /** Files that git has not hashed. Each is read once, so that its id and its text agree even while it is edited. */
  readonly #pinned = new Map<string, { id: string; content: Buffer | Skip }>();

  constructor(root: string, commit: string | null, committed: ReadonlyMap<string, string>, changes: Changes) {
    this.#root = root;
    this.commit = commit;
    this.#committed = committed;
    this.#changed = [...changes.keys()];
    this.#ids = changes.size > 0 ? withChanges(committed, changes, root) : committed;
    this.paths = [...this.#ids.keys()].filter((file) => !file.startsWith(`${FOLDER}/`)).sort();
  }

  /** Equal for two snapshots only if their content is. */
  digest(): string {
    this.#digest ??= digest(this.paths.join("\0"), this.paths.map((file) => this.#ids.get(file)).join());
    return this.#digest;
  }

  get isCommit(): boolean {
    return this.#changed.length === 0;
  }

  /** How many of the wanted files were added, changed or removed since the commit. */
  countUncommitted(isWanted: (file: string) => boolean): number {
    return this.#changed.filter((file) => isWanted(file) && this.id(file) !== this.#committed.get(file)).length;
  }

  has(file: string): boolean {
    return this.#ids.has(file);
  }

  id(file: string): string | undefined {
    const id = this.#ids.get(file);
    return id?.startsWith("disk:") ? this.#pin(file).id : id;
  }

  read(file: string): string | undefined {
    const content = this.has(file) ? this.contents([file])[0] : undefined;
    return Buffer.isBuffer(content) ? decode(content) : undefined;
  }

  /** Gives each file's content in turn. It reads a few hundred ahead, which bounds both memory and calls to git. */
  reader(files: readonly string[]): () => Buffer | Skip {
    let ahead: (Buffer | Skip)[] = [];
    let next = 0;
    return () => {
      if (next % READ_AHEAD === 0) ahead = this.contents(files.slice(next, next + READ_AHEAD));
      return ahead[next++ % READ_AHEAD] as Buffer | Skip;
    };
  }

  /** The disk is quicker than git, and is used wherever it holds the very same bytes. */
  contents(files: readonly string[]): (Buffer | Skip)[] {
    const ids = files.map((file) => this.#ids.get(file) ?? "");
    const onDisk = files.map((file, at) => {
      if (ids[at]?.startsWith("disk:")) return this.#pin(file).content;
      const content = readDisk(path.join(this.#root, file));
      return Buffer.isBuffer(content) ? asBlob(content, ids[at] ?? "") : undefined;
    });
    const absent = ids.filter((_, at) => !onDisk[at]);
    const blobs = absent.length > 0 ? readBlobs(this.#root, absent, this.commit, MAX_FILE_BYTES) : undefined;
    return onDisk.map((content, at) => {
      const blob = content ?? blobs?.get(ids[at] ?? "") ?? { skip: "its content is not in this clone" };
      return typeof blob === "number" ? TOO_LARGE : blob;
    });
  }

  #pin(file: string) {
    let pinned = this.#pinned.get(file);
    if (!pinned) {
      const content = readDisk(path.join(this.#root, file));
      const id = Buffer.isBuffer(content) ? hashLike(this.commit, content) : (this.#ids.get(file) ?? "");
      pinned = { id, content };
      this.#pinned.set(file, pinned);
    }
    return pinned;
  }
}

/** The part of a snapshot that plugins see. Its functions do not use `this`, so they can be destructured. */
export function repoView(snapshot: Snapshot, onRead?: (path: string) => void): RepoFiles {
  const texts = new Map<string, string | undefined>();
  return {
    paths: snapshot.paths,
    has: (path) => snapshot.has(path),
    read(path) {
      onRead?.(path);
      if (!texts.has(path)) texts.set(path, snapshot.read(path));
      return texts.get(path);
    },
  };
}

const hashLike = (id: string | null | undefined, bytes: Buffer): string =>
  blobId(bytes, id?.length === 64 ? "sha256" : "sha1");

/** The blob's bytes, if the disk has them as they are or as `core.autocrlf` checks them out. */
function asBlob(content: Buffer, id: string): Buffer | undefined {
  if (hashLike(id, content) === id) return content;
  const withLf = Buffer.from(content.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return hashLike(id, withLf) === id ? withLf : undefined;
}
