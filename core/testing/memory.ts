// Maps files that exist only in memory, through the real pipeline.
import type { CodeMap } from "../api/map.ts";
import type { Plugin } from "../api/plugin.ts";
import { Cache } from "../cache/cache.ts";
import type { Entry } from "../cache/entry.ts";
import { blobId } from "../hash.ts";
import { Host } from "../host.ts";
import { buildMap } from "../pipeline/build.ts";
import type { Head } from "../pipeline/extract/extract-file.ts";
import { activeLanguages, checkRegistries } from "../pipeline/registries.ts";
import { Overlay } from "../pipeline/snapshot/overlay.ts";
import { Snapshot } from "../pipeline/snapshot/snapshot.ts";
import { StateFolder } from "../state.ts";

export type Files = Record<string, string | Uint8Array>;

class MemorySnapshot extends Snapshot {
  readonly #files: Map<string, Buffer>;

  constructor(files: Files) {
    const bytes = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
    const state = new MemoryState("", "");
    const nowhere = {
      root: "",
      repo: undefined,
      folder: "",
      state,
      shared: state,
      records: state,
      sharedRecords: state,
    };
    const ids = new Map([...bytes].map(([path, content]) => [path, blobId(content, "sha1")]));
    super(nowhere, null, new Overlay().with(ids), new Map());
    this.#files = bytes;
  }

  override contents(paths: readonly string[]): Buffer[] {
    return paths.map((path) => this.#files.get(path) ?? Buffer.alloc(0));
  }
}

class MemoryState extends StateFolder {
  readonly #files = new Map<string, Buffer>();
  override list = () => [];
  override read = (name: string) => this.#files.get(name);
  override write = (name: string, data: string | Uint8Array | Uint8Array[]) =>
    Boolean(this.#files.set(name, Array.isArray(data) ? Buffer.concat(data) : Buffer.from(data)));
}

class MemoryCache extends Cache<Head> {
  readonly #entries = new Map<string, Entry<Head>>();
  override get = (key: string, isUsable: (head: Head) => boolean) => {
    const entry = this.#entries.get(key);
    return entry && isUsable(entry.head) ? entry : undefined;
  };
  override set = (key: string, entry: Entry<Head>) => void this.#entries.set(key, entry);
}

/** Each run follows on from the last, with its cache and its links, as one commit follows another. */
export class MemoryRepo {
  readonly #host: Host;
  readonly #state = new MemoryState("", "");
  readonly #cache = new MemoryCache(this.#state);

  static async of(plugins: readonly Plugin[]): Promise<MemoryRepo> {
    const host = await Host.of(plugins.map((plugin) => ({ plugin, identity: plugin.name })));
    checkRegistries(host, []);
    return new MemoryRepo(host);
  }

  private constructor(host: Host) {
    this.#host = host;
  }

  get linksIncrementally(): boolean {
    return activeLanguages(this.#host).some(({ language }) => language.incremental);
  }

  /** Unlike a real run, it throws if any plugin did. */
  async map(files: Files, { linksAfresh = false } = {}): Promise<CodeMap> {
    const failures: string[] = [];
    const { map } = await buildMap({
      snapshot: new MemorySnapshot(files),
      host: this.#host,
      languages: activeLanguages(this.#host),
      settings: { presets: [], ownPresets: [], exclude: [], disable: [], plugins: [], comments: {}, hash: "" },
      cache: this.#cache,
      state: linksAfresh ? new MemoryState("", "") : this.#state,
      shared: this.#state,
      keepsLinks: true,
      reporter: { warn: (message) => void failures.push(message) },
    });
    // A `link` tap's revision runs, and can fail, only when the symbols are read.
    for (const file of map.files) void file.symbols;
    if (failures.length > 0) throw new Error(failures.join("\n"));
    return map;
  }
}
