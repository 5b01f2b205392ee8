// Runs a step's command.
import { stripVTControlCharacters } from "node:util";
import { UserError } from "orchestration-kit";
import { commandFor } from "../../../engine/ecosystems/index.ts";
import { startShell } from "./shell.ts";

export interface Check {
  passed: boolean;
  text: string;
  /** It passed without having shown all that it should. */
  caveat?: string;
}

interface Terms {
  limitMs?: number;
  /** Laid over this process's environment. */
  variables?: NodeJS.ProcessEnv;
}

const TIME_LIMIT_MS = 30 * 60_000;
const KEPT_BYTES = 256 * 1024;
const MAX_LINES = 60;
const MAX_LINE = 300;
const MAX_TEXT = 4000;
/** A command that succeeds and does nothing, in cmd.exe as in sh. */
const NOTHING = "cd .";
export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Frames in a runtime or a dependency, which push the failure itself out of view. */
const NOISE = /^\s+at .*(?:node:internal|node_modules)[\\/]|^npm (?:ERR!|error) A complete log/;
/** npm follows a refusal, such as that of a stale lock file, with a page of help. */
const NPM_USAGE = /^npm (?:ERR!|error) Usage:\r?\n(?:npm (?:ERR!|error).*\r?\n?)*/gm;

export async function runCheck(template: string, root: string, given?: string, terms: Terms = {}): Promise<Check> {
  const tests = template.includes("{test}") ? (given ?? commandFor("test", root)) : "";
  if (tests !== undefined)
    return judge(
      template.replaceAll("{test}", () => tests),
      root,
      terms,
    );

  // The rest of the command still has to pass.
  const rest =
    template.trim() === "{test}" ? undefined : await judge(template.replaceAll("{test}", NOTHING), root, terms);
  if (rest?.passed === false) return rest;
  const caveat = "No test command was found, so no tests were run.";
  return { passed: true, caveat, text: `${caveat} To name one, set options.walker.testCommand in the config.` };
}

async function judge(command: string, root: string, terms: Terms): Promise<Check> {
  const { ending, output } = await run(command, root, terms);
  if (!ending) return { passed: true, text: `\`${command}\` passed.` };
  return { passed: false, text: `\`${command}\` failed (${ending}):\n${usefulEnd(output)}`.trimEnd() };
}

/** `ending` says how it failed, if it did. */
function run(
  command: string,
  cwd: string,
  { limitMs = TIME_LIMIT_MS, variables }: Terms,
): Promise<{ ending?: string; output: string }> {
  const endWithUs = (signal: NodeJS.Signals) => {
    end();
    process.kill(process.pid, signal);
  };
  // Before the command starts, or a signal in between would leave it running.
  for (const signal of SIGNALS) process.once(signal, endWithUs);
  // CI keeps test runners out of watch mode.
  const env = { ...process.env, ...variables, CI: process.env.CI ?? "1" };
  const { child, streams, end } = startShell(command, cwd, env);
  let output = "";
  let isLate = false;
  for (const stream of streams) {
    stream.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-KEPT_BYTES);
    });
  }
  const timer = setTimeout(() => {
    isLate = true;
    end();
  }, limitMs);

  return new Promise<{ ending?: string; output: string }>((resolve, reject) => {
    child.on("error", ({ message }) =>
      reject(new UserError(`\`${command}\` did not start: ${message}.`, "Try again.")),
    );
    child.on("exit", () => {
      // A server that the tests left behind would hold the pipes open for good.
      end();
      setTimeout(() => child.stdio.map((stream) => stream?.destroy()), 1000).unref();
    });
    child.on("close", (code, signal) => {
      const failure = isLate ? "out of time" : (signal ?? `exit ${code}`);
      resolve({ ending: code === 0 ? undefined : failure, output });
    });
  }).finally(() => {
    clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, endWithUs);
  });
}

/** Test runners put their verdict last. */
function usefulEnd(output: string): string {
  const lines = stripVTControlCharacters(output)
    .replace(NPM_USAGE, "")
    .split(/\r?\n/)
    // A progress bar redraws its line, and only the last drawing counts.
    .map((line) => line.slice(line.lastIndexOf("\r") + 1))
    .filter((line) => line.trim() && !NOISE.test(line.slice(0, MAX_LINE)));
  const kept = lines
    .slice(-MAX_LINES)
    .map((line) => (line.length > MAX_LINE ? `${line.slice(0, 150)}…${line.slice(-150)}` : line));
  while (kept.join("\n").length > MAX_TEXT) kept.shift();
  return [...(kept.length < lines.length ? ["[earlier output left out]"] : []), ...kept].join("\n");
}
