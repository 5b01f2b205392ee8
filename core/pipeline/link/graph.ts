import type { Edge } from "../../api/map.ts";
import { remembered } from "../../collections.ts";
import type { Neighbours } from "../extract/file-record.ts";
import { findCycles } from "./cycles.ts";
import { LinkTable } from "./link-table.ts";
import { isInferred, joined, kindOf, type Links, placeOf } from "./links.ts";

/** The edges between the files that a language took, mapped or skipped, by place. Each view is made on first use. */
export class Graph implements Neighbours {
  readonly #paths: readonly string[];
  /** One for each language. Until linking is done, there are none. */
  #tables: readonly LinkTable[] = [];
  #added: [place: number, links: Links][] = [];
  #forwards: LinkTable | undefined;
  #backwards: LinkTable | undefined;
  /** All edges to one file, of one form, are the same object, which spares a large repo most of its allocations. */
  readonly #edges = new Map<number, Edge>();
  readonly #imports = new Map<number, Edge[]>();
  readonly #importers = new Map<number, Edge[]>();

  constructor(paths: readonly string[]) {
    this.#paths = paths;
  }

  setLinks(tables: readonly LinkTable[]): void {
    this.#tables = tables;
    this.#forget();
  }

  add(place: number, links: Links): void {
    this.#added.push([place, links]);
    this.#forget();
  }

  imports(place: number): readonly Edge[] {
    return this.#edgesAt(place, this.#table, this.#imports);
  }

  importedBy(place: number): readonly Edge[] {
    this.#backwards ??= this.#table.reversed();
    return this.#edgesAt(place, this.#backwards, this.#importers);
  }

  packages(place: number): readonly string[] {
    return this.#table.namesOf(place)[0];
  }

  unresolved(place: number): readonly string[] {
    return this.#table.namesOf(place)[1];
  }

  /** @param places Those that can be part of a cycle. */
  cycles(places: readonly number[]): string[][] {
    const successors: (number[] | undefined)[] = new Array(this.#paths.length);
    for (const place of places) {
      const edges = this.#table.edgesAt(place);
      successors[place] = edges.filter((edge) => kindOf(edge) === "static").map(placeOf);
    }
    return findCycles(successors).map((group) => group.map((place) => this.#paths[place] ?? ""));
  }

  /** The largest table, with the rows of all others joined in. */
  get #table(): LinkTable {
    if (this.#forwards) return this.#forwards;
    const [largest = LinkTable.empty(this.#paths.length), ...others] = this.#tables.toSorted(
      (a, b) => b.edges.length - a.edges.length,
    );
    const rows = new Map<number, Links>();
    const join = (place: number, links: Links) => rows.set(place, joined(rows.get(place) ?? largest.row(place), links));
    for (const table of others)
      table.namesAt.forEach((has, place) => void (has && join(place, table.row(place) as Links)));
    for (const [place, links] of this.#added) join(place, links);
    this.#forwards = largest.with(rows);
    return this.#forwards;
  }

  #edgesAt(place: number, table: LinkTable, known: Map<number, Edge[]>): Edge[] {
    return remembered(known, place, () =>
      table.edgesAt(place).map((code) => this.#edges.get(code) ?? this.#edge(code)),
    );
  }

  #edge(code: number): Edge {
    const edge: Edge = { path: this.#paths[placeOf(code)] ?? "", kind: kindOf(code) };
    if (isInferred(code)) edge.inferred = true;
    this.#edges.set(code, edge);
    return edge;
  }

  #forget(): void {
    this.#forwards = this.#backwards = undefined;
    this.#imports.clear();
    this.#importers.clear();
  }
}
