// The command lines that we register with a client. Which shell runs one is the client's choice: sh, or PowerShell.
import { shellQuote } from "../../core/text.ts";

const NEEDS_NO_QUOTES = /^[\p{L}\p{N}_./:+-][\p{L}\p{N}_./:+@~-]*$/u;
const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;
const QUOTED = /'([^']*)'|"([^"]*)"|\\(.)/g;

/** Runs one of our scripts with Node, in words that sh and PowerShell read alike. */
export function nodeCommand(
  [node = "", script = ""]: readonly string[],
  argument: string,
  platform = process.platform,
) {
  // Git Bash would take a backslash for an escape, and Windows accepts either slash.
  const slashed = (file: string) => (platform === "win32" ? file.replaceAll("\\", "/") : file);
  const rest = `${quote(slashed(script))} ${argument}`;
  if (NEEDS_NO_QUOTES.test(slashed(node))) return `${slashed(node)} ${rest}`;
  // PowerShell takes a line that starts with a quote for a string, and its `&` for calling one is an error in sh.
  return platform === "win32" ? `node ${rest}` : `env ${quote(node)} ${rest}`;
}

/** For a command that is a bare name. */
export const lineOf = (words: readonly string[]): string =>
  words.map((word) => (NEEDS_NO_QUOTES.test(word) ? word : quote(word))).join(" ");

/** The two shells escape an apostrophe differently, so double quotes are used for one where they are safe. */
function quote(word: string): string {
  return word.includes("'") && !/["$`\\]/.test(word) ? `"${word}"` : shellQuote(word, { always: true });
}

/** The words of a command line that we wrote, from the path of Node on. */
export function wordsOf(command: string): string[] {
  const words = command.replace(/^(?:exec )?(?:env )?/, "").match(WORD) ?? [];
  return words.map((word) => word.replace(QUOTED, "$1$2$3"));
}
