import { isUtf8 } from "node:buffer";
import { attempt } from "../../files.ts";

/** Text as an editor would show it: no byte order mark, and `\n` for every line ending. */
export function decode(bytes: Buffer, declared?: (bytes: Uint8Array) => string | undefined): string {
  const encoding = markedEncoding(bytes) ?? declared?.(bytes) ?? "utf-8";
  const text =
    (/^utf-?8$/i.test(encoding) ? undefined : attempt(() => new TextDecoder(encoding).decode(bytes))) ??
    decodeUnmarked(bytes);
  const bare = text.startsWith("\uFEFF") ? text.slice(1) : text;
  return bare.includes("\r") ? bare.replace(/\r\n?/g, "\n") : bare;
}

function markedEncoding(bytes: Buffer): string | undefined {
  const [first, second, third, fourth] = bytes;
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Source starts in ASCII, so UTF-16 without a mark shows as every other byte being zero.
  if (first && second === 0 && third && fourth === 0) return "utf-16le";
  if (first === 0 && second && third === 0 && fourth) return "utf-16be";
  return undefined;
}

/** UTF-8, even with a stray byte in it. Text with no valid multi-byte character at all is Latin-1. */
function decodeUnmarked(bytes: Buffer): string {
  const text = bytes.toString("utf8");
  return isUtf8(bytes) || /[\u0080-\uFFFC]/.test(text) ? text : bytes.toString("latin1");
}
