// Records what a language asked of the repo while linking. Its links stand until one of the answers would differ.
import { crc32 } from "node:zlib";
import type { LinkContext } from "../../api/language.ts";
import { FOLDER } from "../../location.ts";
import { repoView, type Snapshot } from "../snapshot/snapshot.ts";

export interface LinkInputs {
  /** The files that it read, with their ids. */
  reads: [path: string, id: string | null][];
  /** The patterns that it searched the paths for. */
  searches: [source: string, flags: string][];
  /** It took the list of all paths, so any that comes or goes may matter. */
  hasListed: boolean;
  /** What it worked out from all this, and asked to have back. */
  remembered: Record<string, unknown>;
  warnings: string[];
}

/** Checksums of the paths and folders that were asked about. Two that are alike by chance only cost a link. */
export type Probes = Uint32Array;

/** @param moved The paths and folders that came or went. */
export function stillHolds(inputs: LinkInputs, probes: Probes, moved: readonly string[], snapshot: Snapshot): boolean {
  if (inputs.hasListed && moved.length > 0) return false;
  const searches = inputs.searches.map(([source, flags]) => new RegExp(source, flags));
  const checksums = new Set(moved.map((path) => crc32(path)));
  if (moved.length > 0 && probes.some((probe) => checksums.has(probe))) return false;
  if (moved.some((path) => searches.some((pattern) => pattern.test(path)))) return false;
  return inputs.reads.every(([path, id]) => (snapshot.id(path) ?? null) === id);
}

type Repo = Omit<LinkContext, "files" | "edits">;

/** Stands between a language and the repo. */
export class Recorder {
  readonly #reads: Map<string, string | null>;
  readonly #searches: Map<string, [string, string]>;
  readonly #remembered: Map<string, unknown>;
  readonly #warnings: Set<string>;
  readonly #earlierProbes: Probes;
  readonly #probed = new Set<string>();
  readonly #snapshot: Snapshot;
  #hasListed: boolean;

  /** @param earlier What the links that are being kept rely on. */
  constructor(snapshot: Snapshot, earlier?: { inputs: LinkInputs; probes: Probes }) {
    const { reads, searches = [], remembered = {}, warnings, hasListed = false } = earlier?.inputs ?? {};
    this.#snapshot = snapshot;
    this.#reads = new Map(reads);
    this.#searches = new Map(searches.map((search) => [search.join("/"), search]));
    this.#remembered = new Map(Object.entries(remembered));
    this.#warnings = new Set(warnings);
    this.#hasListed = hasListed;
    this.#earlierProbes = earlier?.probes ?? new Uint32Array();
  }

  /** @param rest The part of the context that needs no recording. */
  context<Rest extends object>(isMapped: (path: string) => boolean, rest: Rest): Repo & Rest {
    const repo = repoView(this.#snapshot);
    const probing = (ask: (path: string) => boolean) => (path: string) => {
      this.#probed.add(path);
      return ask(path);
    };
    const noteId = (path: string) => this.#reads.set(path, this.#snapshot.id(path) ?? null);
    const list = () => {
      this.#hasListed = true;
      return repo.paths;
    };
    return {
      ...rest,
      get paths() {
        return list();
      },
      has: probing((path) => {
        // The maps' folder is left out of the listing, so nothing in it is ever among the paths that moved.
        if (path.startsWith(`${FOLDER}/`)) noteId(path);
        return repo.has(path);
      }),
      hasFolder: probing(repo.hasFolder),
      isMapped: probing(isMapped),
      matching: (pattern) => {
        this.#searches.set(`${pattern.source}/${pattern.flags}`, [pattern.source, pattern.flags]);
        return repo.matching(pattern);
      },
      read: (path) => {
        noteId(path);
        return repo.read(path);
      },
      remember: <Value>(name: string, work: () => Value) => {
        if (!this.#remembered.has(name)) this.#remembered.set(name, work());
        return this.#remembered.get(name) as Value;
      },
      warn: (message) => void this.#warnings.add(message),
    };
  }

  finish(): { inputs: LinkInputs; probes: Probes } {
    const probes = new Set(this.#earlierProbes);
    for (const path of this.#probed) probes.add(crc32(String(path)));
    return {
      probes: Uint32Array.from(probes),
      inputs: {
        reads: [...this.#reads],
        searches: [...this.#searches.values()],
        hasListed: this.#hasListed,
        remembered: Object.fromEntries(this.#remembered),
        warnings: [...this.#warnings],
      },
    };
  }
}
