// One immutable file of the cache: the header's length and checksum, a JSON header, then one column for each kind of
// part. A run reads only the columns that it uses, so a search does not pay for signatures, nor a commit for words.
import { crc32 } from "node:zlib";
import { Column, type ColumnSource, checksumsOf, encodeColumn } from "./column.ts";
import type { Entry } from "./entry.ts";

const PREFIX_BYTES = 8;
/** A column of one row that has all keys as one text. Parsing a string for each would cost every run a lot. */
const KEYS = "";

interface Header<Head> {
  /** Where each row's key ends in the text of them all. */
  keyEnds: number[];
  /** Most entries share their head, so each is stored once, and `headOf` has its place for each row. */
  heads: Head[];
  headOf: number[];
  columns: [name: string, size: number, checksums: number[]][];
}

export interface SegmentSource extends ColumnSource {
  size: number;
}

/** In pieces, to be written one after another. Its rows are in the order of their keys. */
export function encodeSegment<Head>(entries: ReadonlyMap<string, Entry<Head>>): Buffer[] {
  const keys = [...entries.keys()].sort();
  const rows = keys.map((key) => entries.get(key) as Entry<Head>);
  let keyEnd = 0;
  const keyEnds = keys.map(({ length }) => (keyEnd += length));
  const header: Header<Head> = { keyEnds, heads: [], headOf: [], columns: [] };
  const places = new Map<string, number>();
  const names = new Set([KEYS]);
  for (const entry of rows) {
    const head = JSON.stringify(entry.head);
    if (!places.has(head)) {
      places.set(head, header.heads.length);
      header.heads.push(entry.head);
    }
    header.headOf.push(places.get(head) ?? 0);
    for (const name of entry.names()) names.add(name);
  }
  const columns = [...names].map((name) => {
    const column = encodeColumn(name === KEYS ? [Buffer.from(keys.join(""))] : rows.map((entry) => entry.bytes(name)));
    header.columns.push([name, column.length, checksumsOf(column)]);
    return column;
  });

  const json = Buffer.from(JSON.stringify(header));
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32LE(json.length, 0);
  prefix.writeUInt32LE(crc32(json), 4);
  return [prefix, json, ...columns];
}

export class Segment<Head> {
  readonly rows: number;
  readonly size: number;
  readonly #header: Header<Head>;
  readonly #keys: string;
  readonly #openers = new Map<string, () => Column>();
  readonly #columns = new Map<string, Column | undefined>();
  /** A run asks for keys in their order, so the row after the last one that it got is tried first. */
  #next = 0;

  /** Calls the source's `fail` if the header is damaged or the length is wrong. */
  constructor(source: SegmentSource) {
    const read = (offset: number, length: number) => {
      if (length === 0 || offset + length > source.size) source.fail();
      const bytes = Buffer.alloc(length);
      source.read(bytes, offset);
      return bytes;
    };
    const prefix = read(0, PREFIX_BYTES);
    const json = read(PREFIX_BYTES, prefix.readUInt32LE(0));
    if (crc32(json) !== prefix.readUInt32LE(4)) source.fail();
    this.#header = JSON.parse(json.toString());
    this.rows = this.#header.keyEnds.length;
    this.size = PREFIX_BYTES + json.length;
    for (const [name, size, checksums] of this.#header.columns) {
      const start = this.size;
      const own = { fail: source.fail, read: (into: Uint8Array, at: number) => source.read(into, start + at) };
      this.#openers.set(name, () => new Column(name === KEYS ? 1 : this.rows, size, checksums, own));
      this.size += size;
    }
    if (this.size !== source.size) source.fail();
    this.#keys = this.#openers.get(KEYS)?.().text(0) ?? "";
  }

  keyAt(row: number): string {
    const { keyEnds } = this.#header;
    return this.#keys.slice(row === 0 ? 0 : keyEnds[row - 1], keyEnds[row]);
  }

  /** -1 if it has no such key. */
  rowOf(key: string): number {
    let row = this.#next;
    if (row >= this.rows || this.keyAt(row) !== key) {
      row = 0;
      for (let high = this.rows; row < high; ) {
        const middle = (row + high) >>> 1;
        if (this.keyAt(middle) < key) row = middle + 1;
        else high = middle;
      }
      if (row === this.rows || this.keyAt(row) !== key) return -1;
    }
    this.#next = row + 1;
    return row;
  }

  entry(row: number): Entry<Head> {
    return new StoredEntry(this.#header.heads[this.#header.headOf[row] ?? 0] as Head, this, row);
  }

  names(): Iterable<string> {
    return this.#openers.keys();
  }

  /** Reads every column, and keeps none. */
  check(): void {
    for (const open of this.#openers.values()) open().check();
  }

  column(name: string): Column | undefined {
    const known = this.#columns.get(name);
    if (known || !this.#openers.has(name)) return known;
    const column = this.#openers.get(name)?.();
    this.#columns.set(name, column);
    return column;
  }
}

/** For a segment that is all in memory. */
export function bufferSource(bytes: Uint8Array, fail: () => never): SegmentSource {
  return { size: bytes.length, read: (into, offset) => into.set(bytes.subarray(offset, offset + into.length)), fail };
}

class StoredEntry<Head> implements Entry<Head> {
  readonly head: Head;
  readonly #segment: Segment<Head>;
  readonly #row: number;

  constructor(head: Head, segment: Segment<Head>, row: number) {
    this.head = head;
    this.#segment = segment;
    this.#row = row;
  }

  names(): Iterable<string> {
    return this.#segment.names();
  }

  text(name: string): string | undefined {
    return this.#segment.column(name)?.text(this.#row);
  }

  bytes(name: string): Uint8Array | undefined {
    return this.#segment.column(name)?.bytes(this.#row);
  }
}
