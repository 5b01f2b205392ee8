import { isUtf8 } from "node:buffer";
import { attempt } from "../../files.ts";

/** Text as an editor would show it: no byte order mark, and `\n` for every line ending. */
export function decode(bytes: Buffer, declared?: (bytes: Uint8Array) => string | undefined): string {
  const encoding =
    markedEncoding(bytes) ?? known(declared?.(bytes)) ?? (isMeantAsUtf8(bytes) ? "utf-8" : "windows-1252");
  // Unless it is told to stream, Node 20 and 22 read Windows-1252 as Latin-1, which has no € or curly quotes.
  const text = new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" });
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** One stray byte must not garble all the other accents of a file. In Windows-1252, few pairs are valid UTF-8. */
function isMeantAsUtf8(bytes: Buffer): boolean {
  const signs = isUtf8(bytes) ? undefined : bytes.toString().match(/[\u0080-\uffff]/g);
  return !signs || signs.filter((sign) => sign === "\ufffd").length < signs.length / 2;
}

/** The standard name of an encoding, if Node has it. */
const known = (label: string | undefined) => (label ? attempt(() => new TextDecoder(label).encoding) : undefined);

export function markedEncoding(bytes: Buffer): string | undefined {
  const [first, second, third, fourth] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Source starts in ASCII, so UTF-16 without a mark shows as every other byte being zero.
  if (first && second === 0 && third && fourth === 0) return "utf-16le";
  if (first === 0 && second && third === 0 && fourth) return "utf-16be";
  return undefined;
}
