// One kind of part, for every row of a segment. It is read and checked a block at a time, so that a run that needs one
// file's part does not pay for the whole repo's.
import { crc32 } from "node:zlib";

const BLOCK_BITS = 17;
const BLOCK = 2 ** BLOCK_BITS;
const WORD = Uint32Array.BYTES_PER_ELEMENT;

export interface ColumnSource {
  /** Fills the buffer, from an offset in the column. */
  read(into: Uint8Array, offset: number): void;
  /** Called when a block turns out to be damaged. */
  fail(): never;
}

/**
 * A column starts with a 32-bit number for each row: twice the offset at which its part ends, plus 1 if it has a part.
 * Without that bit, an empty part could not be told from a missing one.
 */
export function encodeColumn(parts: (Uint8Array | undefined)[]): Buffer {
  let end = WORD * parts.length;
  const ends = Uint32Array.from(parts, (part) => {
    end += part?.length ?? 0;
    return 2 * end + (part ? 1 : 0);
  });
  return Buffer.concat([new Uint8Array(ends.buffer), ...parts.filter((part) => part !== undefined)]);
}

export const checksumsOf = (bytes: Buffer): number[] =>
  Array.from({ length: Math.ceil(bytes.length / BLOCK) }, (_, at) => crc32(blockOf(bytes, at)));

const blockOf = (bytes: Buffer, at: number) => bytes.subarray(at * BLOCK, (at + 1) * BLOCK);

export class Column {
  /** Memory that is never written to costs nothing, so there is room for it all. */
  readonly #bytes: Buffer;
  readonly #memory: ArrayBufferLike;
  readonly #ends: Uint32Array;
  readonly #isLoaded: Uint8Array;
  readonly #checksums: readonly number[];
  readonly #source: ColumnSource;

  constructor(rows: number, size: number, checksums: readonly number[], source: ColumnSource) {
    this.#bytes = Buffer.allocUnsafeSlow(size);
    this.#memory = this.#bytes.buffer;
    this.#ends = new Uint32Array(this.#memory, 0, rows);
    this.#isLoaded = new Uint8Array(checksums.length);
    this.#checksums = checksums;
    this.#source = source;
    this.#load(0, WORD * rows);
  }

  text(row: number): string | undefined {
    const end = this.#ends[row] ?? 0;
    return end & 1 ? this.#bytes.toString("utf8", this.#loadRow(row), end >>> 1) : undefined;
  }

  bytes(row: number): Uint8Array | undefined {
    const end = this.#ends[row] ?? 0;
    if (!(end & 1)) return undefined;
    const start = this.#loadRow(row);
    return new Uint8Array(this.#memory, start, (end >>> 1) - start);
  }

  check(): void {
    this.#load(0, this.#bytes.length);
  }

  /** Returns where its part starts. */
  #loadRow(row: number): number {
    const start = row === 0 ? this.#ends.byteLength : (this.#ends[row - 1] as number) >>> 1;
    this.#load(start, (this.#ends[row] as number) >>> 1);
    return start;
  }

  #load(start: number, end: number): void {
    for (let at = start >>> BLOCK_BITS; at << BLOCK_BITS < end; at++) {
      if (this.#isLoaded[at]) continue;
      const block = blockOf(this.#bytes, at);
      this.#source.read(block, at * BLOCK);
      if (crc32(block) !== this.#checksums[at]) this.#source.fail();
      this.#isLoaded[at] = 1;
    }
  }
}
