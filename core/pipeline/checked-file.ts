// State that one run leaves for the next: JSON, then lists of numbers, which are used where they lie with no parsing.
// It has a checksum, since a damaged file could still parse, and would give a wrong map.
import { crc32 } from "node:zlib";
import type { StateFolder } from "../state.ts";

/** The checksum starts from this, so a file in another layout is taken for a damaged one. */
const LAYOUT = 2;
const WORD = Uint32Array.BYTES_PER_ELEMENT;

export interface Checked<Json> {
  json: Json;
  lists: Uint32Array[];
}

/** Laid out as the checksum, the number of lists, each one's length, the lists, and the JSON. */
export function writeChecked(
  state: StateFolder,
  name: string,
  json: unknown,
  lists: readonly Uint32Array[] = [],
): void {
  const numbers = [Uint32Array.of(lists.length, ...lists.map(({ length }) => length)), ...lists];
  const pieces = [...numbers.map(bytesOf), Buffer.from(JSON.stringify(json))].filter(({ length }) => length > 0);
  const checksum = pieces.reduce((sum, piece) => crc32(piece, sum), LAYOUT);
  // Linux flushes a file that is renamed over another, which costs more than writing it. No reader minds a missing one.
  state.remove(name);
  state.write(name, [bytesOf(Uint32Array.of(checksum)), ...pieces]);
}

export function readChecked<Json>(state: StateFolder, name: string): Checked<Json> | undefined {
  const read = state.read(name);
  if (!read || read.length < 2 * WORD) return undefined;
  // Numbers can be viewed in place only from a multiple of their size.
  const bytes = read.byteOffset % WORD === 0 ? read : Buffer.from(new Uint8Array(read).buffer);
  const words = new Uint32Array(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / WORD));
  if (words[0] !== crc32(bytes.subarray(WORD), LAYOUT)) return undefined;
  let end = 2 + (words[1] ?? 0);
  const lists = [...words.subarray(2, end)].map((length) => {
    end += length;
    return words.subarray(end - length, end);
  });
  return { json: JSON.parse(bytes.toString("utf8", end * WORD)), lists };
}

const bytesOf = (list: Uint32Array) => new Uint8Array(list.buffer, list.byteOffset, list.byteLength);
