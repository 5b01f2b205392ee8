import fs from "node:fs";
import { isUserError } from "../core/errors.ts";
import { attempt } from "../core/files.ts";
import { printable } from "../core/text.ts";

const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 };
const PROGRESS_AFTER_MS = 1500;
const PROGRESS_EVERY_MS = 100;
const EXIT_AFTER_MS = 500;

/** Asks the descriptor first: setting up Node's stream for a pipe takes milliseconds that a hook cannot spare. */
function isTerminal(stream: "stdout" | "stderr"): boolean {
  return attempt(() => fs.fstatSync(stream === "stdout" ? 1 : 2).isCharacterDevice()) === true && process[stream].isTTY;
}

export function paint(colour: keyof typeof COLOURS, text: string, stream: "stdout" | "stderr" = "stdout"): string {
  const isWanted = !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(stream);
  return isWanted ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

function write(stream: "stdout" | "stderr", text: string): void {
  let bytes = Buffer.from(text);
  try {
    // Windows consoles need Node's stream to show anything but ASCII.
    while (bytes.length > 0 && process.platform !== "win32")
      bytes = bytes.subarray(fs.writeSync(stream === "stdout" ? 1 : 2, bytes));
  } catch (error) {
    // A reader such as `head` has had enough.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
  }
  if (bytes.length > 0) process[stream].on("error", () => {}).write(bytes);
}

export const print = (text: string): void => write("stdout", `${text}\n`);
export const note = (text: string): void => write("stderr", `${text}\n`);
export const warn = (message: string): void => note(`${paint("yellow", "orch:", "stderr")} ${printable(message)}`);

export function printError(error: unknown): void {
  const label = paint("red", "orch:", "stderr");
  if (isUserError(error)) note(`${label} ${printable(error.message)}`);
  else {
    note(`${label} ${error instanceof Error ? error.stack : error}`);
    note("This is a fault in orch or in a plugin. Please report it, with the lines above.");
  }
}

/** Says nothing during a short run. A terminal gets a line that counts up, and a log gets one line. */
export function progress(): (done: number, total: number) => void {
  let started: number | undefined;
  let shownAt: number | undefined;
  return (done, total) => {
    const now = Date.now();
    started ??= now;
    if (now - started < PROGRESS_AFTER_MS || (shownAt && done < total && now - shownAt < PROGRESS_EVERY_MS)) return;
    if (isTerminal("stderr"))
      write("stderr", `\r\x1b[K${done < total ? `orch: mapping ${done} of ${total} files` : ""}`);
    else if (!shownAt && done < total) note(`orch: mapping ${total} files; later runs read only what changed`);
    shownAt = now;
  };
}

/** All of standard input. The stream is the fallback, for a pipe that does not block. */
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let size = 1; size > 0; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      size = fs.readSync(0, chunk);
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk);
  }
  // Unlike `toString`, this drops the byte order mark that PowerShell puts on a pipe.
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** For when standard output is data, which what a config or a plugin logs must not spoil. */
export function logToStderr(): void {
  console.log = console.info = console.debug = console.error;
}

/** Ends the process even if a config or a plugin has left a timer or a socket open, so that git never waits on one. */
export function exitSoon(): void {
  setTimeout(() => process.stdout.write("", () => process.exit()), EXIT_AFTER_MS).unref();
}
