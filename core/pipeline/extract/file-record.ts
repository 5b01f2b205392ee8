import type { Revision } from "../../api/hooks.ts";
import type { Skip } from "../../api/language.ts";
import type { Conventions, Edge, ExtractedFile, MappedFile, Problem } from "../../api/map.ts";
import type { Entry } from "../../cache/entry.ts";
import { remembered } from "../../collections.ts";
import type { Job } from "./extract-all.ts";
import type { Head } from "./extract-file.ts";
import type { Overrides } from "./role.ts";

/** Answers for a file's place in the graph, which is worked out after the files are made, and only if asked for. */
export interface Neighbours {
  imports(place: number): readonly Edge[];
  importedBy(place: number): readonly Edge[];
  packages(place: number): readonly string[];
  unresolved(place: number): readonly string[];
}

const NO_LANGUAGES: readonly string[] = [];
const NO_CONVENTIONS: Conventions = {};

/** A file of the map. Cold runs read it from the same encoded parts as warm ones, so the two cannot differ. */
export class FileRecord implements MappedFile {
  readonly path: string;
  /** The index of its path in the snapshot. */
  readonly place: number;
  readonly id: string;
  readonly plugin: string;
  readonly language: string;
  readonly generated: boolean;
  readonly test: boolean;
  readonly config: boolean;
  readonly conventions: Conventions;
  readonly problems: readonly Problem[];
  /** The names of the languages that have a part in it. */
  readonly embedded: readonly string[];
  revised = false;
  #revisions: Revision[] | undefined;
  readonly #entry: Entry<unknown>;
  readonly #graph: Neighbours;
  #views: Map<string, ExtractedFile> | undefined;
  #parts: Map<string, unknown> | undefined;

  constructor(
    { path, place, id, active }: Job,
    entry: Entry<Exclude<Head, Skip>>,
    graph: Neighbours,
    overrides: Overrides,
  ) {
    const owner = active.language;
    this.path = path;
    this.place = place;
    this.id = id;
    this.plugin = owner.name;
    this.conventions = owner.conventions ?? NO_CONVENTIONS;
    this.language = entry.head.language;
    this.generated = overrides.generated(path) ?? entry.head.generated;
    this.test = overrides.tests(path) ?? entry.head.role === "test";
    this.config = entry.head.role === "config";
    this.problems = entry.head.problems;
    this.embedded = entry.head.embedded ? Object.keys(entry.head.embedded) : NO_LANGUAGES;
    this.#entry = entry;
    this.#graph = graph;
  }

  get symbols(): MappedFile["symbols"] {
    let symbols = this.#part("symbols") as MappedFile["symbols"];
    for (let revise = this.#revisions?.shift(); revise; revise = this.#revisions?.shift()) {
      symbols = revise(symbols);
      this.#parts?.set("symbols", symbols);
    }
    return symbols;
  }

  revise(revision: Revision): void {
    this.revised = true;
    this.#revisions ??= [];
    this.#revisions.push(revision);
  }

  get specifiers(): MappedFile["specifiers"] {
    return this.#part("imports") as MappedFile["specifiers"];
  }

  get data(): unknown {
    return this.#part("data");
  }

  get imports(): readonly Edge[] {
    return this.#graph.imports(this.place);
  }

  get importedBy(): readonly Edge[] {
    return this.#graph.importedBy(this.place);
  }

  get packages(): readonly string[] {
    return this.#graph.packages(this.place);
  }

  get unresolved(): readonly string[] {
    return this.#graph.unresolved(this.place);
  }

  kept<Value>(name: string): Value | undefined {
    return parse(this.#entry.text(`kept:${name}`)) as Value | undefined;
  }

  keptBytes(name: string): Uint8Array | undefined {
    return this.#entry.bytes(`bytes:${name}`);
  }

  /** The file as one language's `link` gets it: with only the imports and the data that this language found. */
  seenBy(language: string): ExtractedFile {
    if (this.embedded.length === 0) return this;
    // Always the same object, so that a language can tell an edit's file among all its files.
    this.#views ??= new Map();
    return remembered(this.#views, language, () => this.#viewFor(language));
  }

  #viewFor(language: string): ExtractedFile {
    return {
      ...this,
      symbols: this.symbols,
      specifiers: this.specifiers.filter((entry) => (entry.language ?? this.plugin) === language),
      data: language === this.plugin ? this.data : this.#part(`data:${language}`),
      kept: (name) => this.kept(name),
      keptBytes: (name) => this.keptBytes(name),
    };
  }

  #part(name: string): unknown {
    this.#parts ??= new Map();
    if (!this.#parts.has(name)) this.#parts.set(name, parse(this.#entry.text(name)));
    return this.#parts.get(name);
  }
}

const parse = (json: string | undefined): unknown => (json === undefined ? undefined : JSON.parse(json));
