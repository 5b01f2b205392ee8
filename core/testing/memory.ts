// Maps files that exist only in memory, through the real pipeline.
import type { CodeMap } from "../api/map.ts";
import type { Plugin } from "../api/plugin.ts";
import { blobId } from "../hash.ts";
import { Host } from "../host.ts";
import { buildMap, openCache } from "../pipeline/build.ts";
import { checkRegistries } from "../pipeline/registries.ts";
import { Snapshot } from "../pipeline/snapshot/snapshot.ts";
import { StateFolder } from "../state.ts";

export type Files = Record<string, string | Uint8Array>;

class MemorySnapshot extends Snapshot {
  readonly #files: Map<string, Buffer>;

  constructor(files: Files) {
    const bytes = new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
    super("", null, new Map([...bytes].map(([path, content]) => [path, blobId(content, "sha1")])), new Map());
    this.#files = bytes;
  }

  override contents(paths: readonly string[]): Buffer[] {
    return paths.map((path) => this.#files.get(path) ?? Buffer.alloc(0));
  }
}

class NoState extends StateFolder {
  override child = () => this;
  override create = () => false;
  override list = () => [];
  override read = () => undefined;
}

/** Unlike a real run, it throws if any plugin did. */
export async function mapInMemory(plugins: readonly Plugin[], files: Files): Promise<CodeMap> {
  const host = await Host.of(plugins.map((plugin) => ({ plugin, identity: plugin.name })));
  checkRegistries(host, []);
  const failures: string[] = [];
  const nowhere = new NoState("", "");
  const map = await buildMap({
    snapshot: new MemorySnapshot(files),
    host,
    settings: { presets: [], ownPresets: [], exclude: [], plugins: [], comments: {}, hash: "" },
    cache: openCache(nowhere),
    state: nowhere,
    keepsLinks: false,
    reporter: { warn: (message) => void failures.push(message) },
  });
  if (failures.length > 0) throw new Error(failures.join("\n"));
  return map;
}
