// Takes text in, and makes it safe for the place where it is going.
import { UserError } from "./errors.ts";
import { attempt } from "./files.ts";

/**
 * Text that a person wrote, such as a config, a note or a plan, without its byte order mark and with `\n` for each line end.
 * @param name What the error calls it.
 */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  // ASCII that was saved as UTF-16 is valid UTF-8, with a NUL beside each letter.
  if (text !== undefined && !text.slice(0, 2).includes("\0")) return text.replace(/\r\n?/g, "\n");
  throw new UserError(`${name} is not UTF-8 text.`, "Save it as UTF-8, and try again.");
}

/** File names, source and agents' words may hold control characters, which must not drive the user's terminal. */
export const printable = (text: string): string => text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

/**
 * One word of a POSIX shell command, whatever the text holds.
 * @param options.always Quotes even a word that needs none, for commands that are later recognised by their shape.
 */
export function shellQuote(text: string, { always = false } = {}): string {
  return !always && /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Git for Windows' shell reads `C:/…`, but takes a backslash for part of a name. */
export const shellPath = (file: string): string => (process.platform === "win32" ? file.replaceAll("\\", "/") : file);

/** The source of a regular expression that matches exactly this text. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** What a sticky pattern matches at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
