import type { Skip } from "../api/language.ts";
import type { Edge, MappedFile, Problem } from "../api/map.ts";
import { type Entry, readBytes, readPart } from "../cache/segment.ts";
import type { Head } from "./extract-file.ts";

/** A file of the map. Cold runs read it from the same encoded entry as warm ones, so the two cannot differ. */
export class FileRecord implements MappedFile {
  readonly path: string;
  readonly id: string;
  readonly plugin: string;
  readonly language: string;
  readonly generated: boolean;
  readonly problems: readonly Problem[];
  imports: Edge[] = [];
  importedBy: Edge[] = [];
  packages: readonly string[] = [];
  unresolved: readonly string[] = [];
  readonly #entry: Entry<unknown>;
  #parts: Map<string, unknown> | undefined;

  constructor(path: string, id: string, plugin: string, entry: Entry<Exclude<Head, Skip>>) {
    this.path = path;
    this.id = id;
    this.plugin = plugin;
    this.language = entry.head.language;
    this.generated = entry.head.generated;
    this.problems = entry.head.problems;
    this.#entry = entry;
  }

  /** `undefined` for a file that was skipped. */
  static from(path: string, id: string, plugin: string, entry: Entry<Head> | undefined): FileRecord | undefined {
    if (!entry || "skip" in entry.head) return undefined;
    return new FileRecord(path, id, plugin, entry as Entry<Exclude<Head, Skip>>);
  }

  get symbols(): MappedFile["symbols"] {
    return this.#part("symbols") as MappedFile["symbols"];
  }

  get specifiers(): MappedFile["specifiers"] {
    return this.#part("imports") as MappedFile["specifiers"];
  }

  get data(): unknown {
    return this.#part("data");
  }

  kept<Value>(name: string): Value | undefined {
    return readPart(this.#entry, `kept:${name}`) as Value | undefined;
  }

  keptBytes(name: string): Uint8Array | undefined {
    return readBytes(this.#entry, `bytes:${name}`);
  }

  #part(name: string): unknown {
    this.#parts ??= new Map();
    if (!this.#parts.has(name)) this.#parts.set(name, readPart(this.#entry, name));
    return this.#parts.get(name);
  }
}
