// How a client's settings name `orch`.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { succeeds } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { installedNode } from "../../../core/installed-node.ts";
import { onPath } from "../../../core/programs.ts";
import { installedPath } from "../../installed-path.ts";
import { lineOf, nodeCommand, wordsOf } from "../command-line.ts";
import type { Program } from "./setup.ts";

/** Works whatever PATH the client has, but only on this machine. */
export const personalProgram = (script = "orch.cjs"): Program => [
  installedNode(),
  installedPath("dist", "bin", script),
];

const LOAD_DEPENDENCY = "require('orchestration-kit/cli')";
const DEPENDENCY_SCRIPT = "/node_modules/orchestration-kit/dist/bin/orch.cjs";
/** Runs the repo's own copy, from any of its folders. `npx` would too, but takes ten times as long as a hook does. */
const DEPENDENCY: Program = ["node", "--eval", LOAD_DEPENDENCY, "orch"];

/** Works for whoever has installed the package as this user has. */
export function sharedProgram(repo: Repo): Program {
  const isDependency = fs.existsSync(path.join(repo.root, "node_modules", "orchestration-kit"));
  return isDependency ? DEPENDENCY : ["orch"];
}

/** @param root The client's word for the repo's folder, if it starts the program elsewhere. */
export function startedOutside(program: Program, root: string): Program {
  return program === DEPENDENCY ? ["node", root + DEPENDENCY_SCRIPT] : program;
}

const runsDependency = (program: Program): boolean =>
  program.some((word) => word === LOAD_DEPENDENCY || (word.endsWith(DEPENDENCY_SCRIPT) && !path.isAbsolute(word)));

const hasRunnableCopy = ({ root }: Repo): boolean =>
  succeeds(() => createRequire(path.join(root, "package.json")).resolve("orchestration-kit/cli"));

/** What keeps a program from running, as the end of a sentence. It has a remedy if to install again would not help. */
export function faultOf(program: Program, repo: Repo | undefined): { problem: string; remedy?: string } | undefined {
  if (repo && runsDependency(program) && !hasRunnableCopy(repo)) {
    const remedy = "Install the repo's dependencies, with orchestration-kit at this version.";
    return { problem: "the copy in node_modules, which is missing or too old", remedy };
  }
  const gone = program.find((word) => path.isAbsolute(word) && !fs.existsSync(word));
  if (gone) return { problem: `${gone}, which is gone` };
  const [command] = program;
  if (!command || path.isAbsolute(command) || !onPath(command).next().done) return undefined;
  return { problem: `${command}, which is not on PATH`, remedy: "Install orchestration-kit globally." };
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
  const [, script = ""] = program;
  const call = path.isAbsolute(script) ? nodeCommand(program, words.join(" ")) : lineOf([...program, ...words]);
  return `${call}; exit 0`;
}

/** The program of a line that `hookLine` wrote, and `undefined` for any other. */
export function programOfLine(line: unknown): Program | undefined {
  const call = /^(.*orch(?:\.cjs['"])?) hook \w+ (?:repo|global) \w+; exit 0$/.exec(String(line))?.[1];
  return call === undefined ? undefined : wordsOf(call);
}
