// Lists of 32-bit numbers, cached with a file and read back with no copy and no parsing.
import type { ExtractedFile } from "orchestration-kit";

/** What to pass to `keepBytes`. */
export const bytesOfNumbers = ({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function keptNumbers(file: Pick<ExtractedFile, "keptBytes">, name: string): Int32Array | undefined {
  const bytes = file.keptBytes(name);
  return bytes && new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / Int32Array.BYTES_PER_ELEMENT);
}
