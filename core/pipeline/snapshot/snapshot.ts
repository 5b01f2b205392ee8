import path from "node:path";
import type { Skip } from "../../api/language.ts";
import type { RepoFiles } from "../../api/map.ts";
import { readBlobs } from "../../git/blobs.ts";
import type { Changes } from "../../git/listings.ts";
import { blobId, digest } from "../../hash.ts";
import { FOLDER, type Location } from "../../location.ts";
import { conversionKey, convert } from "./conversions.ts";
import { decode } from "./decode.ts";
import { MAX_FILE_BYTES, readDisk, TOO_LARGE, withDiskIds } from "./disk.ts";
import { KnownIds } from "./known-ids.ts";
import type { Listing } from "./listing.ts";
import type { Overlay } from "./overlay.ts";

const READ_AHEAD = 256;
/** From this size on, a file that git has not hashed has its id remembered, and its content not held in memory. */
const LARGE_BYTES = 16 * 1024;
const EDITED_MEANWHILE: Skip = { skip: "it changed while it was being read" };

/** What is known from the way that a snapshot was taken. */
export interface Origin {
  /** For one of what is staged: its changes in git's own words. */
  stagedDiff?: Buffer;
  /** For one of the working tree: the folder that holds its files. */
  folder?: string;
}

/** Paths and their content at one moment: a commit's, with any changes laid over it. */
export class Snapshot {
  readonly commit: string | null;
  /** Its ids are blob ids, but a file that git has not hashed has `disk:` and its fingerprint, and is read only if needed. */
  readonly listing: Listing;
  readonly paths: readonly string[];
  /** The same, as changes to a saved listing. */
  readonly overlay: Overlay;
  /** Part of every cache key, since the same blob is other text under another filter. */
  readonly conversions: string;
  readonly origin: Origin;
  readonly #root: string;
  readonly #knownIds: KnownIds;
  readonly #committed: Overlay;
  readonly #changed: readonly string[];
  /** With what the user keeps in the maps' folder, which can be read but is never mapped. */
  readonly #all: Listing;
  #digest: string | undefined;
  /** Files that git has not hashed. Each keeps its first id, and gives no text that disagrees with it. */
  readonly #pinned = new Map<string, { id: string; content?: Buffer | Skip }>();

  constructor(
    { root, repo, state }: Location,
    commit: string | null,
    committed: Overlay,
    changes: Changes,
    origin: Origin = {},
  ) {
    this.origin = origin;
    this.#root = root;
    this.#knownIds = new KnownIds(state);
    this.commit = commit;
    this.#committed = committed;
    this.#changed = [...changes.keys()];
    this.overlay = committed.with(withDiskIds(changes, root));
    this.#all = this.overlay.flattened();
    this.listing = mappable(this.#all);
    this.paths = this.listing.paths;
    this.conversions = repo ? conversionKey(root, repo.commonDir, this.paths) : "";
  }

  /** Equal for two snapshots only if their content is. */
  digest(): string {
    this.#digest ??= digest(this.conversions, this.overlay.describe());
    return this.#digest;
  }

  get isCommit(): boolean {
    return this.#changed.length === 0;
  }

  /** How many of the wanted files were added, changed or removed since the commit. */
  countUncommitted(isWanted: (file: string) => boolean): number {
    return this.#changed.filter((file) => isWanted(file) && this.id(file) !== this.#committed.idOf(file)).length;
  }

  has(file: string): boolean {
    return this.#all.placeOf(file) >= 0;
  }

  id(file: string): string | undefined {
    const id = this.#all.idOf(file);
    return id?.startsWith("disk:") ? this.#pin(file).id : id;
  }

  idAt(place: number): string {
    const id = this.listing.ids[place] ?? "";
    return id.startsWith("disk:") ? this.#pin(this.paths[place] ?? "").id : id;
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
    const ids = files.map((file) => this.#all.idOf(file) ?? "");
    const onDisk = files.map((file, at) => {
      if (ids[at]?.startsWith("disk:")) return this.#pinnedContent(file);
      const content = readDisk(path.join(this.#root, file));
      return Buffer.isBuffer(content) ? asBlob(content, ids[at] ?? "") : undefined;
    });
    const absent = ids.filter((_, at) => !onDisk[at]);
    const blobs = absent.length > 0 ? readBlobs(this.#root, absent, this.commit, MAX_FILE_BYTES) : undefined;
    const contents = onDisk.map((content, at) => {
      const blob = content ?? blobs?.get(ids[at] ?? "") ?? { skip: "its content is not in this clone" };
      return typeof blob === "number" ? TOO_LARGE : blob;
    });
    // The user's global attributes are not in the key. A blob that the disk does not match is the sign of those.
    const mayBeConverted = this.conversions !== "" || absent.length > 0;
    return mayBeConverted ? this.#converted(files, contents) : contents;
  }

  /** Lets the next run know the large files that this one has hashed. */
  rememberIds(): void {
    this.#knownIds.save();
  }

  #converted(files: readonly string[], contents: (Buffer | Skip)[]): (Buffer | Skip)[] {
    const readable = files.flatMap((file, at) => {
      const bytes = contents[at];
      const id = this.#all.idOf(file);
      return Buffer.isBuffer(bytes) ? { file, bytes, blob: id?.startsWith("disk:") ? undefined : id } : [];
    });
    const converted = convert(this.#root, readable);
    return contents.map((content, at) => converted.get(files[at] ?? "") ?? content);
  }

  #pin(file: string) {
    const fingerprint = this.#all.idOf(file) ?? "";
    let pinned = this.#pinned.get(file);
    if (!pinned) {
      const id = this.#knownIds.get(fingerprint);
      pinned = id ? { id } : this.#readAndHash(file, fingerprint);
      this.#pinned.set(file, pinned);
    }
    return pinned;
  }

  #readAndHash(file: string, fingerprint: string): { id: string; content?: Buffer | Skip } {
    const content = readDisk(path.join(this.#root, file));
    if (!Buffer.isBuffer(content)) return { id: fingerprint, content };
    const committed = this.#committed.idOf(file);
    const hashed = hashLike(this.commit, content);
    // A file that git does not watch may differ from its blob only by the line ends that git gave it.
    const id = committed && content.includes(13) && asBlob(content, committed) ? committed : hashed;
    if (content.length < LARGE_BYTES) return { id, content };
    this.#knownIds.set(fingerprint, id);
    return { id };
  }

  #pinnedContent(file: string): Buffer | Skip {
    const { id, content } = this.#pin(file);
    if (content) return content;
    const again = readDisk(path.join(this.#root, file));
    if (!Buffer.isBuffer(again)) return again;
    return asBlob(again, id) ? again : EDITED_MEANWHILE;
  }
}

export const mappable = (listing: Listing): Listing => listing.withoutFolder(`${FOLDER}/`);

/** The part of a snapshot that plugins see. Its functions do not use `this`, so they can be destructured. */
export function repoView(snapshot: Snapshot): RepoFiles {
  const texts = new Map<string, string | undefined>();
  return {
    paths: snapshot.paths,
    has: (path) => snapshot.has(path),
    hasFolder: (folder) => snapshot.listing.hasFolder(folder),
    matching: (pattern) => snapshot.paths.filter((path) => pattern.test(path)),
    read(path) {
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
