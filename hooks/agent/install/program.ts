// How a client's settings name `orch`.
import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { installedPath } from "../../installed-path.ts";
import { lineOf, nodeCommand, wordsOf } from "../command-line.ts";
import type { Program } from "./setup.ts";

/** Works whatever PATH the client has, but only on this machine. */
export const personalProgram = (): Program => [process.execPath, installedPath("dist", "bin", "orch.cjs")];

/** Runs the repo's own copy, from any of its folders. `npx` would too, but takes ten times as long as a hook does. */
const DEPENDENCY: Program = ["node", "--eval", "require('orchestration-kit/cli')", "orch"];

/** Works for whoever has installed the package as this user has. */
export function sharedProgram(repo: Repo): Program {
  const isDependency = fs.existsSync(path.join(repo.root, "node_modules", "orchestration-kit"));
  return isDependency ? DEPENDENCY : ["orch"];
}

/** @param root The client's word for the repo's folder, if it starts the program elsewhere. */
export function startedOutside(program: Program, root: string): Program {
  return program === DEPENDENCY ? ["node", `${root}/node_modules/orchestration-kit/dist/bin/orch.cjs`] : program;
}

/** What keeps a program from running, as the end of a sentence. */
export function faultOf(program: Program): string | undefined {
  const gone = program.find((word) => path.isAbsolute(word) && !fs.existsSync(word));
  if (gone) return `${gone}, which is gone`;
  const [command] = program;
  if (!command || path.isAbsolute(command)) return undefined;
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const isFound = folders.some((folder) => ["", ".exe"].some((end) => fs.existsSync(path.join(folder, command + end))));
  return isFound ? undefined : `${command}, which is not on PATH`;
}

/** The words that follow the program in a hook's command, up to the event. */
export const hookWords = (client: string, repo: Repo | undefined): string[] => [
  "hook",
  client,
  repo ? "repo" : "global",
];

/**
 * A hook's command line, for sh or PowerShell. It always succeeds: Gemini CLI and Copilot refuse a tool call whose hook
 * fails, so a Node that has moved, or a teammate without `orch`, would leave the agent with no tools.
 */
export function hookLine(program: Program, words: readonly string[]): string {
  const [node = "", script = ""] = program;
  const call = path.isAbsolute(script) ? nodeCommand(script, words.join(" "), node) : lineOf([...program, ...words]);
  return `${call}; exit 0`;
}

/** The program of a line that `hookLine` wrote, and `undefined` for any other. */
export function programOfLine(line: unknown): Program | undefined {
  const call = /^(.*orch(?:\.cjs['"])?) hook \w+ (?:repo|global) \w+; exit 0$/.exec(String(line))?.[1];
  return call === undefined ? undefined : wordsOf(call);
}
