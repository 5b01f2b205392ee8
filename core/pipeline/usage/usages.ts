// Reads how files use names, when a query asks. It is no stage of the pipeline, so a commit pays nothing for it.
import type { SourceFile } from "../../api/language.ts";
import type { MappedFile, RepoFiles } from "../../api/map.ts";
import type { FileUsage, Usage, UsageFile, UsageReader } from "../../api/usage.ts";
import { FileCache } from "../../cache/file-cache.ts";
import { messageOf } from "../../errors.ts";
import { attempt } from "../../files.ts";
import { digest } from "../../hash.ts";
import type { StateFolder } from "../../state.ts";
import type { ActiveLanguage } from "../registries.ts";
import { decodeGraph, encodeGraph } from "./graph-codec.ts";
import { type IndexedUsage, indexed, toFileUsage } from "./use-index.ts";

/** Room for some 5,000 files, which is more than any one question reads in a repo of ordinary size. */
const MAX_CACHED_BYTES = 64 * 2 ** 20;

export class Usages {
  readonly #languages: readonly ActiveLanguage[];
  readonly #repo: RepoFiles;
  /** Has one entry for each path, which the next version of the file replaces. */
  readonly #cache: FileCache;
  readonly #warn: (message: string) => void;
  readonly #identity: string;
  readonly #libraries = new Map<string, IndexedUsage | undefined>();

  constructor(
    languages: readonly ActiveLanguage[],
    repo: RepoFiles,
    shared: StateFolder,
    warn: (message: string) => void,
  ) {
    this.#languages = languages;
    this.#repo = repo;
    this.#cache = new FileCache(shared.child("usage"), MAX_CACHED_BYTES);
    this.#warn = warn;
    // Any language may be embedded in another's file.
    this.#identity = digest(...languages.map(({ identity }) => identity));
  }

  async of(file: MappedFile): Promise<FileUsage | undefined> {
    const { path, id, plugin } = file;
    try {
      const usage = await this.#cached(path, id, () =>
        this.#read(plugin, { path, text: this.#repo.read(path) ?? "" }, file.symbols),
      );
      return usage && toFileUsage(usage, await this.#libraryOf(usage.language ?? plugin));
    } catch (error) {
      this.#warn(
        `${path}: plugin "${plugin}" could not read its uses, so only its text is searched: ${messageOf(error)}`,
      );
      return undefined;
    }
  }

  async #libraryOf(language: string): Promise<IndexedUsage | undefined> {
    if (this.#libraries.has(language)) return this.#libraries.get(language);
    const library = await this.#cached(`\0${language}`, "", async () => {
      const source = (await this.#readerOf(language))?.library;
      return source && this.#read(language, source, []);
    });
    this.#libraries.set(language, library);
    return library;
  }

  async #read(
    language: string,
    source: SourceFile,
    symbols: UsageFile["symbols"],
    isEmbedded = false,
  ): Promise<Usage | undefined> {
    const embed: UsageFile["embed"] = (inner, text, { dialect } = {}) =>
      this.#read(inner, { path: dialect ? `${source.path}.${dialect}` : source.path, text }, symbols, true);
    const usage = await (await this.#readerOf(language))?.read({ ...source, symbols, embed, isEmbedded });
    return usage && { language, ...usage };
  }

  async #readerOf(name: string): Promise<UsageReader | undefined> {
    return this.#languages.find(({ language }) => language.name === name)?.language.usage?.();
  }

  async #cached(key: string, id: string, make: () => Promise<Usage | undefined>): Promise<IndexedUsage | undefined> {
    const name = digest(key);
    const saved = this.#cache.get(name);
    // The checksum covers what the entry was made from, and its bytes, which might decode even if damaged.
    const checksumOf = (bytes: Uint8Array) => Buffer.from(digest(this.#identity, id, bytes));
    const body = saved?.subarray(name.length);
    const known =
      body &&
      saved?.subarray(0, name.length).equals(checksumOf(body)) &&
      attempt(() => decodeGraph(body) as IndexedUsage);
    if (known) return known;

    const made = await make();
    if (!made) return undefined;
    const usage = indexed(made);
    const bytes = encodeGraph(usage);
    this.#cache.set(name, [checksumOf(bytes), bytes]);
    return usage;
  }
}
