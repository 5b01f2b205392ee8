// One immutable file of the cache: the header's length and checksum, a JSON header, then one column for each kind of
// part. A run reads only the columns that it uses, so a search does not pay for signatures, nor a commit for words.
import { crc32 } from "node:zlib";
import type { Entry } from "./entry.ts";

const PREFIX_BYTES = 8;

interface Header<Head> {
  keys: string[];
  /** Most entries share their head, so each is stored once, and `headOf` has its place for each key. */
  heads: Head[];
  headOf: number[];
  columns: [name: string, size: number, checksum: number][];
}

/**
 * A column starts with a 32-bit number for each row: twice the offset at which its part ends, plus 1 if it has a part.
 * Without that bit, an empty part could not be told from a missing one.
 */
interface Column {
  bytes: Buffer;
  ends: Uint32Array;
}

export interface SegmentSource {
  size: number;
  /** A buffer that starts on a four-byte boundary. */
  read(offset: number, length: number): Buffer;
  /** Called when a column turns out to be damaged. */
  fail(): never;
}

/** In pieces, to be written one after another. */
export function encodeSegment<Head>(entries: ReadonlyMap<string, Entry<Head>>): Buffer[] {
  const rows = [...entries.values()];
  const header: Header<Head> = { keys: [...entries.keys()], heads: [], headOf: [], columns: [] };
  const places = new Map<string, number>();
  const names = new Set<string>();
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
    const column = encodeColumn(rows.map((entry) => entry.bytes(name)));
    header.columns.push([name, column.length, crc32(column)]);
    return column;
  });

  const json = Buffer.from(JSON.stringify(header));
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32LE(json.length, 0);
  prefix.writeUInt32LE(crc32(json), 4);
  return [prefix, json, ...columns];
}

function encodeColumn(parts: (Uint8Array | undefined)[]): Buffer {
  let end = 4 * parts.length;
  const ends = Uint32Array.from(parts, (part) => {
    end += part?.length ?? 0;
    return 2 * end + (part ? 1 : 0);
  });
  return Buffer.concat([new Uint8Array(ends.buffer), ...parts.filter((part) => part !== undefined)]);
}

export class Segment<Head> {
  readonly keys: readonly string[];
  readonly size: number;
  readonly #header: Header<Head>;
  readonly #source: SegmentSource;
  readonly #places = new Map<string, { offset: number; size: number; checksum: number; column?: Column }>();

  /** `undefined` if its header is damaged or its length is wrong. */
  static open<Head>(source: SegmentSource): Segment<Head> | undefined {
    if (source.size <= PREFIX_BYTES) return undefined;
    const prefix = source.read(0, PREFIX_BYTES);
    const start = PREFIX_BYTES + prefix.readUInt32LE(0);
    if (start > source.size) return undefined;
    const json = source.read(PREFIX_BYTES, start - PREFIX_BYTES);
    if (json.length === 0 || crc32(json) !== prefix.readUInt32LE(4)) return undefined;
    const segment = new Segment<Head>(JSON.parse(json.toString()), start, source);
    return segment.size === source.size ? segment : undefined;
  }

  private constructor(header: Header<Head>, start: number, source: SegmentSource) {
    this.keys = header.keys;
    this.#header = header;
    this.#source = source;
    let offset = start;
    for (const [name, size, checksum] of header.columns) {
      this.#places.set(name, { offset, size, checksum });
      offset += size;
    }
    this.size = offset;
  }

  entry(row: number): Entry<Head> {
    return new StoredEntry(this.#header.heads[this.#header.headOf[row] ?? 0] as Head, this, row);
  }

  names(): Iterable<string> {
    return this.#places.keys();
  }

  /** Reads every column. */
  isSound(): boolean {
    return [...this.#places.values()].every(
      ({ offset, size, checksum }) => crc32(this.#source.read(offset, size)) === checksum,
    );
  }

  column(name: string): Column | undefined {
    const place = this.#places.get(name);
    if (place && !place.column) {
      const bytes = this.#source.read(place.offset, place.size);
      if (crc32(bytes) !== place.checksum) this.#source.fail();
      place.column = { bytes, ends: new Uint32Array(bytes.buffer, bytes.byteOffset, this.keys.length) };
    }
    return place?.column;
  }
}

/** For a segment that is all in memory. */
export function bufferSource(bytes: Uint8Array, fail: () => never): SegmentSource {
  const read = (offset: number, length: number) =>
    Buffer.from(new Uint8Array(bytes.subarray(offset, offset + length)).buffer);
  return { size: bytes.length, read, fail };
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
    const column = this.#segment.column(name);
    const end = column?.ends[this.#row] ?? 0;
    return column && end & 1 ? column.bytes.toString("utf8", this.#start(column), end >>> 1) : undefined;
  }

  bytes(name: string): Uint8Array | undefined {
    const column = this.#segment.column(name);
    const end = column?.ends[this.#row] ?? 0;
    if (!column || !(end & 1)) return undefined;
    const start = this.#start(column);
    return new Uint8Array(column.bytes.buffer, column.bytes.byteOffset + start, (end >>> 1) - start);
  }

  #start({ ends }: Column): number {
    return this.#row === 0 ? ends.byteLength : (ends[this.#row - 1] ?? 0) >>> 1;
  }
}
