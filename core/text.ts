// Makes text safe for the place where it is going.

/** File names, source and agents' words may hold control characters, which must not drive the user's terminal. */
export const printable = (text: string): string => text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

/**
 * One word of a POSIX shell command, whatever the text holds.
 * @param options.always Quotes even a word that needs none, for commands that are later recognised by their shape.
 */
export function shellQuote(text: string, { always = false } = {}): string {
  return !always && /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
