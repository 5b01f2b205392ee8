import type { Delta } from "./delta.ts";
import { edgeTo, type Links, placeOf } from "./links.ts";

/** New links by place. `undefined` takes a file's row away. */
export type Rows = ReadonlyMap<number, Links | undefined>;

/** The links of many files, by place. They lie in flat lists, so that a run decodes only the rows that it looks at. */
export class LinkTable {
  /** Where each place's edges start, and last where they end. */
  readonly starts: Uint32Array;
  readonly edges: Uint32Array;
  /** `namesAt[i]` says which of `names` path i has, from 1. A path with 0 has no row. */
  readonly namesAt: Uint32Array;
  /** Pairs of packages and unresolved specifiers, as JSON. Many files share one. */
  readonly names: readonly string[];

  constructor([starts, edges, namesAt]: readonly Uint32Array[], names: readonly string[]) {
    this.starts = starts as Uint32Array;
    this.edges = edges as Uint32Array;
    this.namesAt = namesAt as Uint32Array;
    this.names = names;
  }

  static empty(places: number): LinkTable {
    return new LinkTable([new Uint32Array(places + 1), new Uint32Array(), new Uint32Array(places)], []);
  }

  has(place: number): boolean {
    return (this.namesAt[place] ?? 0) > 0;
  }

  edgesAt(place: number): number[] {
    const edges: number[] = [];
    for (let at = this.starts[place] ?? 0; at < (this.starts[place + 1] ?? 0); at++) edges.push(this.edges[at] ?? 0);
    return edges;
  }

  namesOf(place: number): [packages: string[], unresolved: string[]] {
    return JSON.parse(this.names[(this.namesAt[place] ?? 0) - 1] ?? "[[],[]]");
  }

  row(place: number): Links | undefined {
    return this.has(place) ? [this.edgesAt(place), ...this.namesOf(place)] : undefined;
  }

  with(rows: Rows): LinkTable {
    if (rows.size === 0) return this;
    const places = this.namesAt.length;
    const names = new Map(this.names.map((text, at) => [text, at + 1]));
    let room = this.edges.length;
    for (const links of rows.values()) room += links?.[0].length ?? 0;
    const starts = new Uint32Array(places + 1);
    const edges = new Uint32Array(room);
    const namesAt = this.namesAt.slice();
    let next = 0;
    let end = 0;
    const keepUpTo = (place: number) => {
      const from = this.starts[next] ?? 0;
      const to = this.starts[place] ?? 0;
      edges.set(this.edges.subarray(from, to), end);
      for (; next <= place; next++) starts[next] = (this.starts[next] ?? 0) - from + end;
      end += to - from;
    };
    for (const place of [...rows.keys()].sort((a, b) => a - b)) {
      keepUpTo(place);
      const [own = [], ...outside] = rows.get(place) ?? [];
      edges.set(own, end);
      end += own.length;
      const text = outside.length > 0 ? JSON.stringify(outside) : "";
      if (text && !names.has(text)) names.set(text, names.size + 1);
      namesAt[place] = names.get(text) ?? 0;
    }
    keepUpTo(places);
    return new LinkTable([starts, edges.subarray(0, end), namesAt], [...names.keys()]);
  }

  /** The same links at a later snapshot's places. Those from or to a path that went are dropped. */
  movedBy({ before, after, hasMoves }: Delta): LinkTable {
    if (!hasMoves) return this;
    const starts = new Uint32Array(before.length + 1);
    const namesAt = new Uint32Array(before.length);
    const edges = new Uint32Array(this.edges.length);
    let end = 0;
    for (let place = 0; place < before.length; place++) {
      const former = before[place] as number;
      if (former >= 0) {
        namesAt[place] = this.namesAt[former] as number;
        for (let at = this.starts[former] as number; at < (this.starts[former + 1] as number); at++) {
          const edge = this.edges[at] as number;
          const target = after[placeOf(edge)] as number;
          if (target >= 0) edges[end++] = edgeTo(target, edge);
        }
      }
      starts[place + 1] = end;
    }
    return new LinkTable([starts, edges.subarray(0, end), namesAt], this.names);
  }

  /** Every edge the other way round, with no names. */
  reversed(): LinkTable {
    const places = this.namesAt.length;
    const starts = new Uint32Array(places + 2);
    // Counted two places on and filled through one place on, each start ends up at its own.
    for (let at = 0; at < this.edges.length; at++) (starts[placeOf(this.edges[at] as number) + 2] as number)++;
    for (let at = 2; at < starts.length; at++) (starts[at] as number) += starts[at - 1] as number;
    const edges = new Uint32Array(this.edges.length);
    for (let place = 0, at = 0; place < places; place++) {
      for (; at < (this.starts[place + 1] as number); at++) {
        const edge = this.edges[at] as number;
        edges[(starts[placeOf(edge) + 1] as number)++] = edgeTo(place, edge);
      }
    }
    return new LinkTable([starts, edges, new Uint32Array(places)], []);
  }
}
