// One immutable file of the cache: a checksum, the header's length, a JSON header, then each entry's parts.
import { crc32 } from "node:zlib";

const PREFIX_BYTES = 8;

/** What was extracted from one file. Only the head is decoded up front, since most runs need little else. */
export interface Entry<Head> {
  readonly head: Head;
  readonly names: readonly string[];
  /** Bytes of each part, in the order of `names`. */
  readonly sizes: readonly number[];
  readonly bytes: Buffer;
  readonly start: number;
}

/** JSON text, or raw bytes. */
export type Part = string | Uint8Array;

export function makeEntry<Head>(head: Head, parts: ReadonlyMap<string, Part>): Entry<Head> {
  const values = [...parts.values()];
  const sizes = values.map((value) => Buffer.byteLength(value));
  const bytes = Buffer.allocUnsafe(sum(sizes));
  let start = 0;
  for (const [at, value] of values.entries()) {
    if (typeof value === "string") bytes.write(value, start);
    else bytes.set(value, start);
    start += sizes[at] ?? 0;
  }
  return { head, names: [...parts.keys()], sizes, bytes, start: 0 };
}

export function readPart(entry: Entry<unknown>, name: string): unknown {
  const at = entry.names.indexOf(name);
  if (at < 0) return undefined;
  const from = startOf(entry, at);
  return JSON.parse(entry.bytes.toString("utf8", from, from + (entry.sizes[at] ?? 0)));
}

export function readBytes(entry: Entry<unknown>, name: string): Uint8Array | undefined {
  const at = entry.names.indexOf(name);
  if (at < 0) return undefined;
  return new Uint8Array(entry.bytes.buffer, entry.bytes.byteOffset + startOf(entry, at), entry.sizes[at]);
}

function startOf({ start, sizes }: Entry<unknown>, part: number): number {
  let from = start;
  for (let at = 0; at < part; at++) from += sizes[at] ?? 0;
  return from;
}

export const sizeOf = (entry: Entry<unknown>): number => sum(entry.sizes);

interface Header<Head> {
  /** Entries mostly share their head and their parts' names, so each such shape is stored once. */
  shapes: [Head, readonly string[]][];
  rows: [key: string, shape: number, sizes: readonly number[]][];
}

export function encodeSegment<Head>(entries: ReadonlyMap<string, Entry<Head>>): Buffer {
  const header: Header<Head> = { shapes: [], rows: [] };
  const shapes = new Map<string, number>();
  const bodies: Buffer[] = [];
  for (const [key, entry] of entries) {
    const shape = JSON.stringify([entry.head, entry.names]);
    if (!shapes.has(shape)) shapes.set(shape, header.shapes.push([entry.head, entry.names]) - 1);
    header.rows.push([key, shapes.get(shape) ?? 0, entry.sizes]);
    bodies.push(entry.bytes.subarray(entry.start, entry.start + sizeOf(entry)));
  }
  const json = Buffer.from(JSON.stringify(header));
  const bytes = Buffer.concat([Buffer.alloc(PREFIX_BYTES), json, ...bodies]);
  bytes.writeUInt32LE(json.length, 4);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  return bytes;
}

/** Adds a segment's entries to `entries`. Returns false, and adds none, if it is damaged. */
export function decodeSegment<Head>(bytes: Buffer, entries: Map<string, Entry<Head>>): boolean {
  if (bytes.length <= PREFIX_BYTES || bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return false;
  let start = PREFIX_BYTES + bytes.readUInt32LE(4);
  const { shapes, rows }: Header<Head> = JSON.parse(bytes.toString("utf8", PREFIX_BYTES, start));
  for (const row of rows) {
    const shape = shapes[row[1]];
    if (shape) entries.set(row[0], { head: shape[0], names: shape[1], sizes: row[2], bytes, start });
    start += sum(row[2]);
  }
  return true;
}

function sum(numbers: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < numbers.length; at++) total += numbers[at] ?? 0;
  return total;
}
